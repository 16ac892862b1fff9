"""Where the open step stands, and what the GM should do next."""

from collections.abc import Sequence

from msgspec import Struct

from ledger.core.audience import GM
from ledger.core.docket import Docket
from ledger.core.names import listed
from ledger.core.orders import Luck, Pass
from ledger.core.questions import expectation
from ledger.core.record import Question
from ledger.view import View
from projections.prose import Bullets, Heading, Item, Page, Paragraph, Table, section


class Seated(Struct):
    id: str
    name: str
    player: str | None
    orders: str  # missing, sent, passed or late
    receipt: str | None


class OpenBattle(Struct):
    id: str
    name: str
    round: int


class Status(Struct):
    name: str
    rules: tuple[str, ...]
    turn: int
    step: int
    closed: bool
    checkpoint: str
    kingdoms: list[Seated]
    questions: list[Question]
    battles: list[OpenBattle]


def status(view: View) -> tuple[Status, Page]:
    campaign, docket = view.campaign, view.campaign.docket
    kingdoms = []
    for seat in campaign.founded.seats:
        posts = docket.latest_posts(seat.id)
        receipt = view.seal(posts[-1].event.commit).seal if posts else None
        kingdoms.append(
            Seated(seat.id, seat.name, seat.player or None, _orders(docket, seat.id), receipt)
        )
    now = Status(
        name=campaign.founded.name,
        rules=campaign.founded.rules,
        turn=campaign.moment.turn,
        step=campaign.moment.step,
        closed=bool(docket.closed),
        checkpoint=view.checkpoint(campaign.last_resolved),
        kingdoms=kingdoms,
        questions=docket.waiting,
        battles=[OpenBattle(each.id, each.name, each.round) for each in view.game().battles],
    )
    battles = [Item(f"{each.name} ({each.id}), at round {each.round + 1}") for each in now.battles]
    state = "its orders are closed" if now.closed else "taking orders"
    return now, [
        Heading(f"{now.name}: {campaign.moment}, {state}", 1),
        Table(
            ["Kingdom", "Player", "Orders"], [[k.name, k.player or "", k.orders] for k in kingdoms]
        ),
        *questions(now.questions),
        *section("Open battles", Bullets(battles)),
        Paragraph(f"Latest checkpoint: {now.checkpoint}"),
        Paragraph(f"Next: {_next(now)}" if view.viewer == GM else ""),
    ]


def questions(waiting: Sequence[Question]) -> Page:
    items = []
    for question in waiting:
        items.append(Item(f"{question.id}: {question.text}"))
        items.append(Item(f"Takes {expectation(question)}. Default: {question.default}", 1))
    return section("Questions for the GM", Bullets(items))


def how_to_answer(question: Question) -> str:
    return f'turnledger rule answer {question.id} ANSWER --why "..."'


def _orders(docket: Docket, kingdom: str) -> str:
    if kingdom in docket.late:
        return "late"
    if kingdom not in docket.in_force:
        return "missing"
    verbs = {line.order.verb for post in docket.in_force[kingdom] for line in post.lines}
    return "passed" if verbs - {Luck.verb} == {Pass.verb} else "sent"


def _next(now: Status) -> str:
    if now.questions:
        return how_to_answer(now.questions[0])
    if late := [kingdom.id for kingdom in now.kingdoms if kingdom.orders == "late"]:
        return f'turnledger rule admit {late[0]} --why "...", or else turnledger resolve'
    missing = [kingdom for kingdom in now.kingdoms if kingdom.orders == "missing"]
    if missing and not now.closed:
        names = listed(kingdom.name for kingdom in missing)
        return f"turnledger submit {missing[0].id} FILE, or turnledger resolve without {names}"
    return "turnledger resolve"
