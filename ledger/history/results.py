"""What a replay or a correction has found."""

from typing import Literal

from msgspec import Struct

from ledger.core.base.audience import Audience
from ledger.core.events.record import Question
from ledger.core.history.differences import Differences, HoldingChange, TrackChange, Upset
from ledger.core.history.mechanics import Rewording
from ledger.rulings.recheck import Spoilt


class Place(Struct, frozen=True):
    turn: int
    step: int


class OrderReplayed(Struct, frozen=True):
    """An order that works in only one of the two histories."""

    moment: Place
    kingdom: str
    order: str
    failure: str
    now_works: bool
    audience: Audience


class RulingLapsed(Struct, frozen=True):
    id: str
    reason: str


class StepReplayed(Struct, frozen=True):
    turn: int
    step: int
    verdict: Literal["matches", "differs", "unchecked"]
    detail: str
    reworded: list[Rewording]


class Replayed(Struct, frozen=True, kw_only=True):
    turn: int
    matches: bool
    changes: list[TrackChange]
    holdings: list[HoldingChange]
    parts_at: Place | None = None
    orders: list[OrderReplayed] = []
    battles: list[Upset] = []
    lapses: list[RulingLapsed] = []
    questions: list[Question] = []
    drift: Differences | None = None
    steps: list[StepReplayed]


class Mended(Replayed, frozen=True, kw_only=True):
    """The result of a correction. As it is, nothing was written, for new questions wait."""

    adopted: bool = False
    spoilt: list[Spoilt] = []
    links: dict[str, str] = {}  # new private links, for kingdoms that went back to another player
    paid_before: list[str] = []  # earlier compensations that may have been for the same


class Adopted(Mended, frozen=True, kw_only=True):
    correction: int  # its number, from 1
    old_checkpoint: str
    checkpoint: str


class Compensated(Mended, frozen=True, kw_only=True):
    id: str
    posted_to: Place
    audience: Audience
    uncompensated: list[TrackChange]
