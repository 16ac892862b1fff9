"""Checking a post: reading it, and trying it out without writing anything."""

from collections import defaultdict
from fractions import Fraction

from msgspec import Struct

from ledger.core import judge, outcomes, record
from ledger.core.audience import EVERYONE, PUBLIC, sees
from ledger.core.campaign import Campaign
from ledger.core.docket import Filed
from ledger.core.errors import Problem
from ledger.core.events import Cite, Event, Pen, facts
from ledger.core.pledges import LUCK_VERB
from ledger.core.reading import read_post
from ledger.core.scope import Scope, check_visible
from ledger.core.threads import Threads
from ledger.draft import random_id, throwaway_dice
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
    now = scope.game.kingdom(seat.id)
    check_visible(now, own.viewer)
    reading = read_post(scope, now, post)
    trial = _Trial(scope, own.campaign, seat.id, reading.lines)

    orders, warnings = [], reading.warnings
    for number, line in enumerate(reading.lines, 1):
        orders.append(Priced(line.number, str(line.order), trial.changes(number)))
        if doubt := trial.doubt(number, line.order):
            warnings.append(Problem(doubt, line.number))
    warnings.sort(key=lambda warning: warning.line or 0)
    then = trial.sender
    tracks = {
        track: (now[track], then[track]) for track in then.tracks if now[track] != then[track]
    }
    return Checked(seat, orders, reading.problems, warnings, tracks)


class _Trial:
    """The turn, judged with one kingdom's orders alone, throwaway dice and default answers."""

    def __init__(
        self, scope: Scope, campaign: Campaign, sender: str, lines: list[record.Line]
    ) -> None:
        filed = [
            Filed(sender, line.order, Cite("the post", EVERYONE), number)
            for number, line in enumerate(lines, 1)
            if line.order.verb != LUCK_VERB
        ]
        pen = Pen(campaign.moment, commit=0, branch=0, new_id=random_id)
        dice = throwaway_dice(campaign)
        clerk = judge.resolve(scope.game, scope.mix, pen, filed, {}, dice, viewer=scope.viewer)
        self.game, self.sender = clerk.game, clerk.game.kingdom(sender)
        threads = Threads(clerk.events)
        awaiting = {cause for _, causes in clerk.unanswered for cause in causes}
        self.effects: dict[int | None, list[Event]] = {}
        self.put_to_the_gm: set[int | None] = set()
        for event, taken in facts(clerk.events, outcomes.OrderTaken):
            self.effects[taken.number] = [e for e in threads.effects(event) if e.kingdom == sender]
            if event.id in awaiting:
                self.put_to_the_gm.add(taken.number)

    def changes(self, number: int) -> dict[str, Fraction]:
        changes: dict[str, Fraction] = defaultdict(Fraction)
        for _, posted in facts(self.effects.get(number, ()), outcomes.Posted):
            changes[posted.track] += posted.amount
        return dict(changes)

    def doubt(self, number: int, order: record.Order) -> str | None:
        if number in self.put_to_the_gm:
            return "the GM will have to decide on this"
        for _, failed in facts(self.effects.get(number, ()), outcomes.OrderFailed):
            # A trial has no other player's orders and, under fog, nobody else's sheet.
            other = self.game.kingdom(order.args.get("realm", self.sender.id))
            if other is self.sender or (other.npc and sees(self.sender.id, other.sheet)):
                return f"this would fail as things stand. {failed.text}"
            return f"this depends on {other.name} as well"
        return None
