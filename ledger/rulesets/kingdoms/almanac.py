"""The calendar. Time is counted in phases of a day."""

from ledger.core.base.rules import Impossible
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.holdings import CLOCK, STAGES, Clock, Plan, Season, Skip, Span
from ledger.rulesets.kingdoms.tables import Tables

PHASES = ("Morning", "Afternoon", "Night")
A_DAY = len(PHASES)
SEASONS_A_YEAR = 3
A_LIFE = len(STAGES)  # the lifesteps in which an Infant dies of old age


def is_night(now: int) -> bool:
    return PHASES[now % A_DAY] == "Night"


def skipping(skip: Skip, lifesteps: int | None = None) -> Plan:
    if lifesteps and skip != "ages":
        raise Impossible(rules.SKIP, "Only Ages last a chosen number of lifesteps.")
    return Plan(skip, lifesteps={"years": 1, "ages": lifesteps or A_LIFE}.get(skip, 0))


def clock(scope: Scope) -> Clock:
    return scope.game.world.get(Clock, CLOCK) or scope.game.world.one(Clock)  # the first is quick


def plan(scope: Scope) -> Plan:
    """Of the turn to come."""
    usual = Plan(phases=scope.tables(Tables).options.turn_days * A_DAY)
    return scope.game.world.get(Plan, usual.id) or usual


def running(scope: Scope) -> Span | None:
    """The turn that is being judged, or whose battles are not over."""
    return next((span for span in scope.game.world.all(Span) if not span.over), None)


class Almanac:
    def __init__(self, scope: Scope) -> None:
        days = scope.tables(Tables).calendar
        self.seasons = clock(scope).seasons
        self.week = days.week * A_DAY
        self.month = days.month * A_DAY
        self.season = days.season * A_DAY
        self.midpoint = days.midpoint * A_DAY
        self.year = self.season * SEASONS_A_YEAR
        self.lifestep = days.lifestep_years * self.year

    def season_at(self, now: int) -> Season:
        return self.seasons[now % self.year // self.season]

    def _season_and_year(self, now: int) -> str:
        return f"{self.season_at(now).name}, year {now // self.year + 1}"

    def day(self, now: int) -> str:
        return f"day {now % self.season // A_DAY + 1} of {self._season_and_year(now)}"

    def date(self, now: int) -> str:
        """A morning goes without saying, since most turns begin and end on one."""
        phase = now % A_DAY
        return f"the {PHASES[phase]} of {self.day(now)}" if phase else self.day(now)

    def stretch(self, start: int, end: int) -> str:
        """The season and year are given once if they are the same at both ends."""
        if start == end:
            return self.date(start)
        first, last = self.date(start), self.date(end)
        if start // self.season == end // self.season:
            first = first.removesuffix(f" of {self._season_and_year(start)}")
        return f"{first} to {last}"

    def event(self, now: int) -> str | None:
        season = self.season_at(now)
        return {
            0: f"{season.name} begins ({season.descriptor}). It opens with {season.opening}.",
            self.midpoint: f"The middle of {season.name} is marked by {season.midpoint}.",
        }.get(now % self.season)

    def next_season(self, now: int) -> int:
        return now - now % self.season + self.season

    def next_event(self, now: int) -> int:
        midpoint = now - now % self.season + self.midpoint
        return midpoint if midpoint > now else self.next_season(now)

    def end(self, start: int, plan_: Plan) -> int:
        match plan_.skip:
            case "weeks":
                return self.next_event(start)
            case "months":
                return self.next_season(start)
        return start + plan_.phases + plan_.lifesteps * self.lifestep
