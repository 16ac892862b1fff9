"""The calendar. Time is counted in phases of a day."""

from ledger.core.rulebook.scope import Scope
from ledger.rulesets.kingdoms.holdings import CLOCK, STAGES, Clock, Plan, Season, Span
from ledger.rulesets.kingdoms.tables import Tables

PHASES = ("Morning", "Afternoon", "Night")
A_DAY = len(PHASES)
SEASONS_A_YEAR = 3
A_LIFE = len(STAGES)  # the lifesteps in which an Infant dies of old age


def is_night(now: int) -> bool:
    return PHASES[now % A_DAY] == "Night"


def clock(scope: Scope) -> Clock:
    return scope.game.world.get(Clock, CLOCK) or scope.game.world.one(Clock)  # the first is quick


def plan(scope: Scope) -> Plan:
    """The plan for the turn to come: what the GM has decreed, or else the usual days."""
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
        """A moment in words. A morning goes without saying, since most turns begin on one."""
        phase = now % A_DAY
        return f"the {PHASES[phase]} of {self.day(now)}" if phase else self.day(now)

    def stretch(self, start: int, end: int) -> str:
        """Two dates in words, with the season and year once if they are the same in both."""
        if start == end:
            return self.date(start)
        first, last = self.date(start), self.date(end)
        if start // self.season == end // self.season:
            first = first.removesuffix(f" of {self._season_and_year(start)}")
        return f"{first} to {last}"

    def event(self, now: int) -> str | None:
        season = self.season_at(now)
        into_the_season = now % self.season
        if into_the_season == 0:
            return f"{season.name} begins ({season.descriptor}). It opens with {season.opening}."
        if into_the_season == self.midpoint:
            return f"The middle of {season.name} is marked by {season.midpoint}."
        return None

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
            case None | "none" | "years" | "ages":
                return start + plan_.phases + plan_.lifesteps * self.lifestep
