"""The few rules that hold whatever the set-up says. The rest are made from it, in `book`."""

from ledger.core.base.rules import Rulebook

RULES = Rulebook("freeform")

START = RULES.book("start", "A track begins at its starting value, also when it is added later.")
BOUNDS = RULES.book("bounds", "A track is kept within its bounds, and whole if it is marked so.")
ORDERS = RULES.book("orders", "An order is judged by its definition as it stands on that turn.")
SECRET = RULES.book(
    "secret", "What a secret order or a hidden table does shows, but not its cause."
)
LAND = RULES.book("land", "A place has one owner at most, and everyone knows who that is.")
