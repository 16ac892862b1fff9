"""Where the open step stands, as a page and as a reminder to post."""

from collections.abc import Sequence

from ledger.access import times
from ledger.core.base.names import counted
from ledger.core.events.envelope import Moment
from ledger.core.events.record import Question
from ledger.core.rulebook.questions import expectation
from ledger.turns.status import Seated, Status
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


def status_page(now: Status) -> Page:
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
    ]


def _remark(kingdom: Seated) -> str:
    if kingdom.status != "playing":
        return kingdom.status.replace("run-by-gm", "run by the GM")
    if not kingdom.missed:
        return ""
    missed, in_a_row = f"has missed {counted(kingdom.missed, 'turn')}", kingdom.missed_in_a_row
    return f"{missed}, the last {in_a_row} in a row" if in_a_row > 1 else missed


def _deadline(now: Status) -> str:
    if not now.deadline or now.ended:
        return ""
    when = times.spoken(now.deadline, now.zone or "UTC")
    return Doubtful(f"Orders were due by {when}.") if now.overdue else f"Orders are due by {when}."


def reminder(now: Status) -> Page:
    missing = [
        Item(f"{each.name} ({each.player})" if each.player else each.name)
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
