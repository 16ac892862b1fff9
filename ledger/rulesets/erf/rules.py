"""Every rule that erf cites, in our own words. A house rule fills a gap in the book."""

from ledger.core.base.rules import Rulebook
from ledger.rulesets.erf.traits.trees import named

RULES = Rulebook("erf")
_book, _house = RULES.book, RULES.house

MAP = _house("map", "Everyone knows the terrain, where the cities stand and who holds them.")
START = _house("starting-side", "A side begins with a level 1 city and 5000 Shmuckers.")
SIDE_TURNS = _house(
    "side-turns", "Sides act in a fixed order: income, upkeep, production, rest, then orders."
)
CHARACTERS = _book("characters", "A character shares 20 points among four stats, 5 to 10 in Hits.")
CHARACTER_LEVEL = _book("characters.level", "A warlord or caster pops at a level from 1 to 3.")
RULER = _book("ruler", "A side has one ruler, and another may be promoted to the seat.")
HEIR = _house("heir", "The GM sets the price of naming an heir, who rules when the ruler is gone.")
FALL = _house(
    "capture-and-fall", "Entering an empty city takes it; a side with no ruler or heir falls."
)

SIZE = _book("design.size", "Base Hits make a unit small, medium, large or huge.")
CAPS = _book("design.caps", "Size and movement type cap base Defense and Movement.")
DESIGNS = _book(
    "design.limit", "A side has five standard designs, and one more for each rank that makes units."
)
POP_COST = _book(
    "design.pop", "Pop cost is Hits squared x the other three stats, and 50 a natural trait rank."
)
SHMUCKER_COST = _book("design.shmuckers", "A unit costs 4 x its Pop, and 200 a natural trait rank.")
SPECIALS = _house("design.specials", "The GM prices a design's specials and approves its traits.")
KNIGHTS = _book(
    "knights", "A city may pop one kind of knight, at level 5 with 5 free points, using two slots."
)
POPPING = _book(
    "popping", "A unit is paid for when ordered, and pops once its city has made its Pop cost."
)
CANCEL = _book("popping.cancel", "Cancelling a unit returns its Shmuckers and none of its Pop.")
SLOTS = _book("popping.slots", "In one turn a city works on as many designs as it has slots.")

INCOME = _book("income", "Cities make Shmuckers each turn, and Rulership adds to them.")
UPKEEP = _book("upkeep", "A unit costs a tenth of its price each turn, less in a garrison.")
DISBAND = _house("disband-unpaid", "Units are disbanded, dearest first, until upkeep can be met.")
HIRING = _book("hiring", "Contracting lowers the price that the GM sets for mercenaries.")
LOANS = _book("loans", "Contracting lowers the interest that the GM sets on a loan.")
ALLIES = _book("allies", "Diplomacy quickens the rate at which the GM lets natural allies join.")
GEMS = _house("gems", "A gem is counted at its worth in Shmuckers, and can be cashed at any time.")

CITY = _book("city", "Each level of the Center and of six improvements adds to what a city gives.")
IMPROVE = _book("city.improve", "An improvement takes a turn, and 2500 x its new level.")
CENTER = _book(
    "city.center",
    "A Center of level n takes n turns, 10,000 x n, and (n - 1) squared improvements.",
)
FOUNDING = _house("city.found", "A character founds a city for the price of a level 1 Center.")
REPAIR = _book("city.repair", "Buildings regain their Hits when no enemy is within two hexes.")
BUILDING_HITS = _house(
    "building-hits", "Each 10 damage destroys a level; a Center's last is only breached."
)
TOWER = _house("tower-juice", "Casters store juice in a city, and draw on it there under siege.")

XP = _house("kill-xp", "A kill earns the victim's level, and a level costs 3 x the present one.")
POINTS = _book(
    "levels.points", "Each level gives an attribute point, as does each trait of a character."
)
TRAITS = _book(
    "levels.traits", "Traits come with levels, by class, and none outranks its tree's primary."
)
REST = _house("rest-healing", "A unit that starts its turn in a city of its side heals in full.")

UNITS = _house("hex-stack", "A side's units in one hex are a stack, led by the best among them.")
MOVE = _book("move", "A unit spends Movement on each hex, as its movement type allows.")
BLOCKED = _house("blocked", "No unit enters a hex that another side's units hold.")
SIGHT = _house("sight", "Units and cities see one hex, and Scouting further, on the march too.")
SPOT = _house(
    "spot-roll", "Each character rolls d6 + level + Scouting against d6 + stealth, cover and veil."
)
ATTACK = _house(
    "one-attack", "A unit attacks once a turn, the next hex or two if ranged, with no counterblow."
)
LINE = _house("screening", "Blows fall on a stack's screen, then its troops, then its characters.")
DAMAGE = _book("damage", "Damage is a size die + Attack, less the defender's size die + Defense.")
SIEGE = _book(
    "siege", "Siege moves or attacks, and does double damage at a city and half in the field."
)
DEATH = _book("death", "A unit with no Hits left is dead.")
ITEMS = _house("items", "An item adds to its bearer's stats, and is handed over within a hex.")

JUICE = _book("juice", "Each rank of a class of magic gives 10 juice, and an attribute point 5.")
REFRESH = _house("juice-refresh", "Juice is full again at the start of its side's turn.")
SPELLS = _house(
    "spell-defaults", "A spell reaches the next hex, and lasts until its side's next turn."
)
IMPROVISED = _book("improvised", "The GM prices any spell that the book does not list.")
TURN_ROLL = _house("turn-roll", "A unit is turned for good if d6 + rank beats d6 + its level.")
LOYALTY = _house("loyalty", "A ruler can be neither turned nor dominated.")
CORPSES = _house("corpses", "The dead can be raised in the turn that they fall, and two more.")
GUISE = _house(
    "guises", "A spell on a foe is priced on how it looks, and fails if it has more Hits than that."
)
MASKED = _house(
    "guises.dice",
    "Where a disguised unit's die or strength would betray it, only its side sees them.",
)
PIERCING = _book(
    "piercing", "Magic that outspends a veil rolls against it, the better for spending more."
)

_DISCIPLINES = {
    "findamancy": "searches hexes for one kind of thing",
    "predictamancy": "rerolls its side's attacks and the enemy's defenses",
    "mathamancy": "adds up to its rank to an attack or defense roll",
    "turnamancy": "turns enemy units, and makes Pop Points",
    "dollomancy": "makes cloth golems and accessories",
    "weirdomancy": "adds Movement, passes walls, changes specials and opens portals",
    "dirtamancy": "cheapens building, makes golems and lays traps",
    "changemancy": "makes one unit into another, priced on the difference in Pop",
    "dittomancy": "doubles a ranged attack, and copies units for a while or for good",
    "lookamancy": "shows hexes, at a price that grows with distance",
    "thinkamancy": "sends messages, dominates units and links casters",
    "foolamancy": "veils units, and makes doubles that are not there",
    "flower-power": "pacifies, poisons, grows plants and calls truces",
    "signamancy": "makes a unit look like another, priced on the difference in Hits",
    "date-a-mancy": "brings blows to a chosen unit, as far as the juice goes, and adds to them",
    "shockamancy": "stuns units or damages them",
    "croakamancy": "raises the dead, whole or in part",
    "retconjuration": "mimics any spell at a multiple of its cost, and to more effect",
    "hat-magic": "makes hats that pass items, and pulls mindless units out",
    "carnymancy": "moves any die by one, once a roll",
    "rhyme-o-mancy": "speeds a stack, and makes another caster's juice go further",
    "luckamancy": "exchanges two units' dice, priced on the difference",
    "healomancy": "heals damage",
    "moneymancy": "raises the turn's income, and makes gems of Shmuckers",
}
MAGIC = {
    name: _book(f"magic.{name}", f"{named(name)} {does}.") for name, does in _DISCIPLINES.items()
}
