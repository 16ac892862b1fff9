"""Every rule that senmir cites, in our own words. A house rule fills a gap in the book."""

from ledger.core.base.rules import Rulebook

RULES = Rulebook("senmir")
_book, _house = RULES.book, RULES.house

ATTRIBUTES = _book(
    "creation.attributes", "Each of six attributes starts at 1, and 10 more points are shared out."
)
STARTING_LAND = _book("creation.land", "A new kingdom has a Size of 2: one for each square.")
STARTING_WEALTH = _book(
    "creation.wealth",
    "A kingdom begins with Economy + Tax x Size in Wealth; dice count as their mean.",
)
FREE_SETTLEMENTS = _book(
    "creation.settlements",
    "A Small City as Capital comes free, as does a Village or less for every two squares.",
)
CREATION_WORKS = _book("creation.works", "Works ordered at creation are paid for but take no time.")
NPC = _house(
    "creation.npc", "The GM sets out the map, the natives and the realms that nobody plays."
)

POPULATION = _book("population", "Population is Size plus half of Stability x Economy.")
TROOPS_CAP = _book("cap.troops", "A kingdom commands no more Troops than it has Military.")
PRESTIGE_CAP = _book("cap.prestige", "Prestige goes no higher than Stability + Negotiation.")
CRIME_CAP = _book("cap.crime", "Crime goes no higher than Intrigue + 1.5 x Stability.")
PIETY_CAP = _book("cap.piety", "Piety goes no higher than Religion.")
UNREST_CAP = _book("cap.unrest", "Unrest goes no higher than Stability x Military.")
CLAMP = _house("clamp-at-cap", "Whatever would pass a cap is dropped, and the posting says so.")
CAP_REACHED = _house(
    "cap-reached", "When Unrest or Crime reaches its cap, the GM says what follows."
)

TAX = _house("flat-tax", "Tax is 5 for each square, unless the GM sets another number or dice.")
INCOME = _house("monthly-income", "Each month brings in Economy + Tax x Size, just before upkeep.")
OUTPUT = _house("monthly-output", "Each month a realm gains the goods that the GM says it makes.")

UPKEEP = _book("upkeep", "A month opens with a bill in Wealth for Size, settlements and Troops.")
SIZE_UPKEEP = _house("size-upkeep", "Each square adds 1 to the upkeep.")
TROOP_UPKEEP = _house("troop-upkeep", "Each Troop adds 1 to the upkeep.")
SHORTFALL = _book("upkeep.shortfall", "Upkeep that a kingdom cannot pay turns into as much Unrest.")
REFUSAL = _book(
    "upkeep.refusal",
    "Upkeep that is withheld turns into as much Unrest, and costs half in Prestige.",
)

BUILD = _book("settlement.build", "A settlement of any level can be founded at its build cost.")
UPGRADE = _book("settlement.upgrade", "A settlement rises one level for its present level's price.")
WORKS = _book("settlement.works", "Works take a month for every full 5 Wealth, and at least one.")
CAPITAL = _book(
    "settlement.capital", "The Capital pays half its upkeep and upgrades, rounded down."
)
CAPACITY = _book(
    "settlement.capacity", "A level sets how many buildings fit; above a Thorpe, one is Houses."
)
BUILDING = _book(
    "settlement.building", "Wealth buys buildings, at prices that are the GM's to set."
)
CAPITAL_MOVE = _house(
    "capital-move", "Moving the Capital is free, and counts after the next upkeep."
)
ONE_PER_SQUARE = _house(
    "one-settlement-per-square", "A settlement has a square of its kingdom, and a name, to itself."
)
PAY_UP_FRONT = _house(
    "pay-up-front", "Works are paid in full when ordered, one project to a settlement."
)

TROOP_COST = _house("troop-cost", "A Troop costs 2 Wealth and comes at once; disbanding is free.")

ASSETS = _book("trade.assets", "A realm's Assets are goods, counted by kind.")
NPC_TRADE = _book(
    "trade.npc", "An NPC deals at 2 a good: 4 if it wants that good, and 1 if it has an abundance."
)
PLAYER_TRADE = _book(
    "trade.players", "Players deal at 1 a good, unless the GM raises that or lets them choose."
)
MATCHING = _house(
    "matching-orders", "A trade between players happens only if both have ordered it."
)
NO_BUY_BACK = _house(
    "no-buy-back", "In one month a kingdom may not both buy and sell one good with one NPC."
)

CLAIM = _book("land.claim", "A free square next to a kingdom's land can be claimed for 5 Wealth.")
DISPUTED_LAND = _house("disputed-land", "The GM decides a claim on inhabited or contested land.")
CLAIM_LIMIT = _house("claims-per-turn", "The GM may limit how many squares a month are claimed.")
OFFER = _book("land.offer", "A bordering NPC can be offered Wealth for squares, and seldom agrees.")
ANNEX = _book("land.annex", "A kingdom that is wholly defeated loses some or all of its land.")
ANNEXED = _book("land.annexed", "A kingdom that has lost all of its land is annexed.")
GRANT = _house("land-grant", "The GM may give any square, free or held, to any realm.")
CESSION = _house("land-cession", "A realm may cede any of its squares, with what stands on them.")
CONQUEST = _house("land-conquest", "A square that falls to an army passes to that army's kingdom.")
RETIREMENT = _house(
    "retirement", "A retiring kingdom's land and Troops go to its heir or, with none, are let go."
)
SIGHT = _house("border-sight", "Under fog a kingdom sees the squares that touch its own.")
SIMULTANEOUS = _house(
    "simultaneous-orders",
    "After upkeep and finished works, orders run as written; rivals for one thing roll a d20.",
)

CHECK = _house(
    "attribute-check",
    "A check is d20 + attribute + penalties against the GM's target; a player gets one a month"
    " for each attribute.",
)
PRESTIGE = _book(
    "prestige", "Prestige can be spent; below 0 it counts against Stability and Negotiation checks."
)
PIETY = _book("piety", "Piety can be spent on wonders; below 0 it counts against every check.")
PIETY_STORED = _book("piety.stored", "Piety kept in store does the kingdom good.")
PIETY_HOARDED = _book("piety.hoarded", "Too much Piety in store invites cults, or cools the gods.")
PIETY_OVERSPENT = _book(
    "piety.overspent", "Too much Piety spent leaves a people idle and expectant."
)
WEALTH = _book("wealth", "Wealth also buys goods and services, as the GM allows.")
