"""Checks on a chain of commits that need no knowledge of steps or rules."""

from collections.abc import Iterator, Sequence

from ledger.core.base.audience import GM, PUBLIC, Audience, covers, sees
from ledger.core.events import record
from ledger.core.events.codec import is_of_the_record
from ledger.core.events.envelope import CAMPAIGN, Event
from ledger.core.events.outcomes import Rolled
from ledger.store import seals
from ledger.store.seals import Commit, Seal
from ledger.store.source import Source


class Chain:
    """One viewer's commits, checked as they are added."""

    def __init__(self, viewer: str) -> None:
        self.viewer = viewer
        self.seals: dict[int, str] = {}
        self.events = 0
        self.closed: list[int] = []  # commits whose part for this kingdom has no salt
        self.misfiled: set[int] = set()  # and those that a ruling says are closed to it
        self._last: Seal | None = None
        self._sound = True
        self._audiences: dict[str, Audience] = {}
        self._met: dict[Audience, Audience] = {}
        self._rolled_blind: set[str] = set()

    def add(self, commit: Commit) -> list[str]:
        """Returns whatever is wrong with it."""
        events, reader = commit.events, self._reader(commit)
        faults = list(seals.faults(commit, events, self._last, reader))
        # After one fault, every link to what it hid would be another.
        if not faults and self._sound:
            faults = [*self._links(commit, events, reader), *self._foresight(events)]
        self.seals[len(self.seals) + 1] = commit.seal.seal
        self.events += len(events)
        self._last, self._sound = commit.seal, self._sound and not faults
        return faults

    def _reader(self, commit: Commit) -> str:
        unsalted = (part.audience for part in commit.seal.parts if part.salt is None)
        if self.viewer in (PUBLIC, GM) or self.viewer not in unsalted:
            return self.viewer
        self.closed.append(len(self.seals) + 1)
        return PUBLIC

    def _links(self, commit: Commit, events: Sequence[Event], reader: str) -> Iterator[str]:
        audiences = self._audiences
        for line, event in zip(commit.lines, events, strict=True):
            if event.id in audiences:
                yield f"the id {event.id} is used twice"
            if not sees(reader, event.audience):
                yield f"event {event.id} is not for {reader}"
            if len({event.branch is None, event.stream == CAMPAIGN, is_of_the_record(line)}) > 1:
                yield f"event {event.id} is neither of the record nor an outcome"
            for cause in event.causes:
                if cause not in audiences or not covers(audiences[cause], event.audience):
                    yield f"event {event.id} cites {cause}, which its audience has not been shown"
            # One copy of each audience, or a million events would not fit in memory.
            audiences[event.id] = self._met.setdefault(event.audience, event.audience)
            if (
                isinstance(act := record.act_of(event), record.Misfile)
                and act.kingdom == self.viewer
            ):
                self.misfiled.update(act.commits)

    def _foresight(self, events: Sequence[Event]) -> Iterator[str]:
        """Report rolls that a correction made first, knowing their seeds, and did not mark so."""
        correcting = any(isinstance(event.fact, record.Corrected) for event in events)
        for roll in (event.fact for event in events):
            if isinstance(roll, Rolled) and not roll.foreseeable:
                if correcting and roll.address not in self._rolled_blind:
                    yield f"the roll at {roll.address} is new in a correction, and is not marked"
                self._rolled_blind.add(roll.address)


def first_disagreement(one: Source, other: Source) -> tuple[int, str] | None:
    """Where two sound records, as far as both go, show two histories."""
    for ours, theirs in zip(one.commits(), other.commits(), strict=False):
        if ours.seal.seal != theirs.seal.seal:
            return ours.seal.commit, f"{other.name} has another seal here: there are two histories"
        # An event for two kingdoms is in two digests, and one seal could cover two forms of it.
        if _shared(ours, theirs, other.audience) != _shared(theirs, ours, one.audience):
            return ours.seal.commit, f"{other.name} has another form of an event that both may see"
    return None


def _shared(commit: Commit, beside: Commit, viewer: str) -> list[bytes]:
    """The lines of a commit that the holder of another copy has opened too."""
    opened = {part.audience for part in beside.seal.shown_to(viewer).parts if part.salt}
    pairs = zip(commit.lines, commit.events, strict=True)
    return [line for line, event in pairs if opened.intersection(event.audience)]
