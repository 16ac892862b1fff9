"""A kingdoms turn is a stretch of play or a skip of time, and these are its phases."""

from ledger.core.rulebook.scope import Scope
from ledger.rulesets.kingdoms.common.almanac import Almanac, clock
from ledger.rulesets.kingdoms.holdings import Span
from ledger.rulesets.kingdoms.time import spans, timeline
from ledger.rulesets.kingdoms.war import war_roll
from ledger.rulesets.kingdoms.world import sight

OPENING = (spans.set_the_clock,)  # the votes for a skip are counted here
PHASES = (
    timeline.let_time_pass,  # the orders run here, each when its moment comes
    war_roll.fight,
)
CLOSING = (spans.close_the_turn, sight.look_around)


def date(scope: Scope, turn: int) -> str:
    span = scope.game.world.get(Span, Span(turn, 0, 0, "").id)
    return span.date if span else Almanac(scope).date(clock(scope).now)
