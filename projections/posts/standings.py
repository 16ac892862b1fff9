"""How the kingdoms of a campaign have fared, from its set-up until now."""

from collections import Counter, defaultdict
from fractions import Fraction

from msgspec import Struct

from ledger.access.view import View
from ledger.core.base.amounts import exact
from ledger.core.base.audience import GM
from ledger.core.base.names import counted
from ledger.core.events import outcomes
from projections.markup.prose import Bad, Bullets, Heading, Item, Page, Paragraph, Table, section

_COMMONEST = 5


class Standing(Struct):
    name: str = ""
    first: dict[str, Fraction] = {}
    tracks: dict[str, Fraction] = {}
    orders: int = 0
    failed: int = 0
    battles: int = 0
    won: int = 0


class Standings(Struct):
    turns: int
    checkpoint: str
    kingdoms: dict[str, Standing]
    failures: dict[str, int]  # by rule
    questions: int
    corrections: int
    broken: list[str]  # invariants


def standings(view: View) -> tuple[Standings, Page]:
    campaign, now, first = view.campaign, view.now, view.scope(0).game
    fared: dict[str, Standing] = defaultdict(Standing)
    failures: Counter[str] = Counter()
    questions = 0
    for event in view.outcomes():
        match event.fact:
            case outcomes.OrderTaken():
                fared[event.kingdom or ""].orders += 1
            case outcomes.OrderFailed():
                fared[event.kingdom or ""].failed += 1
                failures[event.rule] += 1
            case outcomes.QuestionSettled():
                questions += 1
            case outcomes.BattleOpened(sides=sides):
                for side in sides:
                    fared[side].battles += 1
            case outcomes.BattleEnded(winner=str(winner)):
                fared[winner].won += 1
            case _:
                pass
    for seat in campaign.founded.seats:
        kingdom, own = now.game.kingdom(seat.id), fared[seat.id]
        own.name, shown = kingdom.name, [track.id for track in now.sheet(kingdom, GM)]
        own.first = {track: first.kingdom(kingdom.id)[track] for track in shown}
        own.tracks = {track: kingdom[track] for track in shown}
    found = Standings(
        turns=campaign.moment.turn - campaign.founded.first_turn,
        checkpoint=view.latest_checkpoint,
        kingdoms={seat.id: fared[seat.id] for seat in campaign.founded.seats},
        failures=dict(failures.most_common()),
        questions=questions,
        corrections=len(campaign.rewrites),
        broken=list(now.broken_invariants()),
    )
    return found, _page(found, view)


def _page(found: Standings, view: View) -> Page:
    fared, tracks = found.kingdoms.values(), view.now.tracks
    moved = [t for t in tracks if any(k.first.get(t) != k.tracks.get(t) for k in fared)]
    spread = []
    for track in moved:
        ranked = sorted(fared, key=lambda kingdom: kingdom.tracks.get(track, Fraction()))
        low, middle, high = (ranked[at] for at in (0, len(ranked) // 2, -1))
        start = sorted(kingdom.first.get(track, Fraction()) for kingdom in fared)[len(ranked) // 2]
        ends = (exact(kingdom.tracks.get(track, Fraction())) for kingdom in (low, middle, high))
        spread.append([tracks[track].name, exact(start), *ends, high.name])
    leading = moved[:4]
    rows = [
        [
            each.name,
            *(exact(each.tracks.get(track, Fraction())) for track in leading),
            each.orders,
            each.failed,
            f"{each.won} of {each.battles}",
        ]
        for each in fared
    ]
    failures = [
        [times, view.now.rule(id_), view.now.rule(id_).sentence]
        for id_, times in found.failures.items()
    ]
    asked, mended = counted(found.questions, "question"), counted(found.corrections, "correction")
    return [
        Heading(f"{view.campaign.founded.name}, after {counted(found.turns, 'turn')}", 1),
        Table(
            ["Kingdom", *(tracks[t].name for t in leading), "Orders", "Failed", "Battles won"], rows
        ),
        *section(
            "Every number that moved",
            Table(["Track", "Median at first", "Least", "Median", "Most", "Held by"], spread),
        ),
        *section("Why orders failed", Table(["Times", "Rule", ""], failures[:_COMMONEST])),
        *section("Broken invariants", Bullets([Item(Bad(line)) for line in found.broken])),
        Paragraph(f"The GM answered {asked} and made {mended}."),
    ]
