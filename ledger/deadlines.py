"""Setting a deadline. It marks the posts that are recorded after it, and no earlier one."""

from pathlib import Path

from ledger import times
from ledger.core import record, rules
from ledger.core.audience import EVERYONE
from ledger.core.errors import Refused
from ledger.core.names import slug
from ledger.draft import Sealed, drafting
from ledger.rule import Grounds

_LIFTED = ("none", "off", "never")


def set_deadline(
    path: Path, when: str, dates: times.DateOrder | None, every: int, grounds: Grounds
) -> Sealed:
    """`when` may leave out its zone if an earlier deadline gave one."""
    with drafting(path) as draft:
        if earlier := draft.earlier(grounds.key, "deadline", when, dates, every, grounds):
            return earlier
        campaign = draft.campaign
        if slug(when) not in _LIFTED:
            deadline = times.read_deadline(when, campaign.zone, dates, every)
        elif campaign.deadline and campaign.deadline.due:
            deadline = record.Deadline("", campaign.zone)
        else:
            raise Refused("there is no deadline to lift")
        ruled = record.Ruled(grounds.author or campaign.founded.gm, grounds.why, deadline)
        draft.act(ruled, EVERYONE, rules.RULING)
        return draft.seal()
