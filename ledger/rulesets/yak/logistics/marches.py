"""The marches of a turn, all made at the same time, and a race that the GM calls for."""

from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.base.amounts import ZERO, exact, term
from ledger.core.maps import paths
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.armies.banners import known_banners
from ledger.rulesets.yak.armies.rosters import check_no_battle, find_army, put_army
from ledger.rulesets.yak.holdings import Army, Leg
from ledger.rulesets.yak.logistics.fleets import ways_for
from ledger.rulesets.yak.logistics.rolls import roll_logistics, speed_of
from ledger.rulesets.yak.logistics.scouting import scout_bonus
from ledger.rulesets.yak.order_kinds import KingdomDecree
from ledger.rulesets.yak.realm.theatre import armies, at_war, place_name, strongholds, theatre, ways


class Arrival(NamedTuple):
    """The time at which an army reached a place. The earlier compares as the less."""

    day: Fraction
    slowness: int = 0


Arrivals = dict[tuple[str, str], Arrival]  # by kingdom and army, for those that moved


class _Column(Struct):
    kingdom: Kingdom
    army: Army
    goal: str
    arrival: Arrival | None = None
    day: Fraction = ZERO  # on which it set out on its leg
    speed: int | None = None
    halted: str = ""  # why

    @property
    def onward(self) -> str:
        return self.army.leg.to if self.army.leg else self.army.at

    @property
    def due(self) -> Fraction:
        return self.day + (self.army.leg.days if self.army.leg else ZERO)


class Marches:
    def __init__(self, clerk: Clerk) -> None:
        self.clerk = clerk
        self.days = theatre(clerk).days(clerk)
        self.towns = strongholds(clerk)
        self.columns = [
            _Column(kingdom, army, (army.task and army.task.place) or army.at)
            for kingdom, army in armies(clerk)
        ]

    def run(self) -> Arrivals:
        for column in self.columns:
            if column.army.task and column.army.task.kind == "chase":
                self._give_chase(column, column.army.task.realm)
        for column in self.columns:
            town = self.towns.get(column.army.at)
            if town and town.owner == column.kingdom.id and self._foes_at(column, town.at):
                column.halted = "the enemy is at the gates"
            self._set_out(column)
        while moving := [c for c in self.columns if c.army.leg and c.due <= self.days]:
            day = min(column.due for column in moving)
            for column in self._by_speed([column for column in moving if column.due == day]):
                if column.army.leg:
                    self._arrive(column, column.army.leg.to)
        for column in self.columns:
            with self.clerk.because(column.kingdom.origin(column.army, "task")):
                self._camp(column)
        return {(c.kingdom.id, c.army.id): c.arrival for c in self.columns if c.arrival}

    def _foes_at(self, column: _Column, place: str) -> list[_Column]:
        here = (other for other in self.columns if other.army.at == place and other.army.stacks)
        return [other for other in here if at_war(self.clerk, column.kingdom.id, other.kingdom.id)]

    def _give_chase(self, column: _Column, realm: str) -> None:
        """Make for where the quarry was last seen. If that is in reach, the faster prevails."""
        clerk, kingdom = self.clerk, column.kingdom
        seen = {banner.at for owner, banner in known_banners(clerk, kingdom) if owner == realm}
        near = paths.routes(column.army.at, ways_for(clerk, kingdom, column.army)) if seen else ()
        if not (route := next((each for each in near if each.end in seen), None)):
            return
        column.goal = route.end
        for quarry in self._foes_at(column, column.goal) if route.cost <= self.days else ():
            if quarry.goal != quarry.army.at and self._speed(column) > self._speed(quarry):
                quarry.halted = "it cannot shake off the pursuit"

    def _speed(self, column: _Column) -> int:
        if column.speed is None:
            clerk, kingdom, army = self.clerk, column.kingdom, column.army
            terms = speed_of(clerk, kingdom, army)
            if army.task and army.task.kind == "chase":
                terms += (term("scouts", scout_bonus(clerk, army)),)
            with clerk.because(within=kingdom.keepers):
                column.speed = roll_logistics(clerk, kingdom, army, "speed", rules.SPEED, terms)
        return column.speed

    def _by_speed(self, columns: list[_Column]) -> list[_Column]:
        """The columns, fastest first. Enemies who would meet on the same day roll for it."""
        for column in columns:
            rivals = (o for o in columns if at_war(self.clerk, column.kingdom.id, o.kingdom.id))
            if any({column.army.at, column.onward} & {o.army.at, o.onward} for o in rivals):
                self._speed(column)
        # On a tie, one that is getting away goes before one that would fall on it.
        return sorted(columns, key=lambda c: (-(c.speed or 0), bool(self._foes_at(c, c.onward))))

    def _set_out(self, column: _Column) -> None:
        clerk, kingdom, army = self.clerk, column.kingdom, column.army
        leg = None
        if army.at != column.goal and not column.halted:
            if route := paths.route(army.at, column.goal, ways_for(clerk, kingdom, army)):
                onward = route.places[1]
                under_way = army.leg and army.leg.to == onward
                leg = army.leg if under_way else Leg(onward, self._days_to(column, onward))
            else:
                column.halted = "the way is barred"
        column.army = replace(army, leg=leg)

    def _days_to(self, column: _Column, onward: str) -> Fraction:
        clerk, kingdom, army = self.clerk, column.kingdom, column.army
        if journey := theatre(clerk).journey:
            with clerk.because(within=kingdom.keepers):
                return journey(clerk, kingdom, army.at, onward, army.id)
        return min(days for to, days in ways(clerk, kingdom, army.at) if to == onward)

    def _arrive(self, column: _Column, place: str) -> None:
        army, column.day = column.army, column.due
        column.arrival = Arrival(column.day, -(column.speed or 0))
        name = place_name(self.clerk, place)
        column.army = replace(army, at=place, place=name, came_from=army.at, leg=None)
        town, foes = self.towns.get(place), self._foes_at(column, place)
        if town and at_war(self.clerk, column.kingdom.id, town.owner):
            column.halted = "the place is held against it"
        for each in (column, *foes) if foes and army.stacks else ():
            each.halted, each.army = "it meets the enemy", replace(each.army, leg=None)
        self._set_out(column)

    def _camp(self, column: _Column) -> None:
        army, text = column.army, ""
        if column.arrival:
            text = f"{army.name} reaches {army.place} on day {exact(column.arrival.day)}."
        if army.leg:
            onward, left = place_name(self.clerk, army.leg.to), column.due - self.days
            army = replace(army, leg=Leg(army.leg.to, left))
            text += f" {'It' if text else army.name} is {exact(left)} days short of {onward}."
        elif column.halted and army.at != column.goal:
            text += f" {'It' if text else army.name} goes no further: {column.halted}."
        elif army.task and army.task.kind == "march":
            army = replace(army, task=None)
        put_army(self.clerk, column.kingdom, army, rules.MARCH, text.strip())


class Race(KingdomDecree, frozen=True):
    """Roll an army's speed against a deadline. If a place is named, success takes it there."""

    verb = "yak.race"
    patterns = ("race <realm> <yak:army> against <count> [to <yak:place>]",)
    example = "race Brim Red Host against 4"

    army: str
    count: int
    place: str | None = None

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        army = find_army(clerk, kingdom, self.army)
        check_no_battle(clerk, self.place or army.at)
        terms = speed_of(clerk, kingdom, army)
        in_time = roll_logistics(clerk, kingdom, army, "speed", rules.SPEED, terms) >= self.count
        if in_time and (at := self.place):
            army = replace(army, at=at, place=place_name(clerk, at), task=None, leg=None)
        text = f"{army.name} is {'in time' if in_time else 'too late'}."
        put_army(clerk, kingdom, army, rules.SPEED, text)
