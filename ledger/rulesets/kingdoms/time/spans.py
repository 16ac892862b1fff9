"""How long a turn lasts: the GM's word, the players' vote, and the span that comes of them."""

from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.base.audience import EVERYONE, GM
from ledger.core.base.names import listed, title
from ledger.core.base.rules import Impossible
from ledger.core.kit.phases import players
from ledger.core.rulebook.actions import Action, Decree, carry_out_orders
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import Takes
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common import almanac
from ledger.rulesets.kingdoms.common.almanac import A_DAY, A_LIFE, Almanac
from ledger.rulesets.kingdoms.holdings import SKIPS, Plan, Skip, Span
from ledger.rulesets.kingdoms.tables import LONGEST_TURN

_PLAY_ON = "play-on"


class Next(Decree, frozen=True):
    """Say how long the open turn lasts, in phases, days, weeks or months of play."""

    verb = "kingdoms.next"
    patterns = ("next <count> <unit>",)
    example = "next 10 days"

    count: int
    unit: str

    def carry_out(self, clerk: Clerk) -> None:
        calendar = Almanac(clerk)
        unit = {"phases": 1, "days": A_DAY, "weeks": calendar.week, "months": calendar.month}
        phases = self.count * unit[self.unit]
        if phases > LONGEST_TURN * A_DAY:
            raise Impossible(rules.TURN, f"Over {LONGEST_TURN} days call for a `skip` ruling.")
        _announce(clerk, Plan(phases=phases))


class SkipTime(Decree, frozen=True):
    """Make the open turn a skip: none, weeks, months, years or ages."""

    verb = "kingdoms.skip"
    patterns = ("skip <skip> [for <lifestep> lifestep(s)]",)
    example = "skip years"

    skip: Skip
    lifestep: int | None = None

    def carry_out(self, clerk: Clerk) -> None:
        _announce(clerk, _skipping(self.skip, self.lifestep))


def _skipping(skip: Skip, lifesteps: int | None) -> Plan:
    if lifesteps and skip != "ages":
        raise Impossible(rules.SKIP, "Only Ages last a chosen number of lifesteps.")
    match skip:
        case "none" | "weeks" | "months":
            return Plan(skip)
        case "years":
            return Plan(skip, lifesteps=1)
        case "ages":
            return Plan(skip, lifesteps=lifesteps or A_LIFE)


def _announce(clerk: Clerk, plan: Plan) -> None:
    world, text = clerk.game.world, f"The coming turn is to {'be' if plan.skip else 'last'} {plan}."
    if plan.id in world.holdings:
        clerk.change(world, plan, rules.TURN, text)
    else:
        clerk.add(world, plan, rules.TURN, text, to=EVERYONE)


class Ballot(NamedTuple):
    clerk: Clerk
    votes: dict[str, Plan]  # by kingdom


class Vote(Action[Ballot], frozen=True):
    """Ask for this turn to be a skip. It is one if every player asks for the same."""

    verb = "kingdoms.vote"
    patterns = ("vote [for] <skip> [for <lifestep> lifestep(s)]",)
    example = "vote years"

    skip: Skip
    lifestep: int | None = None

    def carry_out(self, ballot: Ballot, kingdom: Kingdom) -> None:
        plan = ballot.votes[kingdom.id] = _skipping(self.skip, self.lifestep)
        # A vote is the table's business, so everyone hears it.
        ballot.clerk.inform(kingdom, EVERYONE, rules.SKIP, f"{kingdom.name} asks for {plan}.")


def _choose(clerk: Clerk) -> Plan:
    """The plan for this turn: the GM's or, without one, the players' if they are of one mind."""
    votes: dict[str, Plan] = {}
    carry_out_orders(clerk, Vote, Ballot(clerk, votes))
    planned = almanac.plan(clerk)
    if planned.id in clerk.game.world.holdings or not votes:
        return planned
    wishes = list(votes.values())
    trial = clerk.viewer != GM  # it has one post alone, whose downtime should be tried too
    if trial or all(votes.get(player.id) == wishes[0] for player in players(clerk)):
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


def close_the_turn(clerk: Clerk) -> None:
    if not (span := almanac.running(clerk)):
        return
    world, clock = clerk.game.world, almanac.clock(clerk)
    if span.skip == "ages":
        text = f"The tech step rises to {clock.tech + 1}."
        clerk.change(world, replace(clock, tech=clock.tech + 1), rules.TECH, text)
    clerk.change(world, replace(span, over=True), rules.TURN)
