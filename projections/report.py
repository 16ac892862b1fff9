"""The post that tells a turn."""

from collections.abc import Sequence

from msgspec import Struct

from ledger.core import record
from ledger.core.audience import GM, PUBLIC, sees
from ledger.core.docket import Docket
from ledger.core.events import CAMPAIGN, Event, Moment, facts, visible
from ledger.core.scope import Scope
from ledger.view import View
from projections.prose import Bullets, Heading, Item, Page, Paragraph, Table, section
from projections.sheet import sheet_of, summary
from projections.story import Story
from projections.telling import Teller


class Report(Struct):
    turn: int
    checkpoint: str
    page: Page


def report(view: View, turn: int | None = None) -> Report:
    campaign = view.campaign
    turn = campaign.last_resolved.moment.turn if turn is None else turn
    steps = campaign.steps_of(turn)
    events = [event for step in steps for event in view.events_of(step)]
    before = Scope(view.game(Moment(turn)), view.mix)
    after = Scope(before.game.after(e for e in events if e.stream != CAMPAIGN), view.mix)
    teller, last = Teller(after), steps[-1]
    docket = Docket(
        last.moment, (e for e in events if e.stream == CAMPAIGN and e.step == last.moment.step)
    )
    checkpoint = view.checkpoint(last)
    page: Page = [
        Heading(f"{campaign.founded.name}: {turn_title(after, turn)}", 1),
        Paragraph(_warning(view, teller)),
        Paragraph(campaign.founded.about if turn == 0 else ""),
        *happenings(events, before, after, view.viewer),
        *_own_orders(view, docket),
        *_proof(view, docket, checkpoint, teller),
        *_next_commitments(view, last.resolved or 0, teller),
    ]
    return Report(turn, checkpoint, page)


def turn_title(scope: Scope, turn: int) -> str:
    date = scope.date(turn)
    return f"turn {turn}" + f", {date}" * bool(date) if turn else "the set-up"


def happenings(events: Sequence[Event], before: Scope, after: Scope, viewer: str) -> Page:
    story = Story(events, Teller(after, before.game))
    page = [*story.rulings(), *story.world(), *story.battles()]
    earlier = {kingdom.id: kingdom for kingdom in before.game.kingdoms}
    for kingdom in sorted(after.game.kingdoms, key=lambda kingdom: kingdom.npc):
        # At the set-up the sheet says it all; later, an NPC is news only if something befell it.
        news = story.kingdom(kingdom.id) if earlier else Bullets([])
        if sees(viewer, kingdom.sheet) and (news.items or not (kingdom.npc and earlier)):
            sheet = summary(sheet_of(after, kingdom, viewer), earlier.get(kingdom.id))
            page += section(kingdom.name + " (NPC)" * kingdom.npc, news, *sheet)
    return page


def _warning(view: View, teller: Teller) -> str:
    if view.viewer == PUBLIC:
        return ""
    return "For the GM only." if view.viewer == GM else f"For {teller.name(view.viewer)} only."


def _own_orders(view: View, docket: Docket) -> Page:
    posts = docket.in_force.get(view.viewer, ())
    items = [Item(str(line.order)) for post in posts for line in post.lines]
    return section("Your orders, as recorded", Bullets(items))


def _proof(view: View, docket: Docket, checkpoint: str, teller: Teller) -> Page:
    closed = docket.closed or record.OrdersClosed({}, {})
    rows = [
        [seat.name, closed.luck.get(id_, "none"), closed.receipts.get(id_, "no orders in time")]
        for id_, seat in view.campaign.seats.items()
    ]
    late = [f"Late orders from {teller.name(id_)} were not admitted." for id_ in docket.late]
    for id_, (*_, post) in docket.in_force.items():
        if post.received.late:
            receipt = view.seal(post.event.commit).seal
            late.append(f"Late orders from {teller.name(id_)} count, less any luck: {receipt}")
    seeds = [[teller.name(owner), seed] for owner, seed in docket.revealed.items()]
    fixed = (
        "The dice of this campaign were fixed from a text at its founding, so they can be foreseen."
    )
    return section(
        "For the record",
        Paragraph(f"Checkpoint: {checkpoint}"),
        Table(["Kingdom", "Luck", "Receipt"], rows if docket.closed else []),
        Paragraph("\n".join(late)),
        Table(["Dice of", "Seed, now revealed"], seeds),
        Paragraph(fixed * view.campaign.founded.repeatable_dice),
    )


def _next_commitments(view: View, commit: int, teller: Teller) -> Page:
    events = visible(view.commit(commit).events, view.viewer)
    return [
        Table(
            ["Dice of", f"Commitment for {event.moment}"],
            [[teller.name(owner), hash_] for owner, hash_ in opened.commitments.items()],
        )
        for event, opened in facts(events, record.StepOpened)
    ]
