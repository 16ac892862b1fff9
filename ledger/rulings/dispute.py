"""Disputes: raised against an event, and settled by a ruling."""

from pathlib import Path

from ledger.access.draft import Draft, Sealed, drafting
from ledger.access.view import View
from ledger.core.base import rules
from ledger.core.base.audience import EVERYONE, Audience, only
from ledger.core.base.errors import Code, Refused
from ledger.core.base.names import listed
from ledger.core.events import record
from ledger.rulings.rule import Grounds, Ruling, make_ruling


def raise_dispute(
    path: Path, event_id: str, by: str, complaint: str, private: bool, key: str | None = None
) -> Sealed:
    """It is public if its event is, unless the player would rather keep it to the GM."""
    if not complaint.strip():
        raise Refused("a dispute needs a complaint")
    with drafting(path, after_the_end=True) as draft:
        if earlier := draft.earlier(key, "dispute", event_id, by, complaint, private):
            return earlier
        seat = draft.campaign.seat(by)
        event = View.of(draft.store).event(event_id)
        if not draft.campaign.shows(seat.id, event):
            raise Refused(f"{seat.name} cannot see event {event.id}, and so cannot dispute it")
        audience = EVERYONE if event.audience == EVERYONE and not private else only(seat.id)
        raised = record.DisputeRaised(event.id, seat.id, complaint.strip())
        draft.record(raised, audience, rules.DISPUTES)
        return draft.seal()


def settle(path: Path, dispute: str | None, upheld: bool, grounds: Grounds) -> Ruling:
    def decide(draft: Draft) -> tuple[record.AnyAct, Audience]:
        return settlement(draft, dispute or "", upheld)

    return make_ruling(path, decide, grounds, ("settle", dispute, upheld), after_the_end=True)


def settlement(draft: Draft, name: str, upheld: bool) -> tuple[record.Settle, Audience]:
    """A dispute is named by its id or by who raised it; if only one is open, by nothing."""
    disputes, name = draft.campaign.affairs.disputes, name.strip().lower()
    if not disputes:
        raise Refused("no dispute is open", code=Code.CONFLICT)
    found = [id_ for id_, each in disputes.items() if name in ("", id_, each.by)]
    if len(found) != 1:
        raise Refused(f"name one of the open disputes by its id: {listed(disputes, 'or')}")
    act = record.Settle(found[0], "upheld" if upheld else "rejected")
    return act, next(e.audience for e in draft.campaign.affairs_record if e.id == found[0])
