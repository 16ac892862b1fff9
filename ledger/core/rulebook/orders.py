"""The orders that every ruleset takes."""

from ledger.core.base.hashing import tagged_hash
from ledger.core.events.codec import Damaged, to_json, typed
from ledger.core.events.record import Order
from ledger.core.rulebook.grammar import Deed, Form
from ledger.core.state.game import Holding
from ledger.core.state.pledges import LUCK_VERB


class Luck(Deed, frozen=True):
    """Mix words of your own into this turn's dice."""

    verb = LUCK_VERB
    words: str


class Attempt(Deed, frozen=True):
    """Try something that no other order covers. The GM says what comes of it."""

    verb = "core.attempt"
    text: str


class Refer(Deed, frozen=True):
    """Put a line that the reader cannot follow to the GM, as `submit --refer` does."""

    verb = "core.refer"
    text: str


class Pass(Deed, frozen=True):
    """Say that you have no new orders. Standing orders still run."""

    verb = "core.pass"


class Stop(Deed, frozen=True):
    """End a standing order."""

    verb = "core.stop"
    order: str  # the id of the standing order


FORMS = (
    Form(Luck, "luck <words>", example="luck salt and iron"),
    Form(Attempt, "attempt <text>", example="attempt bribe the ferryman"),
    Form(Refer, "refer <text>", example="refer do as we agreed about the ford"),
    Form(Pass, "pass", example="pass"),
    Form(Stop, "stop [every turn] <order>", example="stop attempt bribe the ferryman"),
)


class StandingOrder(Holding, frozen=True):
    kind = "core.standing-order/1"
    order: Order

    @property
    def id(self) -> str:
        return f"standing-{'secret-' * self.order.secret}{fingerprint(self.order)}"

    def __str__(self) -> str:
        return f"Standing order: {self.order}"


def fingerprint(order: Order) -> str:
    """The same for two orders that ask the same thing, however they were worded."""
    return tagged_hash("turnledger/order/1", order.verb, to_json(sorted(order.args.items())))[:10]


def deed_of(order: Order, deeds: dict[str, type[Deed]]) -> Deed:
    if order.verb not in deeds:
        raise Damaged(f"the stored order {order.verb!r} is not one of these rules")
    return typed(order.args, deeds[order.verb])
