"""Every rule that yak cites, in our own words. A house rule fills a gap in the book."""

from ledger.core.base.rules import Rulebook

RULES = Rulebook("yak")
_book, _house = RULES.book, RULES.house

UNITS = _book("units", "A unit has a strength and hit points, 1 and 1 before its upgrades.")
STRENGTH = _book(
    "strength",
    "An army's strength adds up its units' as things stand, a wounded one's at half; "
    "each tier of its general's strategy for its stance adds a tenth.",
)
STANCE = _book(
    "stance",
    "A defender gains from terrain, forts and defensive traits; an attacker from offensive ones.",
)
FORT = _book("fort", "A fort adds its bonus to each of its owner's units while they defend.")
TERRAIN = _house(
    "terrain-defence", "Hills and mountains give each defender 1, and other ground nothing."
)
EXCHANGE = _book(
    "exchange",
    "Each side rolls a die as large as its strength, ten times so if need be; the higher wins.",
)
DRAW = _book("exchange.draw", "Rolls closer than the draw margin hurt nobody.")
CRITICAL = _book(
    "exchange.critical",
    "A lead of 75% of the winner's die, or more, deals 2 damage in place of 1.",
)
CASUALTY = _book(
    "casualty", "The loser picks the victim, which is wounded if it can be and else dies."
)
LEAST_LOSS = _house(
    "least-loss-casualty", "Where a side has named no victim, it gives up the least strength."
)
NERVE = _house(
    "opposed-d6",
    "If both sides defend, each rolls d6 + Tactics, again on a tie; the lower attacks.",
)
LAST_STANDING = _house(
    "last-side-standing",
    "A side with no ordinary unit in sight must ambush or flee, and with none at all it has lost.",
)
ROUND = _house(
    "round-order",
    "A round runs: stances, flight, reveal, conceal, ambush, hunt, split, flank, exchanges, siege.",
)
PLAN = _house(
    "battle-plan", "A side fights by its plan, except where its orders for the round say otherwise."
)
DIVIDE = _book(
    "divide",
    "An army may fight in parts with stances of their own; they meet the enemy as one "
    "unless it is split or divided too.",
)
PURSUIT = _house(
    "pursuit-roll",
    "Only attackers pursue; the fleeing side escapes unless it loses an opposed roll for speed.",
)
SPLIT = _book(
    "tactics.split",
    "Some enemy units are fought apart for a round, on a roll against their strength and "
    "resistance; failure costs the units sent a quarter.",
)
FLANK = _book(
    "tactics.flank",
    "Flankers attack a quarter stronger, on a roll against 1 and their number; "
    "failure costs them a quarter.",
)
CONCEAL = _book(
    "tactics.conceal",
    "Units hide on a roll against twice their number, and deal no damage in the round they try.",
)
HUNT = _house("hunt", "Units that are trying to hide are attacked by those sent to hunt them.")
LIE_IN_WAIT = _book(
    "tactics.lie-in-wait",
    "An army on home ground, or first to the field, hides units at half the difficulty, "
    "and the enemy does not know of them.",
)
REVEAL = _book(
    "tactics.reveal",
    "Each unit that may search rolls against the hiders: a win exposes one, a tie shows "
    "that one is there, and a loss costs the searcher a quarter.",
)
RANDOM_REVEAL = _house("random-reveal", "A die decides which hidden unit a search exposes.")
AMBUSH = _book(
    "tactics.ambush",
    "Hidden units spring out to attack half as strong again, or are exposed a quarter weaker.",
)
AMBUSH_DIFFICULTY = _house(
    "ambush-difficulty", "An ambush is as difficult as 1 and its units that are not ambushers."
)
SIEGE = _book("siege", "Each siege weapon takes 1 hit point a round from the enemy's fort.")
BREACH = _book("siege.breach", "A fort with no hit points gives no bonus of any kind.")
REPAIR = _book("siege.repair", "A breach takes a season to repair; lesser damage mends by itself.")
FORTIFY = _book("siege.fortify", "A fort takes seasons or years to build, as the GM decides.")
GENERALS = _book(
    "generals",
    "A wing has its own general's bonuses or, if it is subordinate, the commander's; never both.",
)
SPEED = _book(
    "logistics.speed",
    "Speed is a Logistics roll, 1 better for an army of cavalry and 1 worse with siege weapons.",
)
SUPPLY = _book(
    "logistics.supply",
    "An army that is cut off lasts as many weeks as its Logistics roll, and a fleet as many "
    "months, or fewer if it is laden.",
)
HAZARD = _book("logistics.hazard", "The GM may call for a Logistics roll against any hardship.")
LOGISTICS_DIE = _house("logistics-d6", "A Logistics roll is a d6 and its modifiers, at least 1.")
STARVATION = _house("starvation-damage", "An army takes 1 damage for each week past its supply.")
SCOUTING = _house(
    "scouting", "A Logistics roll of 4, with 1 for any scouts, counts the armies within a march."
)
PRICES = _book(
    "prices", "Each tier of an upgrade has its price and upkeep, and some need a resource."
)
RECRUIT = _house(
    "base-unit-cost",
    "A plain unit costs 1d and 1d a year, and any unit takes a season to raise at a settlement.",
)
CALENDAR = _house("four-seasons", "A year is four seasons of 90 days, and upkeep falls at its end.")
DESERTION = _house("unpaid-upkeep", "Units that cannot be paid desert, the dearest to keep first.")
HEALING = _house("heal-each-season", "Wounds heal as each season begins, in an army with supply.")
INCOME = _house("income", "Without another ruleset's realm, the GM sets each season's income.")
TROOPS = _house(
    "troops",
    "Where a realm counts troops, each is one unit: new ones are infantry, "
    "and the cheapest are the first to go.",
)
ARMIES = _house("armies", "Units serve in named armies, whose rosters only their owner knows.")
MARCH = _house(
    "march", "Armies march at the same time by the quickest way, and halt on meeting an enemy."
)
FLEETS = _house(
    "fleets",
    "Units cross the sea only in ships, one to each; ships keep to the sea and its shores, "
    "and hardship sinks the empty ones first.",
)
ENGAGE = _house(
    "engagement", "Enemies in one place fight, unless one only besieges and the other stays within."
)
MILITIA = _house("militia", "A settlement with no army has a militia, and a large one has walls.")
RETREAT = _house("retreat", "A beaten army falls back to a neighbouring place with no enemy in it.")
CONQUEST = _house("conquest", "An enemy's land falls to the army that holds it unopposed.")
SIGHT = _house(
    "banners",
    "Armies outside their own settlements fly one banner in each place, seen by all or, "
    "under fog, by those near it.",
)
