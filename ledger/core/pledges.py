"""The open part of a post: pledged by its hash on arrival, disclosed when the step resolves."""

from collections.abc import Iterable

from ledger.core.codec import from_json, to_json
from ledger.core.dice import luck_word
from ledger.core.events import Stored
from ledger.core.hashing import tagged_hash
from ledger.core.record import Line, Order

LUCK_VERB = "core.luck"


class OpenPart(Stored, frozen=True):
    luck: str
    orders: tuple[Order, ...]

    @classmethod
    def of(cls, lines: Iterable[Line], fog: bool) -> "OpenPart":
        orders = [line.order for line in lines]
        words = [
            luck_word(str(order.args.get("words", "")))
            for order in orders
            if order.verb == LUCK_VERB
        ]
        return cls(words[-1] if words else "", tuple(o for o in orders if is_open(o, fog)))

    @classmethod
    def read(cls, text: str) -> "OpenPart":
        return from_json(text, cls)

    @property
    def text(self) -> str:
        return to_json(self).decode()


def is_open(order: Order, fog: bool) -> bool:
    return not (fog or order.secret or order.verb == LUCK_VERB)


def pledge(part: str, salt: str) -> str:
    return tagged_hash("turnledger/pledge/1", salt, part)
