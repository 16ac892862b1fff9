"""What the record says of the table itself: who plays, what is disputed, whether it has ended."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from ledger.core.events import record
from ledger.core.events.envelope import Event

_LASTING = record.Reseat | record.Retire | record.Settle | record.Misfile | record.End


def unstruck(inputs: Sequence[Event]) -> list[Event]:
    """The inputs that no later one strikes. A strike that is struck counts for nothing."""
    struck: set[str] = set()
    for event in reversed(inputs):
        if event.id not in struck and isinstance(act := record.act_of(event), record.Strike):
            struck.add(act.ruling)
    return [event for event in inputs if event.id not in struck]


def is_lasting(event: Event) -> bool:
    """Whether an event bears on the affairs of the table."""
    return isinstance(event.fact, record.Seated | record.DisputeRaised) or isinstance(
        record.act_of(event), _LASTING | record.Unseal | record.Strike
    )


class Affairs(Struct):
    seats: dict[str, record.Seat]
    disputes: dict[str, record.DisputeRaised] = {}  # those still open, by id
    closed_to: dict[str, list[int]] = {}  # commits whose private part a kingdom is not shown
    ending: record.End | None = None
    unsealed: bool = False

    @classmethod
    def of(cls, founded: record.Founded, lasting: Iterable[Event] = ()) -> "Affairs":
        affairs = cls({seat.id: seat for seat in founded.seats})
        for event in unstruck(list(lasting)):
            affairs._book(event)
        return affairs

    def _book(self, event: Event) -> None:
        match record.act_of(event) or event.fact:
            case record.Seated(seat=seat) | record.Reseat(seat=seat):
                self.seats[seat.id] = seat
            case record.Retire(kingdom=id_) if id_ in self.seats:
                self.seats[id_] = structs.replace(self.seats[id_], status="retired")
            case record.DisputeRaised() as dispute:
                self.disputes[event.id] = dispute
            case record.Settle(dispute=id_):
                self.disputes.pop(id_, None)
            case record.Misfile(kingdom=id_, commits=commits):
                self.closed_to.setdefault(id_, []).extend(commits)
            case record.End() as ending:
                self.ending = ending
            case record.Unseal():
                self.unsealed = True
            case _:
                pass
