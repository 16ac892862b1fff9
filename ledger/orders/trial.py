"""Trying one kingdom's orders on the open turn, with nothing written."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from ledger.access.draft import throwaway_dice
from ledger.core.base.audience import EVERYONE, sees
from ledger.core.base.errors import Problem, Refused
from ledger.core.base.rules import Impossible
from ledger.core.events import outcomes, record
from ledger.core.events.envelope import Cite, Event, Stamper, facts, visible
from ledger.core.judging import judge
from ledger.core.rulebook.scope import Scope
from ledger.core.state.campaign import Campaign
from ledger.core.state.causes import CauseGraph
from ledger.core.state.docket import Filed
from ledger.core.state.pledges import LUCK_VERB


def likely_failures(scope: Scope, campaign: Campaign, kingdom: str) -> list[Problem]:
    """The lines of a kingdom's last post that would fail as things stand."""
    posts = campaign.docket.latest_posts(kingdom)
    lines = [line for post in posts for line in post.lines]
    if not (posts and (trial := try_out(scope, campaign, kingdom, lines))):
        return []
    last = list(enumerate(lines, 1))[len(lines) - len(posts[-1].lines) :]
    failures = ((trial.failure(number, line.order), line.number) for number, line in last)
    return [Problem(failure, line) for failure, line in failures if failure]


def try_out(
    scope: Scope, campaign: Campaign, sender: str, lines: Sequence[record.Line]
) -> "Trial | None":
    """A trial, unless the turn cannot be judged on what the scope holds."""
    try:
        return Trial(scope, campaign, sender, lines)
    except (Refused, Impossible):
        return None


class Trial:
    """The turn, judged with one kingdom's orders alone, throwaway dice and default answers."""

    def __init__(
        self, scope: Scope, campaign: Campaign, sender: str, lines: Sequence[record.Line]
    ) -> None:
        filed = [
            Filed(sender, line.order, Cite("the post", EVERYONE), number)
            for number, line in enumerate(lines, 1)
            if line.order.verb != LUCK_VERB
        ]
        stamper = Stamper.scrap(campaign.moment)
        dice = throwaway_dice(campaign)
        clerk = judge.resolve(
            scope.game, scope.mix, stamper, filed, {}, dice, viewer=scope.viewer, alone=sender
        )
        self.game, self.sender = clerk.game, clerk.game.kingdom(sender)
        graph = CauseGraph(clerk.events)
        awaiting = {cause for _, causes in clerk.unanswered for cause in causes}
        self.effects: dict[int | None, list[Event]] = {}
        self.put_to_the_gm: set[int | None] = set()
        for event, taken in facts(clerk.events, outcomes.OrderTaken):
            effects = visible(graph.effects(event), sender)
            self.effects[taken.number] = [e for e in effects if e.kingdom == sender]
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
        if self._failed(number) and (other := self._partner(order)):
            return f"this depends on {other} as well"
        if any(facts(self.effects.get(number, ()), outcomes.Rolled)):
            return "this turns on dice, and is priced on one trial throw"
        return self.failure(number, order)

    def failure(self, number: int, order: record.Order) -> str | None:
        unsure = number in self.put_to_the_gm or self._partner(order)
        if unsure or not self._failed(number):
            return None
        return f"this would fail as things stand. {self._failed(number)}"

    def _failed(self, number: int) -> str:
        failures = facts(self.effects.get(number, ()), outcomes.OrderFailed)
        return next((failed.text for _, failed in failures), "")

    def _partner(self, order: record.Order) -> str:
        """The other kingdom that an order needs, if the trial lacks its orders or its sheet."""
        other = self.game.kingdom(order.args.get("realm") or self.sender.id)
        known = other is self.sender or (other.npc and sees(self.sender.id, other.sheet))
        return "" if known else other.name
