"""How a number, or an event, came to be."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from ledger.access.view import View
from ledger.core.base.amounts import ZERO, Term, exact, signed, working
from ledger.core.base.audience import sees
from ledger.core.base.errors import Refused
from ledger.core.base.hints import Hint, Way
from ledger.core.base.names import slug, title
from ledger.core.base.rules import Rule
from ledger.core.events import outcomes, record
from ledger.core.events.codec import Damaged
from ledger.core.events.envelope import Event, facts
from ledger.core.rulebook.figures import Figure, Finding
from ledger.core.state.affairs import unstruck
from ledger.core.state.causes import CauseGraph
from projections.markup.prose import Bullets, Heading, Item, Page, Paragraph, Table, section
from projections.telling.logs import Entry, Seeds, entry
from projections.telling.sentences import Teller


class Posting(Struct):
    turn: int
    amount: Fraction
    balance: Fraction
    rule: str
    house_rule: bool
    event: str
    text: str
    terms: tuple[Term, ...]


class Account(Struct):
    kingdom: str
    track: str
    value: Fraction
    postings: list[Posting]
    terms: tuple[Term, ...] = ()  # for a number that is worked out and not posted to


def why_track(view: View, name: str, track_name: str, turn: int | None) -> tuple[Account, Page]:
    scope = view.scope(turn)
    kingdom = scope.game.kingdom(name)
    caps = [track.cap for track in scope.sheet(kingdom, view.viewer) if track.cap]
    for figure in (*scope.figures(kingdom), *(cap.of(scope, kingdom) for cap in caps)):
        if slug(figure.name) == slug(track_name):
            heading = Heading(f"{kingdom.name}'s {title(slug(figure.name))}", 1)
            account = Account(kingdom.id, figure.name, figure.value, [], figure.terms)
            return account, [heading, *figures([figure])]

    track, balance, postings = scope.track(track_name), ZERO, []
    if not sees(view.viewer, track.readers(kingdom)):
        raise Refused(f"{kingdom.name}'s {track.name} is hidden from {view.viewer}")
    for event, posted in facts(view.stream(kingdom.stream), outcomes.Posted):
        in_time = turn is None or event.turn <= turn
        if in_time and posted.track == track.id:
            balance += posted.amount
            house = view.now.rule(event.rule).house
            postings.append(
                Posting(
                    event.turn,
                    posted.amount,
                    balance,
                    event.rule,
                    house,
                    event.id,
                    posted.text,
                    posted.terms,
                )
            )
    rows = [
        [
            p.turn,
            signed(p.amount),
            exact(p.balance),
            p.event,
            view.now.rule(p.rule),
            f"{p.text} ({working(p.terms)})",
        ]
        for p in postings
    ]
    when = "" if turn is None else f" at the end of turn {turn}"
    closing = "`turnledger why EVENT` opens any of these." if rows else "Nothing has changed it."
    return Account(kingdom.id, track.id, kingdom[track.id], postings), [
        Heading(f"{kingdom.name}'s {track.name}{when}: {exact(kingdom[track.id])}", 1),
        Table(["Turn", "Change", "Total", "Event", "Rule", "Working"], rows),
        Paragraph(closing),
    ]


def figures(worked: Sequence[Figure | Finding]) -> Page:
    rows = [
        [each.name, exact(each.value), working(each.terms)]
        if isinstance(each, Figure)
        else [each.name, each.value, each.working]
        for each in worked
    ]
    return [Table(["", "Value", "Working"], rows), _rules([figure.rule for figure in worked])]


def _rules(rules: list[Rule]) -> Bullets:
    return Bullets([Item(f"{rule}: {rule.sentence}") for rule in dict.fromkeys(rules)])


class Explanation(Struct):
    event: Entry
    sentence: str  # of its rule
    superseded: bool
    struck: bool
    causes: list[Entry]  # nearest first, down to the record
    effects: list[Entry]


def why_event(view: View, id_: str) -> tuple[Explanation, Page]:
    try:
        event = view.event(id_)
    except Refused as refusal:
        if isinstance(refusal, Damaged):
            raise
        raise Refused(refusal.message, hint=Hint(Way.LIST_EVENTS_OR_NAME_A_TRACK)) from None
    graph, teller = view.around(event), Teller(view.now)

    def line(each: Event) -> str:
        number = graph.post_line(each, view.campaign.founded.fog)
        where = f", line {number} of the post" if number else ""
        return f"{teller.whose(each)}{teller.sentence(each)} ({each.id}, {each.moment}{where})"

    causes, effects = list(graph.ancestry(event)), graph.effects(event)
    superseded = not view.campaign.lineage.stands(event)
    # The record has effects in every history that was judged, and only one of those stands.
    effects = effects if superseded else list(view.campaign.lineage.standing(effects))
    struck = event not in unstruck([event, *view.campaign.affairs_record])
    explanation = Explanation(
        entry(event, teller),
        view.now.rule(event.rule).sentence,
        superseded,
        struck,
        [entry(cause, teller) for cause, _ in causes],
        [entry(effect, teller) for effect in effects],
    )
    rules = [view.now.rule(each.rule) for each in (event, *(cause for cause, _ in causes))]
    notes = [f"Seen by {teller.readers(event.audience)}."]
    if superseded:
        notes.append("Superseded by a correction.")
    if struck:
        notes.append("Since struck, so it counts for nothing.")
    return explanation, [
        Paragraph(line(event)),
        Paragraph(" ".join(notes)),
        *_details(event, graph),
        *section("Because", Bullets([Item(line(cause), depth) for cause, depth in causes])),
        *section("It led to", Bullets([Item(line(effect)) for effect in effects])),
        *section("Rules", _rules(rules)),
    ]


def _details(event: Event, graph: CauseGraph) -> Page:
    match fact := event.fact:
        case outcomes.Posted():
            return [Table(["Term", "Amount"], [[t.label, signed(t.amount)] for t in fact.terms])]
        case outcomes.Exchanged():
            rows = [[b.kingdom, exact(b.strength), working(b.terms)] for b in fact.blows]
            return [Table(["Side", "Strength", "Working"], rows)]
        case outcomes.Rolled(source="seeded"):
            roll = Seeds(graph.by_id.values()).entry(event, fact)
            proof = {
                "Address": roll.address,
                "Luck": roll.luck.replace("\n", "\\n") or "none",
                "Commitment": roll.commitment,
                "Seed": roll.seed or "not revealed here",
            }
            return [Table(["", ""], list(proof.items()))]
        case record.PostFiled():
            return section("The post as sent", Paragraph(fact.post))
        case _:
            return []
