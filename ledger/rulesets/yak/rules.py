"""Every rule that yak cites, in our own words. A house rule fills a gap in the book."""

from ledger.core.rules import Rulebook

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
    "Winning by three quarters of the victor's die, or more, deals 2 damage in place of 1.",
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
LAST_STANDING = _house("last-side-standing", "A side with no units left has lost.")
