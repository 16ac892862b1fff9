"""Every rule that the realm cites, in our own words. A house rule fills a gap in the book."""

from ledger.rulesets.fko.rules import RULES

_book, _house = RULES.book, RULES.house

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
