"""Telling a correction that is run again, after a crash, from a new one."""

from collections.abc import Iterable, Iterator, Sequence

from ledger.core import record, rules
from ledger.core.affairs import unstruck
from ledger.core.errors import Refused
from ledger.core.events import Event, facts


def check_not_made_twice(open_record: Sequence[Event], commit: int) -> None:
    """Refuse a commit that repeats a correction of the open step, reason and all."""
    new = list(_additions(event for event in open_record if event.commit == commit))
    standing = unstruck([event for event in open_record if event.commit < commit]) if new else []
    for event in standing:
        if any(addition in new for addition in _additions([event])):
            raise Refused(
                f"this correction has been made already, by ruling {event.id}: "
                "to make it a second time, give another --why"
            )


def _additions(events: Iterable[Event]) -> Iterator[tuple[object, ...]]:
    """Other orders, dice or options replace the old, and so change nothing the second time."""
    for event, ruling in facts(events, record.Ruled):
        match ruling.act:
            case record.Decree(order=order) if event.rule == rules.CORRECTION.id:
                yield ruling.why, ruling.at, order
            case record.Compensate(turn=turn):
                yield ruling.why, turn
