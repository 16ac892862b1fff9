"""Setting a deadline. It marks the posts that are recorded after it, and no earlier one."""

from pathlib import Path

from ledger.access import times
from ledger.access.draft import Draft
from ledger.core.base.audience import EVERYONE
from ledger.core.base.errors import Code, Refused
from ledger.core.base.names import slug
from ledger.core.events import record
from ledger.rulings.rule import Decision, Grounds, Ruling, make_ruling

_LIFTED = ("none", "off", "never")


def set_deadline(
    path: Path, when: str, dates: times.DateOrder | None, every: int, grounds: Grounds
) -> Ruling:
    """`when` may leave out its zone if an earlier deadline gave one."""

    def decide(draft: Draft) -> Decision:
        last, zone = draft.campaign.deadline, draft.campaign.zone
        if slug(when) not in _LIFTED:
            return times.read_deadline(when, zone, dates, every), EVERYONE
        if not (last and last.due):
            raise Refused("there is no deadline to lift", code=Code.CONFLICT)
        return record.Deadline("", zone), EVERYONE

    return make_ruling(path, decide, grounds, ("deadline", when, dates, every))
