"""Where the open step stands, and what the GM should do next."""

from collections.abc import Sequence

from msgspec import Struct

from ledger.access import times
from ledger.access.view import View
from ledger.core.base.audience import GM
from ledger.core.base.names import counted, listed
from ledger.core.events.envelope import Moment
from ledger.core.events.record import Question, Seat
from ledger.core.rulebook.orders import Luck, Pass
from ledger.core.rulebook.questions import expectation
from ledger.core.state.docket import Docket
from ledger.core.state.game import Battle
from ledger.rulings.upgrades import Upgrade, news_of_upgrade
from projections.markup.prose import (
    Bad,
    Bullets,
    Doubtful,
    Good,
    Heading,
    Item,
    Page,
    Paragraph,
    Table,
    section,
)
from projections.posts import upgrades

_TONES = {"missing": Bad, "late": Doubtful, "sent": Good, "passed": Good}


class Seated(Struct):
    id: str
    name: str
    player: str | None
    status: str
    orders: str  # missing, sent, passed, late, or not due
    receipt: str | None
    missed_in_a_row: int
    missed: int


class OpenBattle(Struct):
    id: str
    name: str
    round: int


class Dispute(Struct):
    id: str
    by: str
    event: str
    complaint: str


class Status(Struct):
    name: str
    rules: tuple[str, ...]
    turn: int
    step: int
    closed: bool
    ended: bool
    deadline: str | None
    zone: str | None
    overdue: bool
    checkpoint: str
    kingdoms: list[Seated]
    questions: list[Question]
    battles: list[OpenBattle]
    disputes: list[Dispute]
    upgrade: Upgrade | None
    next: str = ""

    @property
    def missing(self) -> list[str]:
        return [kingdom.id for kingdom in self.kingdoms if kingdom.orders == "missing"]


def status(view: View) -> tuple[Status, Page]:
    campaign, docket, battles = view.campaign, view.campaign.docket, view.open_battles()
    now = Status(
        name=campaign.founded.name,
        rules=campaign.founded.rules,
        turn=campaign.moment.turn,
        step=campaign.moment.step,
        closed=bool(docket.closed),
        ended=campaign.affairs.ending is not None,
        deadline=docket.due or None,
        zone=campaign.zone or None,
        overdue=_is_overdue(docket),
        checkpoint=view.latest_checkpoint,
        kingdoms=_kingdoms(view, battles),
        questions=docket.waiting,
        battles=[OpenBattle(each.id, each.name, each.round) for each in battles],
        disputes=[
            Dispute(id_, each.by, each.event, each.complaint)
            for id_, each in campaign.affairs.disputes.items()
        ],
        upgrade=news_of_upgrade(view),
    )
    now.next = _next(now) if view.viewer == GM else ""
    return now, _page(now)


def _is_overdue(docket: Docket) -> bool:
    return bool(docket.due) and times.now() > docket.due


def _kingdoms(view: View, battles: Sequence[Battle]) -> list[Seated]:
    fighting = {side for battle in battles for side in battle.sides}
    docket, ended = view.campaign.docket, view.campaign.affairs.ending is not None
    return [
        _seated(view, docket, seat, not ended and (docket.moment.step == 1 or id_ in fighting))
        for id_, seat in view.campaign.seats.items()
    ]


def _seated(view: View, docket: Docket, seat: Seat, due: bool) -> Seated:
    posts = docket.latest_posts(seat.id)
    verbs = {line.order.verb for post in posts for line in post.lines}
    if not posts:
        orders = "missing" if due and seat.status == "playing" else "not due"
    elif seat.id in docket.late:
        orders = "late"
    else:
        orders = "passed" if verbs - {Luck.verb} == {Pass.verb} else "sent"
    receipt = view.seal(posts[-1].event.commit).seal if posts else None
    missed = view.campaign.missed.get(seat.id, (0, 0))
    return Seated(seat.id, seat.name, seat.player or None, seat.status, orders, receipt, *missed)


def _page(now: Status) -> Page:
    rows = [
        [each.name, each.player or "", _TONES.get(each.orders, str)(each.orders), _remark(each)]
        for each in now.kingdoms
    ]
    battles = [Item(f"{each.name} ({each.id}), at round {each.round + 1}") for each in now.battles]
    disputes = [Item(f"{d.id}, from {d.by}, on {d.event}: {d.complaint}") for d in now.disputes]
    taking = "taking battle orders" if now.step > 1 else "taking orders"
    state = f"{Moment(now.turn, now.step)}, {'its orders are closed' if now.closed else taking}"
    return [
        Heading(f"{now.name}: {'ended' if now.ended else state}", 1),
        Paragraph(_deadline(now)),
        Table(["Kingdom", "Player", "Orders", ""], rows),
        *questions(now.questions),
        *section("Open battles", Bullets(battles)),
        *section("Open disputes", Bullets(disputes)),
        *(upgrades.news(now.upgrade, Moment(now.turn, now.step)) if now.upgrade else ()),
        Paragraph(f"Latest checkpoint: {now.checkpoint}"),
        Paragraph(f"Next: {now.next}" * bool(now.next)),
    ]


def _remark(kingdom: Seated) -> str:
    if kingdom.status != "playing":
        return kingdom.status.replace("run-by-gm", "run by the GM")
    running = f", the last {kingdom.missed_in_a_row} in a row" * (kingdom.missed_in_a_row > 1)
    return f"has missed {counted(kingdom.missed, 'turn')}{running}" * bool(kingdom.missed)


def _deadline(now: Status) -> str:
    if not now.deadline or now.ended:
        return ""
    when = times.spoken(now.deadline, now.zone or "UTC")
    return Doubtful(f"Orders were due by {when}.") if now.overdue else f"Orders are due by {when}."


def doubts_before_resolving(view: View) -> list[str]:
    """Signs that a resolve would be a slip, such as the same command run once too often."""
    campaign, docket = view.campaign, view.campaign.docket
    if campaign.affairs.ending is not None:
        return []
    kingdoms = _kingdoms(view, view.open_battles())
    late = listed(each.name for each in kingdoms if each.orders == "late")
    missing = listed(each.name for each in kingdoms if each.orders == "missing")
    doubts = [f"Late orders from {late} are not admitted."] if late else []
    if docket.closed:
        return doubts
    if not docket.in_force:
        doubts.append(f"No orders are in for {campaign.moment}.")
    elif missing and docket.due and not _is_overdue(docket):
        when = times.spoken(docket.due, campaign.zone or "UTC")
        doubts.append(f"There are no orders yet from {missing}, and they are not due until {when}.")
    return doubts


def reminder(now: Status) -> Page:
    missing = [
        Item(each.name + f" ({each.player})" * bool(each.player))
        for each in now.kingdoms
        if each.id in now.missing
    ]
    return [
        Heading(f"{now.name}: orders for {Moment(now.turn, now.step)}", 1),
        Paragraph(_deadline(now)),
        Paragraph("Still to come from:" if missing else "No kingdom is known to be missing."),
        Bullets(missing),
    ]


def questions(waiting: Sequence[Question]) -> Page:
    items = []
    for question in waiting:
        items.append(Item(f"{question.id}: {question.text}"))
        items.append(Item(f"Takes {expectation(question)}. Default: {question.default}", 1))
    return section("Questions for the GM", Bullets(items))


def how_to_answer(question: Question) -> str:
    return f'turnledger rule answer {question.id} ANSWER --why "..."'


def _next(now: Status) -> str:
    if now.ended:
        return "turnledger report"
    if now.questions:
        return how_to_answer(now.questions[0])
    if late := [kingdom.id for kingdom in now.kingdoms if kingdom.orders == "late"]:
        return f'turnledger rule admit {late[0]} --why "...", or else turnledger resolve'
    if now.missing and not now.closed:
        names = listed(kingdom.name for kingdom in now.kingdoms if kingdom.id in now.missing)
        return f"turnledger submit {now.missing[0]} FILE, or turnledger resolve without {names}"
    return "turnledger resolve"
