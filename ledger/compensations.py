"""What a compensation owes, and whether an earlier one has paid it already."""

from collections.abc import Iterator

from msgspec import Struct, structs

from ledger.core import record
from ledger.core.affairs import unstruck
from ledger.core.campaign import Step
from ledger.core.differences import TrackChange, differences
from ledger.core.errors import Refused
from ledger.core.events import Event, facts
from ledger.core.wishes import Wish
from ledger.rewrite import WhatIf, what_if
from ledger.view import View


class Debt(Struct, frozen=True):
    owed: list[tuple[TrackChange, record.Adjust]]
    unpayable: list[TrackChange]


def debt_of(other: WhatIf, wish: Wish) -> Debt:
    """What today's rules change by themselves is owed only if the GM has asked for them."""
    recorded, replayed = other.rewrite.recorded, other.rewrite.replayed
    changes, drift = other.changes.tracks, other.drift.tracks
    if wish.todays_rules:
        changes, drift = differences(recorded, replayed).tracks, []
    drifted_to = {(each.kingdom, each.track): each.replayed for each in drift}
    debt, tracks = Debt([], []), recorded.tracks
    for each in changes:
        held = all(f"kingdom/{each.kingdom}" in s.game.streams for s in (recorded, replayed))
        if held and each.track in tracks and not tracks[each.track].follows:
            by = each.replayed - drifted_to.get((each.kingdom, each.track), each.recorded)
            debt.owed.append((each, record.Adjust(each.kingdom, each.track, by)))
        else:
            debt.unpayable.append(each)
    # A cap may follow from another track, so the tracks that have one come last.
    debt.owed.sort(key=lambda pair: bool(tracks[pair[0].track].cap))
    return debt


def already_paid(view: View, first: Step, wish: Wish) -> Iterator[tuple[Event, record.Ruled]]:
    """Each standing compensation that posted just what this wish would have, on its day."""
    struck = {id_.strip().lower() for id_ in wish.strikes}
    for event, ruling in facts(unstruck(list(view.record(first.opened))), record.Ruled):
        if not isinstance(ruling.act, record.Compensate) or event.id in struck:
            continue
        if event.commit < (first.resolved or 0):
            continue
        try:
            then = what_if(
                view.as_of(event.commit - 1), first, structs.replace(wish, defaults=True)
            )
        except Refused:  # it names a ruling, a roll or a question that came later
            continue
        if {adjust for _, adjust in debt_of(then, wish).owed} == set(ruling.act.adjustments):
            yield event, ruling
