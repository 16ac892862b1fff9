"""The envelope that every event shares."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import ClassVar, NamedTuple, TypeVar

from msgspec import Struct

from ledger.core.base.audience import GM, Audience, sees

CAMPAIGN = "campaign"
WORLD = "world"


class Moment(NamedTuple):
    """A step of a turn. Set-up is turn 0."""

    turn: int
    step: int = 1

    def __str__(self) -> str:
        return f"turn {self.turn}" + (f", step {self.step}" if self.step > 1 else "")

    def next(self, turn_goes_on: bool) -> "Moment":
        return Moment(self.turn, self.step + 1) if turn_goes_on else Moment(self.turn + 1)

    @property
    def address(self) -> str:
        """How the addresses of this step's dice begin."""
        return f"turn/{self.turn}" + (f"/step/{self.step}" if self.step > 1 else "")

    @property
    def tag(self) -> str:
        """How the ids of this step's questions and battles begin."""
        return f"t{self.turn}" + (f"s{self.step}" if self.step > 1 else "")


class Stored(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A shape that is written to the ledger. Once released, it changes only by a new topic."""


class Fact(Stored, frozen=True):
    """What an event says: a `RecordFact` or an `Outcome`."""

    topic: ClassVar[str]


F = TypeVar("F", bound=Fact)


class Cite(NamedTuple):
    """An event as a cause: enough to name it, and to know who may be told of it."""

    id: str
    audience: Audience


class Event(Struct, frozen=True, gc=False):
    id: str
    commit: int
    stream: str
    turn: int
    step: int
    branch: int | None  # None for the record, which is never rewound
    audience: Audience
    rule: str
    causes: tuple[str, ...]
    fact: Fact

    @property
    def moment(self) -> Moment:
        return Moment(self.turn, self.step)

    @property
    def cite(self) -> Cite:
        return Cite(self.id, self.audience)

    @property
    def kingdom(self) -> str | None:
        """The kingdom whose stream this is in."""
        kind, _, id_ = self.stream.partition("/")
        return id_ if kind == "kingdom" else None


def visible(events: Iterable[Event], viewer: str) -> Iterator[Event]:
    """The filter that every report, export and database passes through."""
    if viewer == GM:
        return iter(events)
    return (event for event in events if sees(viewer, event.audience))


def facts(events: Iterable[Event], kind: type[F]) -> Iterator[tuple[Event, F]]:
    return ((event, event.fact) for event in events if isinstance(event.fact, kind))


class Stamper(Struct, frozen=True):
    """A stamper turns facts into events. Ids come from outside, which keeps judging pure."""

    moment: Moment
    commit: int
    branch: int
    new_id: Callable[[Audience], str]

    @classmethod
    def scrap(cls, moment: Moment, prefix: str = "trial-") -> "Stamper":
        """A stamper for events that will never be stored. It numbers them from 0."""
        numbers = count()
        return cls(moment, commit=0, branch=0, new_id=lambda _: f"{prefix}{next(numbers)}")

    def write(
        self, fact: Fact, stream: str, audience: Audience, rule: str, causes: Iterable[str] = ()
    ) -> Event:
        return Event(
            id=self.new_id(audience),
            commit=self.commit,
            stream=stream,
            turn=self.moment.turn,
            step=self.moment.step,
            branch=None if stream == CAMPAIGN else self.branch,
            audience=audience,
            rule=rule,
            causes=tuple(causes),
            fact=fact,
        )
