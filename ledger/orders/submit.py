"""Recording a post."""

from pathlib import Path
from secrets import token_hex

from msgspec import Struct

from ledger.access import times
from ledger.access.draft import Draft, Sealed, drafting
from ledger.core.base import rules
from ledger.core.base.audience import EVERYONE, PUBLIC, only
from ledger.core.base.errors import Problem, Refused
from ledger.core.events import record
from ledger.core.events.envelope import Moment, facts
from ledger.core.reading.posts import Reading, read_post
from ledger.core.reading.senders import misattributed, reads_better_for
from ledger.core.state.docket import Post
from ledger.core.state.pledges import OpenPart, pledge


class Submitted(Struct, frozen=True):
    kingdom: record.Seat
    moment: Moment
    sealed: Sealed
    orders: list[str]
    replaced: list[str]  # or, for a late post, what it will replace if it is admitted
    warnings: list[Problem]
    late: bool
    draft: Draft  # with the game that the post was read against


def submit(
    path: Path,
    kingdom: str,
    post: str,
    source: str,
    adds: bool = False,
    key: str | None = None,
    *,
    sent: str = "",
    refer: bool = False,
) -> Submitted:
    """Record a post. It replaces the kingdom's earlier orders, unless it `adds` to them.

    `sent` is when its player sent it, as `times.stamp` writes it. By default that is now.
    """
    with drafting(path) as draft:
        seat = draft.campaign.seat(kingdom)
        if repeated := draft.earlier(key, "post", seat.id, post, adds):
            return _submitted(draft, seat, repeated, [], [])
        return file_post(draft, seat, post, source, sent or times.now(), adds, refer)


def file_post(
    draft: Draft, seat: record.Seat, post: str, source: str, sent: str, adds: bool, refer: bool
) -> Submitted:
    """Fill a draft with one post, and seal it."""
    if seat.status == "retired":
        gone = f"{seat.name} has retired, and gives no orders"
        raise Refused(gone, [Problem(gone)], source)
    docket = draft.campaign.docket
    late = docket.is_late(sent)
    earlier = docket.latest_posts(seat.id)
    same = [each.filed[1].post for each in earlier if each.filed] == [post]
    # A late post may be sent again with the time that shows that it was not.
    if same and not adds and (late or seat.id not in docket.late):
        return _submitted(draft, seat, draft.recall(earlier[0].event.commit), [], [])

    reading = _read(draft, seat, post, source, refer, earlier if adds else [])
    replaced = [str(line.order) for each in docket.in_force.get(seat.id, ()) for line in each.lines]
    salt = token_hex(16)
    part = OpenPart.of(reading.lines, draft.campaign.founded.fog)
    by_gm = seat.status == "run-by-gm"
    if by_gm and part.luck:
        reading.warnings.append(Problem("a kingdom that the GM runs gives no luck"))
    notice = record.PostReceived(seat.id, pledge(part.text, salt), adds, late, sent, by_gm)
    received = draft.record(notice, EVERYONE, rules.ORDERS)
    filed = record.PostFiled(seat.id, post, tuple(reading.lines), salt)
    draft.record(filed, only(seat.id), rules.ORDERS, received)
    sealed = draft.seal(listing=(PUBLIC, seat.id))
    return _submitted(draft, seat, sealed, [] if adds else replaced, reading.warnings)


def _read(
    draft: Draft, seat: record.Seat, post: str, source: str, refer: bool, added_to: list[Post]
) -> Reading:
    scope, docket = draft.scope, draft.campaign.docket
    step, earlier = docket.moment.step, (line.order for each in added_to for line in each.lines)
    reading = read_post(scope, scope.game.kingdom(seat.id), post, step, refer, earlier)
    others = [s for s in draft.campaign.seats.values() if s != seat and s.status != "retired"]
    doubt = misattributed(post, Path(source).stem, seat, others, docket)
    if reading.problems:
        doubt = doubt or reads_better_for(scope, post, others, step)
        refusal = f"{seat.name}'s orders were not recorded{f' ({doubt})' * bool(doubt)}:"
        raise Refused(refusal, reading.problems, source)
    if doubt:
        reading.warnings.insert(0, Problem(doubt))
    return reading


def _submitted(
    draft: Draft, seat: record.Seat, sealed: Sealed, replaced: list[str], warnings: list[Problem]
) -> Submitted:
    [(event, received)] = facts(sealed.events, record.PostReceived)
    [(_, filed)] = facts(sealed.events, record.PostFiled)
    orders = [str(line.order) for line in filed.lines]
    return Submitted(seat, event.moment, sealed, orders, replaced, warnings, received.late, draft)
