"""What only the rules can draw, kept so that a page needs neither them nor a fold."""

import zlib
from typing import TypeVar

from msgspec import Struct

from ledger.core.events.codec import from_json, to_json

T = TypeVar("T")


class Worked(Struct, array_like=True):
    """A figure, or the cap of a track."""

    name: str
    value: int | str
    working: str
    rule: str
    caps: str | None = None


class Line(Struct, array_like=True):
    """A holding, and the event that brought it."""

    kind: str
    text: str
    event: str
    turn: int


class Sheet(Struct):
    """All of a kingdom's sheet but its tracks."""

    figures: list[Worked]
    holdings: list[Line]


def deflated(value: object) -> bytes:
    return zlib.compress(to_json(value), 1)


def inflated(data: bytes, kind: type[T]) -> T:
    return from_json(zlib.decompress(data), kind)
