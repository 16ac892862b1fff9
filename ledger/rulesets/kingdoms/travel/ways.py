"""The fastest way from one location to another, and the inventions that make it faster."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.base.expressions import Expression
from ledger.core.base.names import title
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.actions import Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common import almanac
from ledger.rulesets.kingdoms.holdings import Lane, Location, Region
from ledger.rulesets.kingdoms.tables import Tables
from ledger.rulesets.kingdoms.world import atlas


class Way(NamedTuple):
    rule: Rule
    manner: str
    dice: str
    saving: int = 0
    unit: int = 1  # days for each point rolled
    by_boat: bool = False

    @property
    def usual_days(self) -> Fraction:
        return _usual_days(self.dice, self.saving, self.unit)


@cache
def _usual_days(dice: str, saving: int, unit: int) -> Fraction:
    return max(Fraction(1), Expression(dice).mean() - saving) * unit


class Ways:
    """The world's ways, read once, since a battle system's route finding asks about every pair.

    Sea lanes are for its armies. Anyone else sails, a location at a time.
    """

    def __init__(self, scope: Scope, sea_lanes: bool = False) -> None:
        world, self.tables = scope.game.world, scope.tables(Tables)
        self.invented = almanac.clock(scope).invented
        self.regions = {each.id: each for each in world.all(Region)}
        self.towns = {at for at, (_, estate) in atlas.estates(scope).items() if estate.name}
        self.lanes = [lane for lane in world.all(Lane) if sea_lanes or not lane.by_water]

    def best(
        self, start: Location, end: Location, mounted: bool = False, by_land: bool = False
    ) -> Way | None:
        ways = (way for way in self._all(start, end, mounted) if not (by_land and way.by_boat))
        return min(ways, key=lambda way: way.usual_days, default=None)

    def _all(self, start: Location, end: Location, mounted: bool) -> Iterator[Way]:
        """Every way between two locations. The surest come first, for they win a tie."""
        days, here, there = self.tables.travel, self.regions[start.region], self.regions[end.region]
        towns = start.id in self.towns and end.id in self.towns
        boats = "boats" in self.invented and here.water and there.water
        if start.passage_to == end.id:
            yield Way(rules.PASSAGE, "by the hidden passage", days.passage)
        if here is there:
            if towns and "roads" in self.invented:
                yield Way(rules.ROAD, "by road", days.road)
            if boats:
                yield Way(rules.LOCAL_BOAT, "by boat", days.local_boat, by_boat=True)
            if mounted:
                yield Way(rules.MOUNTED, "in the saddle", days.local, days.mount_saves)
            yield Way(rules.ON_FOOT, "on foot", days.local)
        elif end.hard_to_reach:
            return
        elif here.continent == there.continent:
            if towns and "trains" in self.invented:
                yield Way(rules.TRAIN, "by train", days.train)
            if towns and boats:
                yield Way(rules.REGIONAL_BOAT, "by boat", days.regional_boat, by_boat=True)
            yield Way(rules.REGIONAL, "over land", days.regional)
        else:
            for lane in self.lanes:
                if set(lane.ends) == {start.region, end.region}:
                    yield self._along(lane)

    def _along(self, lane: Lane) -> Way:
        manner = "by sea" if lane.by_water else "over the mountains"
        dice, month = self.tables.travel.continental_months, self.tables.calendar.month
        return Way(rules.CONTINENTAL, manner, dice, unit=month, by_boat=lane.by_water)


class Invent(Decree, frozen=True):
    """Give the world roads, boats or trains."""

    verb = "kingdoms.invent"
    patterns = ("invent <invention>",)
    example = "invent roads"

    invention: str

    def carry_out(self, clerk: Clerk) -> None:
        clock = almanac.clock(clerk)
        if self.invention in clock.invented:
            raise Impossible(rules.INVENTION, f"The world has {self.invention} already.")
        clock = replace(clock, invented=(*clock.invented, self.invention))
        text = f"{title(self.invention)} are invented."
        clerk.change(clerk.game.world, clock, rules.INVENTION, text)
