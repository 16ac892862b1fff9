"""What a compensation owes, and whether an earlier one has paid it already."""

from contextlib import suppress

from msgspec import Struct, structs

from ledger.access.view import View
from ledger.core.base.errors import Refused
from ledger.core.events import record
from ledger.core.events.envelope import facts
from ledger.core.history.alterations import Alteration
from ledger.core.history.differences import TrackChange, differences
from ledger.core.state.affairs import unstruck
from ledger.core.state.campaign import Step
from ledger.history.rewrite import WhatIf, what_if


class Debt(Struct, frozen=True):
    owed: list[tuple[TrackChange, record.Adjust]]
    unpayable: list[TrackChange]


def debt_of(other: WhatIf, alteration: Alteration) -> Debt:
    """What today's rules change by themselves is owed only if the GM has asked for them."""
    recorded, replayed = other.rewrite.recorded, other.rewrite.replayed
    changes, drift = other.changes.tracks, other.drift.tracks
    if alteration.todays_rules:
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


class Payment(Struct, frozen=True):
    id: str
    commit: int
    why: str
    act: record.Compensate


def compensations_since(view: View, first: Step, alteration: Alteration) -> list[Payment]:
    """The compensations made since a step was resolved that would stand beside an alteration."""
    struck = {id_.strip().lower() for id_ in alteration.strikes}
    return [
        Payment(event.id, event.commit, ruling.why, ruling.act)
        for event, ruling in facts(unstruck(list(view.record(first.resolved or 1))), record.Ruled)
        if isinstance(ruling.act, record.Compensate) and event.id not in struck
    ]


def paid_in_full(
    view: View, first: Step, alteration: Alteration, payments: list[Payment]
) -> list[Payment]:
    """The compensations that posted just what this alteration would have, on their day."""
    found, alteration = [], structs.replace(alteration, defaults=True)
    for payment in payments:
        with suppress(Refused):  # it names a ruling, a roll or a question that came later
            debt = debt_of(what_if(view.as_of(payment.commit - 1), first, alteration), alteration)
            if {adjust for _, adjust in debt.owed} == set(payment.act.adjustments):
                found.append(payment)
    return found


def paid_in_part(debt: Debt, payments: list[Payment]) -> list[Payment]:
    """The compensations that moved some of the same tracks, perhaps for something else."""
    tracks = {(adjust.kingdom, adjust.track) for _, adjust in debt.owed}
    return [
        payment
        for payment in payments
        if any((each.kingdom, each.track) in tracks for each in payment.act.adjustments)
    ]
