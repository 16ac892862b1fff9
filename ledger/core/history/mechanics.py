"""A step's outcomes less their words, which is how two releases' judgings are compared."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct, structs

from ledger.core.base.wording import without_prose
from ledger.core.events import outcomes
from ledger.core.events.codec import plain
from ledger.core.events.envelope import Event, Fact
from ledger.core.kit.sightings import Sighting
from ledger.core.rulebook.mix import Mix
from ledger.core.state.game import Game, Held


class Bare(NamedTuple):
    """An outcome, parted into what it does and what it says."""

    event: Event
    mechanics: object
    causes: tuple[str, ...]
    prose: Sequence[str] = ()

    @classmethod
    def whole(cls, event: Event) -> "Bare":
        """The outcome with its words counted among what it does."""
        return cls(event, unmarked(event.fact), event.causes)


class Rewording(Struct, frozen=True):
    event: str | None  # in the record, if it has one for this
    recorded: str
    replayed: str


class Mechanics:
    """One judging of one step."""

    def __init__(self, mix: Mix, before: Game, events: Iterable[Event]) -> None:
        self._mix = mix
        self._held = {
            (stream, id_): held
            for stream, holder in before.streams.items()
            for id_, held in holder.holdings.items()
        }
        # Which event last wrote a field depends on its words too, so the holding stands for it.
        self._holding_of = {
            event: f"{stream}/{id_}"
            for (stream, id_), held in self._held.items()
            for event in (held.added_by, *held.changed_by.values())
        }
        self.outcomes: list[Bare] = []
        # A holding may keep a sentence, such as what a scout saw. Rules that would word it
        # otherwise write it anew, so one judging has this change and the other does not.
        self.rephrasings: dict[str, Bare] = {}
        self.idle: set[str] = set()  # those that leave even the words as they were
        for event in events:
            bare = self._bare(event)
            annotated = event.fact.event if isinstance(event.fact, outcomes.Annotated) else None
            if bare.mechanics is None or annotated in self.rephrasings:
                self.rephrasings[event.id] = bare
            else:
                self.outcomes.append(bare)

    def _bare(self, event: Event) -> Bare:
        fact, prose = unmarked(event.fact), list[str]()
        mechanics = without_prose(plain(fact), type(fact), prose)
        causes = tuple(dict.fromkeys(self._holding_of.get(id_, id_) for id_ in event.causes))
        if isinstance(fact, outcomes.HoldingAdded | outcomes.HoldingChanged):
            self._holding_of[event.id] = f"{event.stream}/{fact.holding}"
        match fact:
            case outcomes.HoldingAdded(holding=id_):
                held = Held(fact.kind, fact.fields, event.audience, event.id, {})
                self._held[event.stream, id_] = held
                mechanics["fields"] = self._fields(held, prose)
            case outcomes.HoldingChanged(holding=id_) if was := self._held.get((event.stream, id_)):
                now = self._held[event.stream, id_] = was.after(fact, event.id)
                mechanics = {"holding": id_, "fields": self._fields(now, prose)}
                if (mechanics["fields"], event.audience) == (self._fields(was, []), was.audience):
                    if now.fields == was.fields:
                        self.idle.add(event.id)
                    return Bare(event, None, causes, prose)
        return Bare(event, (fact.topic, mechanics), causes, prose)

    def _fields(self, held: Held, prose: list[str]) -> Any:
        fields = self._of_kind(held.fields, held.kind, prose)
        if held.kind == Sighting.kind:
            seen = self._of_kind(fields.get("fields"), str(fields.get("of_kind")), prose)
            return fields | {"fields": seen}
        return fields

    def _of_kind(self, fields: Any, kind: str, prose: list[str]) -> Any:
        known = self._mix.holdings.get(kind)
        return without_prose(fields, known, prose) if known else fields


def rewordings(recorded: Mechanics, replayed: Mechanics) -> list[Rewording]:
    """The texts that differ between two judgings whose mechanics agree, each pair once."""
    found: dict[tuple[str, str], Rewording] = {}
    for old, new in _pairs(recorded, replayed):
        for texts in _differing(old.prose if old else [], new.prose if new else []):
            found.setdefault(texts, Rewording(old.event.id if old else None, *texts))
    return list(found.values())


def stray_change(
    recorded: Mechanics, replayed: Mechanics
) -> tuple[Event | None, Event | None] | None:
    """A change that only one judging has, and that no difference in wording accounts for."""
    for old, new in _pairs(recorded, replayed):
        if old and not new and old.event.id in recorded.idle:
            return old.event, None
        if new and not old and new.event.id in replayed.idle:
            return None, new.event
    return None


def _pairs(recorded: Mechanics, replayed: Mechanics) -> Iterator[tuple[Bare | None, Bare | None]]:
    yield from zip(recorded.outcomes, replayed.outcomes, strict=True)
    unmatched = list(replayed.rephrasings.values())
    for old in recorded.rephrasings.values():
        twin = next((new for new in unmatched if _subject(new) == _subject(old)), None)
        if twin:
            unmatched.remove(twin)
        yield old, twin
    yield from ((None, new) for new in unmatched)


def _subject(bare: Bare) -> tuple[object, ...]:
    return bare.event.stream, bare.event.rule, getattr(bare.event.fact, "holding", None)


def _differing(old: Sequence[str], new: Sequence[str]) -> list[tuple[str, str]]:
    pairs = zip(old, new, strict=True) if len(old) == len(new) else [(" ".join(old), " ".join(new))]
    return [(was, now) for was, now in pairs if was != now]


def unmarked(fact: Fact) -> Fact:
    """The fact without its `foreseeable` mark, which depends on when it was judged."""
    foreseeable = isinstance(fact, outcomes.Rolled) and fact.foreseeable
    return structs.replace(fact, foreseeable=False) if foreseeable else fact
