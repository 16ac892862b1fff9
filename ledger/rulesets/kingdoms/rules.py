"""Every rule that kingdoms cites, in our own words.

The book amends a base game that it does not reproduce. A house rule stands in for what is missing,
and is no claim about that game.
"""

from ledger.core.base.rules import Rule, Rulebook

RULES = Rulebook("kingdoms")
_book, _house = RULES.book, RULES.house

CONTINENT = _book("world.continent", "A continent has room for d10 + 10 regions.")
REGION = _book("world.region", "A region is found with d6 + 1 locations, and never has over 12.")
BIOME = _book(
    "world.biome", "A region's biome is a d10, or a d12 once its continent has ten regions."
)
WATER = _book("world.water", "One region in five has a river, lake or coast by every location.")
ENCOUNTER = _book("world.encounter", "A location with no settlement has its biome's encounters.")
EXPLORE = _house(
    "world.explore", "A party may name a new region of its continent and set out for it."
)
COMMON_MAP = _house(
    "world.common-map", "Places, who mapped them and what is built on them are known to all."
)
SIGHT = _house("world.sight", "Under fog a kingdom sees who stands where it has land or people.")

TRAVEL = _house(
    "travel.party", "A party leaves from one place, by its fastest means, one journey at a time."
)
ON_FOOT = _book("travel.foot", "Walking within a region takes d3 days.")
MOUNTED = _book("travel.mount", "Mounts save a day within a region, but it takes at least one.")
ROAD = _book("travel.road", "With roads, settlements of one region are a day apart.")
LOCAL_BOAT = _book("travel.boat", "With boats, any trip within a watered region takes a day.")
REGIONAL = _book("travel.regions", "Any location of another region on a continent is d6 days off.")
TRAIN = _book("travel.train", "With trains, settlements of different regions are d2 days apart.")
REGIONAL_BOAT = _book(
    "travel.boat-between", "With boats, settlements of two watered regions are d2 days apart."
)
CONTINENTAL = _book("travel.continents", "Another continent is a dangerous d6 months away or more.")
INVENTION = _house("travel.invention", "The GM says when roads, boats and trains are invented.")

COAST = _book("sea.coast", "The open sea is reached from a coast alone.")
SEA = _book("sea.region", "A region of sea has d6 locations, and a ship must visit them all.")
SEA_VISIT = _book("sea.visit", "Each visit is a d10: a view, calm water, an island or a hazard.")
SEA_EXIT = _book("sea.exit", "Past a sea's last location lies more sea on 1-7, or land on 8-10.")
SEA_LEG = _house("sea.leg", "A voyage needs boats, and takes d3 days to each location at sea.")
LANDFALL = _house("sea.landfall", "A ship lands on the coast it sought, or else on a new one.")

SETTLE = _book(
    "land.settle", "A settlement costs 3 Power, or 5 in a region where its founder holds nothing."
)
OCCUPIED = _book(
    "land.occupied", "Kingdoms may share a region, but a settlement fills its location."
)
ONE_OWNER = _house(
    "land.one-owner", "A district keeps others off its location, as a settlement does."
)
FOOTHOLD = _house("land.foothold", "Nobody settles or maps on a continent they have not reached.")
DISTRICT = _house(
    "land.district", "A district is built in a region where one holds land, at the GM's price."
)
CAPITAL = _house("land.capital", "A kingdom that has lost its capital may name another.")
CULTURE = _book("land.culture", "A culture roll can win only districts in a region with one's own.")
TRANSFER = _house("land.transfer", "A location changes hands with all that is built on it.")
POWER = _house("land.power", "The GM gives each kingdom's Power, at the start and each lifestep.")
PRECEDENCE = _house("land.precedence", "The kingdom whose orders come first changes each turn.")

LEVY = _book("war.levy", "Units appear at the capital or in a military district.")
GATE = _book("war.gate", "Where others have a border district, an army enters a region by one.")
BORDER = _book("war.border", "A border district adds 2 to its owner's war roll there.")
WAR_ROLL = _house(
    "war.roll", "Once a turn, enemies in one place roll d6 + units, and the lower loses a unit."
)
PAYDAY = _house(
    "war.payday", "A battle system's armies are paid once a lifestep, when Power comes."
)
HALT = _house("war.halt", "An army that meets an enemy goes no further in that turn.")
CONQUEST = _house("war.conquest", "A place falls when its owner loses there and has no units left.")

DOWNTIME = _house("downtime.allowance", "Everyone but an Infant has one activity in a lifestep.")
COLONIZE = _book("downtime.colonize", "Colonizing takes a free location in a region never held.")
COLONY_PRICE = _house("downtime.colony-price", "A colony costs no Power, unless the GM prices it.")
MAPPING = _book("mapping.roll", "Mapping adds a location to a region, and one of eight surprises.")
DISEASE = _book("mapping.disease", "A mapper may come home with a random disease.")
OTHER_BIOME = _book("mapping.other-biome", "A mapped location may differ from its region in biome.")
HARD_TO_REACH = _book("mapping.hard-to-reach", "Some locations are entered only from their region.")
PASSAGE = _book("mapping.passage", "A hidden passage leads in a day to a place its finder picks.")
RUINS = _book("mapping.ruins", "A settlement on ancient ruins costs 1 Power.")
LAIR = _book("mapping.lair", "The region's cleverest beast may lair there, and want a word.")

ZONES = _book("zones.speed", "SPD 1, 4, 8 and 11 cross one, two, three and four zones a turn.")
ARENA = _book("zones.map", "A fight is mapped on 4 x 4 zones at most.")
ZONE_STEPS = _house("zones.steps", "A move is made once a turn, across edges and not corners.")

CHARACTER = _house("character.stats", "A character has STR, DEX and WIL, each rolled on 3d6.")
IN_PLAY = _house("character.in-play", "Only those who are on the sheet and in play can act.")
SAVE = _house(
    "character.save", "A save is a d20 at or under the stat; at disadvantage, the worse of two."
)
BIRTH = _house("character.birth", "With the GM's leave, a child is born with its parent's stats.")
DEED = _house("character.deed", "The GM judges a character's deeds, with their Omens in view.")

OMEN = _book("omen.table", "In place of a Trauma, a character gains one of twenty Omens.")
OMEN_AGAIN = _house("omen.again", "An Omen that is borne already is rolled again.")
OMENS_IN_SKIPS = _house("omen.skips", "The GM says what nightly Omens do in a skip of time.")
JOURNAL = _house("omen.journal", "One `write` order keeps the journal for every day of a turn.")
FORDS = _house(
    "omen.fords", "Water is crossed by boat, at sea, and on entering a region with a river."
)
COIL = _house("omen.coil-range", "The Coiling Paths end at a known location of the same continent.")
_OMENS = {
    "night-change": "At each day's end, on 1 of a d6, the bearer becomes a beast and attacks.",
    "anti-torch": "Lights gutter out around the bearer, and moths crowd in.",
    "truth": "A lie turns the bearer's shadow red.",
    "croaking": "One time in six, metal rusts away at the bearer's voice.",
    "listening": "Among three or more people, the bearer does everything at disadvantage.",
    "stone-ink": "Each day that the bearer does not write up turns a limb to stone.",
    "spawn": "The bearer's later children share a face and a mind, and die into moss.",
    "twin": "By night the bearer is someone else, whose children take after that other.",
    "prowling-swamp": "Where the bearer stays over a day, a hungry swamp rises.",
    "frost": "A week on end away from the mountains turns the bearer to ice.",
    "coiling-paths": "After a kill, the ground carries the bearer off to a random location.",
    "hunger": "In each lifestep the bearer gives up something dear, or the land starves.",
    "returning": "The bearer's dead kin move in, and meddle in the realm.",
    "blossoming": "The bearer's skin flowers, to the delight of animals and the disgust of people.",
    "call": "Over water the bearer makes a WIL save, or dives to the singers below.",
    "phoenix": "The bearer may burn, and take the place of one of their children.",
    "tree": "Each month 1 DEX becomes 1 STR, until STR 18; at DEX 0 before that, a tree stands.",
    "sleeping-gate": "One sleep in six lets a nightmare out into the world.",
    "banquet": "Strange revellers trail the bearer, urging a seat at their feast.",
    "day-change": "The bearer is a Young Adult again, with 1 more in every stat and no limit.",
}
_OMEN_RULES = {name: _book(f"omen.{name}", sentence) for name, sentence in _OMENS.items()}

TURN = _house("time.turn", "A turn is a stretch of time that the GM names, or a skip.")
CALENDAR = _house(
    "time.calendar", "A week is 7 days, a month 30, a season 120, a lifestep 15 years."
)
SEASONS = _book("time.seasons", "Each of three seasons has an opening and a midpoint event.")
SKIP = _book("time.skip", "The players choose to pass no time, Weeks, Months, Years or Ages.")
LIFESTEP = _book("time.lifestep", "A lifestep ages everyone by one of five stages.")
OLD_AGE = _house("time.old-age", "An Elder dies at the end of the next lifestep.")
TECH = _book("time.tech", "Ages raise the tech step by one; Years do not.")


def omen(name: str) -> Rule:
    """An Omen's rule. One that the GM has added to the table has only the table's."""
    return _OMEN_RULES.get(name, OMEN)
