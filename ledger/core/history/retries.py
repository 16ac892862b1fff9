"""Telling a correction that is run again, after a crash or by a slip, from a new one."""

from collections.abc import Iterable, Iterator

from ledger.core.base import rules
from ledger.core.base.errors import Code, Refused
from ledger.core.base.hints import Hint, Way
from ledger.core.events import record
from ledger.core.events.envelope import Event, facts
from ledger.core.state.affairs import unstruck
from ledger.core.state.campaign import Campaign


def check_not_made_twice(campaign: Campaign, commit: int) -> None:
    """Refuse a commit that repeats a correction, reason and all."""
    new = list(_additions(event for event in campaign.open_record if event.commit == commit))
    if not new:
        return
    earlier = {
        e.id: e for e in (*campaign.dated_record, *campaign.open_record) if e.commit < commit
    }
    for event in unstruck(sorted(earlier.values(), key=lambda event: event.commit)):
        if any(addition in new for addition in _additions([event])):
            raise made_already(event.id)


def made_already(ruling: str) -> Refused:
    return Refused(
        f"this correction has been made already, by ruling {ruling}",
        code=Code.CONFLICT,
        hint=Hint(Way.GIVE_ANOTHER_REASON),
    )


def _additions(events: Iterable[Event]) -> Iterator[tuple[object, ...]]:
    """The parts of a correction that would take effect twice if it were made again.

    Other orders, dice or options replace the old, and so change nothing the second time.
    """
    for event, ruling in facts(events, record.Ruled):
        match ruling.act:
            case record.Decree(order=order) if event.rule == rules.CORRECTION.id:
                yield ruling.why, ruling.at, order
            case record.Compensate(turn=turn):
                yield ruling.why, turn
            case _:
                pass
