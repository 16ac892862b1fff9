"""A kingdoms turn is a stretch of play or a skip of time, and these are its phases."""

from msgspec.structs import replace

from ledger.core.base.audience import EVERYONE, GM
from ledger.core.base.names import listed, title
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import Takes
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.kingdoms import almanac, orders, rules, sight, war
from ledger.rulesets.kingdoms.almanac import Almanac
from ledger.rulesets.kingdoms.holdings import SKIPS, Plan, Span
from ledger.rulesets.kingdoms.passing import Passing

_PLAY_ON = "play-on"


def _hear_votes(clerk: Clerk) -> dict[str, Plan]:
    """By kingdom. A vote is the table's business, so everyone hears it."""
    votes: dict[str, Plan] = {}
    for given in clerk.given(orders.Vote):
        with clerk.carrying_out(given):
            plan = votes[given.kingdom.id] = almanac.skipping(given.deed.skip, given.deed.lifestep)
            text = f"{given.kingdom.name} asks for {plan}."
            clerk.inform(given.kingdom, EVERYONE, rules.SKIP, text)
    return votes


def _choose(clerk: Clerk) -> Plan:
    """The GM's word stands. Without it the players' does, if they are of one mind."""
    votes, planned = _hear_votes(clerk), almanac.plan(clerk)
    if planned.id in clerk.game.world.holdings or not votes:
        return planned
    wishes = list(votes.values())
    players = [kingdom.id for kingdom in clerk.realms if not kingdom.npc]
    trial = clerk.viewer != GM  # it has one post alone, whose downtime should be tried too
    if trial or all(votes.get(player) == wishes[0] for player in players):
        return wishes[0]
    asked = listed(f"{clerk.game.kingdom(id_).name} for {plan}" for id_, plan in votes.items())
    text = f"Not every player asks for the same time to pass: {asked}. Which is it to be?"
    wanted = (skip for skip in SKIPS if any(plan.skip == skip for plan in wishes))
    takes = Takes("choice", _PLAY_ON, (_PLAY_ON, *wanted))
    answer = clerk.ask(clerk.game.kingdom(next(iter(votes))), "time", rules.SKIP, text, takes)
    voted = [plan for plan in wishes if plan.skip == answer]
    return min(voted or [planned], key=lambda plan: plan.lifesteps)


def set_the_clock(clerk: Clerk) -> None:
    world, calendar, plan = clerk.game.world, Almanac(clerk), _choose(clerk)
    if plan.id in world.holdings:
        with clerk.because(world.origin(plan)):
            clerk.remove(world, plan, rules.TURN)
    clock = almanac.clock(clerk)
    start, end = clock.now, calendar.end(clock.now, plan)
    date_ = calendar.stretch(start, end)
    if plan.skip and end > start:
        date_ = f"{title(plan.skip)}, to {calendar.date(end)}"
    span = Span(clerk.turn, start, end, date_, plan.skip, plan.lifesteps)
    rule = rules.SKIP if plan.skip else rules.TURN
    clerk.add(world, span, rule, f"This turn {'is' if plan.skip else 'lasts'} {plan}.", to=EVERYONE)
    if end > start:
        clerk.change(world, replace(clock, now=end), rule)


def let_time_pass(clerk: Clerk) -> None:
    if span := almanac.running(clerk):
        Passing(clerk, span).run()


def close_the_turn(clerk: Clerk) -> None:
    if not (span := almanac.running(clerk)):
        return
    world, clock = clerk.game.world, almanac.clock(clerk)
    if span.skip == "ages":
        text = f"The tech step rises to {clock.tech + 1}."
        clerk.change(world, replace(clock, tech=clock.tech + 1), rules.TECH, text)
    clerk.change(world, replace(span, over=True), rules.TURN)


OPENING = (set_the_clock,)
PHASES = (let_time_pass, war.fight)
CLOSING = (close_the_turn, sight.look_around)


def date(scope: Scope, turn: int) -> str:
    span = scope.game.world.get(Span, Span(turn, 0, 0, "").id)
    return span.date if span else Almanac(scope).date(almanac.clock(scope).now)
