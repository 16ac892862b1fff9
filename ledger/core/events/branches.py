"""Which outcomes still stand after corrections."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from ledger.core.events.codec import Damaged
from ledger.core.events.envelope import Event, Moment
from ledger.core.events.record import Corrected

NEVER = Moment(10**12)


class Lineage(Struct, frozen=True):
    """The history's branches, each as the first step at which a later one has replaced it."""

    ends: tuple[Moment, ...] = (NEVER,)

    @property
    def branch(self) -> int:
        return len(self.ends) - 1

    def after(self, marker: Corrected) -> "Lineage":
        if (marker.parent, marker.branch) != (self.branch, self.branch + 1):
            raise Damaged(f"branch {marker.branch} does not follow from branch {self.branch}")
        fork = Moment(marker.turn, marker.step)
        return Lineage((*(min(end, fork) for end in self.ends), NEVER))

    def stands(self, event: Event) -> bool:
        if event.branch is None or event.branch == len(self.ends) - 1:
            return True
        if event.branch > self.branch:
            raise Damaged(f"event {event.id} is on branch {event.branch}, which was never opened")
        return (event.turn, event.step) < self.ends[event.branch]

    def standing(self, events: Iterable[Event]) -> Iterator[Event]:
        return filter(self.stands, events)
