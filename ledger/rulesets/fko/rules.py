"""Every rule that is cited, in our own words. A house rule fills a gap in the book."""

from ledger.core.base.rules import Rulebook

RULES = Rulebook("fko")
_book, _house = RULES.book, RULES.house

# War

DESIGN = _book(
    "design",
    "A soldier costs 5 Military Production, plus size, each attack bonus, armor, range over 60 ft "
    "and special abilities, and takes one person.",
)
GEAR = _book(
    "design.gear",
    "A bonus is limited by research and by the metal, of which each piece takes one.",
)
MOUNT = _book(
    "design.mount", "A mount gives its speed, +1 AC, +1 in melee and -2 at range, for one mount."
)
BONUS = _book(
    "design.bonus", "A design may do +2 damage against one kind of foe, if the GM sees a reason."
)
SPECIAL = _book("design.special", "The GM allows a special ability and sets its price.")
RECRUIT = _house(
    "recruit", "Soldiers are raised at once, at a city, and keep the gear that they were given."
)
DISBAND = _house("disband", "Soldiers who are sent home return to the population, without gear.")
MACHINES = _house(
    "machines", "Ships, built at a harbor, and siege engines are whatever the GM has defined."
)
ARMY = _house(
    "army", "Armies in one square may exchange soldiers, who bring their morale to the average."
)
FLEET = _house("fleet", "A fleet keeps to water and harbors, and carries what its holds will take.")
PAY = _book("army.upkeep", "Every 75 soldiers cost 1 Wealth a turn.")
UNPAID = _book("army.unpaid", "Soldiers who are not paid desert in the next turn, and may pillage.")
MARCH = _book(
    "march", "An army marches a tenth of its slowest speed in squares, as terrain and roads allow."
)
MEETING = _house(
    "march.meeting",
    "Armies march a square at a time and halt where they meet an enemy; "
    "a d20 each settles two that would cross.",
)
BEASTS = _house(
    "wild-beasts", "Exotic mounts that a kingdom has not tamed attack one visiting army in four."
)
SCOUTING = _house("scouting", "A kingdom sees the armies in and beside its land and its forces.")
MORALE = _book(
    "morale",
    "In a month an army loses 4 morale on the march or abroad, or 2 if lodged abroad, and gains "
    "10 if lodged at home; a king halves a loss, and a general takes off a quarter.",
)
MUTINY = _book("morale.desertion", "An army whose morale falls to -76 in the field is lost.")
RALLY = _house(
    "morale.rally",
    "A routed army flees to a safe city, where its morale is -50; a victor's is no lower.",
)
SIEGE = _house(
    "siege",
    "A city falls to 50 enemy soldiers who stand in it unopposed for two turns, "
    "more for a capital or a fortress and fewer with engines; meanwhile it raises no troops.",
)
BATTER = _house(
    "siege.batter",
    "Siege engines that spend a turn unopposed on an enemy's square wreck one of its works.",
)
RAZE = _house("siege.raze", "An army may raze a city of its own kingdom, but never the capital.")

KING = _book(
    "king", "A king has 10 points for each level after the first, to spend on that level's path."
)
FEAT = _house("king.feats", "A feat adds to a king's numbers in battle what its table says.")
COURT = _house(
    "king.court", "A king or a general joins or leaves an army only within the kingdom's borders."
)
LEADERSHIP = _book(
    "leadership",
    "Cohorts' levels add up to at most twice the king's level and Charisma modifier, "
    "and none is above the king's.",
)
LEVEL = _book("king.level", "A king gains a level from experience, and one for each Triumph.")
TRIUMPH = _house("triumph", "The GM says whether a victory or a conquest earns a Triumph.")
FALLEN = _book(
    "king.fallen", "A fallen king is carried by the first army to come, until it is wholly beaten."
)
RAISED = _book(
    "king.raised",
    "A king whose body reaches the capital lives again, for a Triumph and two levels, "
    "unless that leaves none.",
)
STAND_IN = _book("king.stand-in", "While a king is lost another may rule, and may stay on.")

BATTLE = _book("battle", "Hostile armies that meet in a square fight there.")
FIELD = _book("battle.field", "The GM settles a battlefield's ground, its light and its wind.")
SCALE = _book(
    "battle.scale", "A square is 5 ft for up to 500 soldiers, and tenfold for each tenfold more."
)
COMMAND = _book(
    "battle.command",
    "A player commands if the king is there, or if no king is; otherwise the GM does.",
)
GENERAL = _house("battle.general", "A general gives the units he leads +1 AC per 5 levels begun.")
INITIATIVE = _house("battle.initiative", "The side with the higher d20 acts first in every round.")
ROUND = _house(
    "battle.round", "Each unit has a move and an action, and carries over feet on a coarse map."
)
FORMATION = _book(
    "battle.formation", "Tight formation trades attack for AC, and loose trades AC for attack."
)
UNIT_SPLIT = _book("battle.split", "A unit of soldiers may be split.")
ATTACK = _house(
    "battle.attack", "A unit hits if d20 and its bonuses reach the AC; a 1 misses and a 20 hits."
)
DAMAGE = _book(
    "battle.damage",
    "A unit's die is a fifth of its number, with a tenth of it for each step of size; "
    "each point kills a soldier.",
)
SNEAK = _book(
    "battle.sneak",
    "A unit under cover may hide until an enemy finds it, and strikes from there at +4 and +10%.",
)
TERROR = _book(
    "battle.morale",
    "A round costs 6 morale, or 4 with a general and 2 with a king; as an option, a death costs 2.",
)
LOSSES = _book("battle.losses", "Each unit that falls costs its army 2 morale.")
INTIMIDATION = _book(
    "battle.intimidation",
    "For a whole round, an army may roll its headcount against the enemy's, to cow it.",
)
COWED = _book("battle.cowed", "An army that is cowed loses 10 morale.")
ROUT = _book("battle.rout", "An army whose morale falls to -76 flees the battle.")
WITHDRAWAL = _house("battle.withdrawal", "An army that runs for two rounds has left the field.")
BATTLE_END = _house(
    "battle.end",
    "A side that is destroyed, routs or leaves has lost; of two that break together, "
    "the one with less morale, or else fewer soldiers.",
)

# What a report leaves out of a battle that it tells from end to end.
MINUTIAE = (INITIATIVE, ROUND, ATTACK, DAMAGE, TERROR, INTIMIDATION)

# The realm

RACE = _book("race", "In a campaign each race is played once, and dice settle rival claims.")
CONSPIRERS = _book("seed.conspirers", "A Conspirer starts with its race's Seed; the rest lie lost.")
SEED_POWER = _book("seed.power", "A Seed serves whoever holds it. The GM says what each one does.")
SEED_TAKEN = _house(
    "seed.taken",
    "A lost Seed goes to the first to enter or own its square; a held one falls with a capital.",
)
START = _house("start", "A kingdom begins with a capital, 1,000 people and a Cultural Value of 80.")
MAP = _house("map", "The GM draws the map, or it is generated from one recorded roll.")
GOODS = _book("goods", "A good lies only on its own terrains, and may be found or run out.")
NPC = _house(
    "npc",
    "A power that nobody plays sells at the GM's prices and buys at 70% of them, "
    "unless it is unfriendly or worse.",
)
BOON = _house("boon", "The GM may change any of a kingdom's stats, for a time or for good.")

TRAITS = _book(
    "trait.pick",
    "Two traits come at the start and one every 25 turns, step by step, if their terms are met.",
)
LATE_PICK = _house("trait.late", "A pick that is made late can only be of a step with no terms.")
SWAP = _book(
    "trait.swap", "With each new pick, the top step of a branch held before may be exchanged."
)
TRAIT_GIFT = _book(
    "trait.gift", "Some traits bring a gift, once: science, exploring or a research."
)
PEACE = _house(
    "trait.peace", "Peace with a kingdom is counted from the end of the last war with it."
)

EXPLORING = _house(
    "explore", "A kingdom sees its land, the squares that its people cross, and their neighbours."
)
SURVEY = _book("explore.survey", "A square that is explored by a trait must touch two known ones.")
WATCH = _book(
    "explore.watch-post",
    "A watch post reports who comes to its square; attackers catch one messenger in four.",
)

SETTLER = _book("settler", "A settler takes 1,000 people and moves 3 squares a turn.")
SETTLER_WAY = _house(
    "settler.march",
    "Slow ground and roads count for settlers as for armies. They may sail, or go home.",
)
SETTLER_LOST = _book("settler.lost", "A settler that is attacked with no guard is lost.")
CITY = _book(
    "city",
    "A city needs dry land that is not foreign, and brings 10 squares and 5 Potential Land Mass.",
)
RIVALS = _house("city.rivals", "Of those who want one square in one turn, the best d20 goes first.")
ASSIMILATION = _book(
    "land.assimilation",
    "A free square on the border costs 200 Cultural Production and 1 Potential Land Mass.",
)
CAPACITY = _book("land.capacity", "200 Standard Production buys 1 Potential Land Mass.")
TRANSFER = _house(
    "land.transfer",
    "Land changes hands with its works, and a city with its share of the kingdom's people.",
)
CAPITAL = _house("land.capital", "When a capital is lost, the oldest city left takes its place.")

ECONOMY = _book(
    "income.economy",
    "Economy is the sum of terrain and bonus goods, thrice under a city, and moves with Happiness.",
)
MILITARY = _book("income.military", "Military Production is the sum of the terrain's figures.")
STRATEGIC = _book("income.goods", "A strategic good yields each turn, and thrice under a city.")
CULTURE = _book("income.culture", "Culture is 2.5% of Cultural Value, rounded down.")
SPLIT = _book("income.split", "Economy and Culture are split by shares that stand until changed.")
DEFAULT_SPLIT = _house(
    "income.default",
    "With no split, upkeeps come first and the rest is shared evenly, "
    "but none goes to growth beyond what Culture keeps content.",
)
INTEREST = _book("income.interest", "Commercial peoples earn interest on their stored Wealth.")

FOOD = _book("food.upkeep", "Every 100 people eat 1 Food, and those who go without die.")
GROWTH = _book("food.growth", "Each spare Food that is not stored adds 10 people.")
MIGRANTS = _book("food.migrants", "People move to a kingdom that is famed for its peace.")
HAPPINESS = _book(
    "happiness",
    "1 Culture for 1,000 people gives a rating of 50; each 1% more or less moves it by a point.",
)

WORKS = _book("works", "Infrastructure is bought with Standard Production, a square at a time.")
WORKS_ABROAD = _house(
    "works.site", "Works need explored land that is not foreign; a harbor or fortress, one's own."
)

RESEARCH = _book("research", "A research is done once its cost is paid, in Wealth, over any time.")
RESEARCH_CAP = _book("research.cap", "No more than 25% of a turn's Economy may go to science.")

CULTURAL_VALUE = _book("culture.value", "1 Cultural Production buys 1 Cultural Value.")
ACHIEVEMENT = _book(
    "culture.achievement",
    "An achievement uses Cultural Value once, without lowering it; research limits its size.",
)
MANNA = _book("manna", "1 Cultural Production buys 1 Manna, and 1 more for each level of Religion.")
BLESSING = _house(
    "manna.blessing", "Each turn, stored Manna has 2 chances in 100 of being spent on a blessing."
)
MIRACLE = _book(
    "manna.miracle", "A Religious people with enough Manna has a 5, 15 or 30% chance of a miracle."
)

PROTECTION = _book(
    "spy.protection", "Protection is paid each turn, and counts double against spies."
)
SPYING = _book(
    "spy.mission",
    "A mission costs 10 Wealth and more adds to its d100; the margin gives one of six outcomes.",
)
SPOILS = _house(
    "spy.spoils",
    "Spies can read a sheet, steal a quarter of a store, wreck works, start a riot or kill a king.",
)
UNEXPLAINED = _house(
    "unexplained", "What is done in secret shows on a sheet by its effect, and without its cause."
)
CAPTIVE = _book("spy.captive", "A spy who is caught is at the captor's mercy.")

EVENT_CHANCE = _book(
    "event.chance",
    "A square in use has an event on a d20 of 1, and one more from 20, 40, 80... squares owned.",
)
EVENT = _book(
    "event.table", "A d100 and the terrain give the event; Happiness trades riots for festivals."
)
FESTIVAL = _book(
    "event.festival",
    "A gift of up to 5 may come back threefold, and steady Happiness costs nothing in that turn.",
)
RESOURCE_POINT = _book("event.resource-point", "A Resource Point is one of any store.")
RIOT = _book("event.riot", "A riot costs 10 Economy a turn until 100 soldiers spend a turn on it.")
HUNT = _book("event.hunt", "A hunt wounds the king, or wins a trophy and perhaps morale or a lair.")
TROPHIES = _book("event.trophies", "Ten trophies can be exchanged for a Triumph.")
PLAGUE = _book("event.plague", "A plague kills 10 people a square, less 10 for each research done.")
OPEN_EVENT = _house("event.open", "The GM says what an event does where the book does not.")

# Magic

SPELL = _book(
    "spell",
    "A spell costs its effect, 1 SP for each hundred targets after the first, "
    "and 3 for each round after the first.",
)
CONCEPT = _book(
    "spell.concept", "Each spell needs a concept researched, and the Arcane Art caps its cost."
)
WIZARD = _book(
    "wizard",
    "A wizard takes 25 components, and one more for each 10 HP, 1 AC, 10 SP or 5 ft of range.",
)
CASTING = _house(
    "spell.casting",
    "A caster has one spell a round, which never misses; two of one effect do not add up.",
)
TARGETS = _book("spell.targets", "A spell covers whole units, as many as its targets allow.")
WARD = _book(
    "spell.ward",
    "A hostile spell must beat 10 + a ward's SP with d20 + its own, which breaks the ward.",
)
DISPEL = _book("spell.dispel", "A dispel ends a spell if d20 + its SP beats 10 + that spell's.")
NECROMANCY = _book(
    "spell.necromancy", "Only the undead cast Unholy Blight, whose dead rise at their capital."
)
