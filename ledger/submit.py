"""Recording a post."""

from pathlib import Path
from secrets import token_hex

from msgspec import Struct

from ledger.core import record, rules
from ledger.core.audience import EVERYONE, PUBLIC, only
from ledger.core.errors import Problem, Refused
from ledger.core.events import facts
from ledger.core.pledges import OpenPart, pledge
from ledger.core.reading import read_post
from ledger.draft import Sealed, drafting


class Submitted(Struct, frozen=True):
    kingdom: record.Seat
    turn: int
    sealed: Sealed
    orders: list[str]
    replaced: list[str]
    warnings: list[Problem]
    late: bool


def submit(
    path: Path, kingdom: str, post: str, source: str, adds: bool = False, key: str | None = None
) -> Submitted:
    """Record a post. It replaces the kingdom's earlier orders, unless it `adds` to them."""
    with drafting(path) as draft:
        campaign, docket = draft.campaign, draft.campaign.docket
        seat = campaign.seat(kingdom)
        earlier = docket.latest_posts(seat.id)
        texts = [each.filed[1].post for each in earlier if each.filed]
        repeated = draft.earlier(key, "post", seat.id, post, adds)
        if not repeated and not adds and texts == [post]:
            repeated = draft.recall(earlier[0].event.commit)
        if repeated:
            return _submitted(seat, repeated, [], [])

        reading = read_post(draft.scope, draft.scope.game.kingdom(seat.id), post)
        if reading.problems:
            raise Refused(f"{seat.name}'s orders were not recorded:", reading.problems, source)
        salt = token_hex(16)
        part = OpenPart.of(reading.lines, campaign.founded.fog)
        notice = record.PostReceived(seat.id, pledge(part.text, salt), adds, bool(docket.closed))
        received = draft.record(notice, EVERYONE, rules.ORDERS)
        filed = record.PostFiled(seat.id, post, tuple(reading.lines), salt)
        draft.record(filed, only(seat.id), rules.ORDERS, received)
        sealed = draft.seal(listing=(PUBLIC, seat.id))
    replaced = [str(line.order) for each in earlier for line in each.lines]
    return _submitted(seat, sealed, [] if adds else replaced, reading.warnings)


def _submitted(
    seat: record.Seat, sealed: Sealed, replaced: list[str], warnings: list[Problem]
) -> Submitted:
    [(event, received)] = facts(sealed.events, record.PostReceived)
    [(_, filed)] = facts(sealed.events, record.PostFiled)
    orders = [str(line.order) for line in filed.lines]
    return Submitted(seat, event.turn, sealed, orders, replaced, warnings, received.late)
