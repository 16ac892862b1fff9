"""Checking a post: reading it, and trying it out without writing anything."""

from fractions import Fraction
from secrets import token_hex

from msgspec import Struct

from ledger.core import judge, outcomes, record
from ledger.core.audience import EVERYONE, PUBLIC
from ledger.core.campaign import Campaign
from ledger.core.dice import Dice
from ledger.core.docket import Filed
from ledger.core.errors import Problem
from ledger.core.events import Cite, Pen
from ledger.core.pledges import LUCK_VERB
from ledger.core.reading import read_post
from ledger.core.scope import Scope, check_visible
from ledger.draft import random_id
from ledger.view import View


class Priced(Struct, frozen=True):
    line: int
    order: str
    changes: dict[str, Fraction]


class Checked(Struct, frozen=True):
    kingdom: record.Seat
    orders: list[Priced]
    problems: list[Problem]
    warnings: list[Problem]
    tracks: dict[str, tuple[Fraction, Fraction]]  # those that would move: now, and after the turn


def check(view: View, kingdom: str, post: str) -> Checked:
    """Read a post and try it out, knowing only what its sender knows."""
    seat = view.campaign.seat(kingdom)
    own = view if view.viewer == PUBLIC else view.narrowed(seat.id)
    scope = own.scope()
    sender = scope.game.kingdom(seat.id)
    check_visible(sender, own.viewer)
    reading = read_post(scope, sender, post)
    priced, warnings, tracks = _try_out(scope, own.campaign, seat, reading.lines)
    warnings = sorted(reading.warnings + warnings, key=lambda warning: warning.line or 0)
    return Checked(seat, priced, reading.problems, warnings, tracks)


def _try_out(
    scope: Scope, campaign: Campaign, seat: record.Seat, lines: list[record.Line]
) -> tuple[list[Priced], list[Problem], dict[str, tuple[Fraction, Fraction]]]:
    """Judge the turn with these orders alone, throwaway dice and every default answer."""
    by_source = {f"line-{line.number}": line for line in lines}
    filed = [
        Filed(seat.id, line.order, Cite(source, EVERYONE), line.number)
        for source, line in by_source.items()
        if line.order.verb != LUCK_VERB
    ]
    dice = Dice({viewer: token_hex(32) for viewer in campaign.viewers}, campaign.moment.address)
    pen = Pen(campaign.moment, 0, 0, random_id)
    clerk = judge.resolve(scope.game, scope.mix, pen, filed, {}, dice)

    changes: dict[int, dict[str, Fraction]] = {line.number: {} for line in lines}
    warnings: list[Problem] = []
    awaiting = {cause for _, causes in clerk.unanswered for cause in causes}
    by_id = {event.id: event for event in clerk.events}
    for cause in clerk.events:
        # An annotation names the cause of an event that was too public to cite it.
        event = by_id[cause.fact.event] if isinstance(cause.fact, outcomes.Annotated) else cause
        line = next((by_source[id_] for id_ in cause.causes if id_ in by_source), None)
        if line is None or event.kingdom != seat.id:
            continue
        match event.fact:
            case outcomes.OrderTaken() if event.id in awaiting:
                warnings.append(Problem("the GM will have to decide on this", line.number))
            case outcomes.OrderTaken():
                by_source[event.id] = line
            case outcomes.OrderFailed(text=text):
                warnings.append(Problem(f"this would fail as things stand. {text}", line.number))
            case outcomes.Posted(track=track, amount=amount):
                changes[line.number][track] = changes[line.number].get(track, 0) + amount
    now, then = scope.game.kingdom(seat.id), clerk.game.kingdom(seat.id)
    return (
        [Priced(line.number, str(line.order), changes[line.number]) for line in lines],
        warnings,
        {track: (now[track], then[track]) for track in then.tracks if now[track] != then[track]},
    )
