"""Where armies are sent, and the marches of a turn, all made at the same time."""

from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.base.amounts import ZERO, exact, term
from ledger.core.base.rules import Impossible
from ledger.core.maps import paths
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.campaign import orders
from ledger.rulesets.yak.campaign.fleets import check_passage, ways_for
from ledger.rulesets.yak.campaign.forces import Army, Leg, Task
from ledger.rulesets.yak.campaign.roster import find, roll_logistics, speed_of, store
from ledger.rulesets.yak.campaign.sight import known_banners, scouting
from ledger.rulesets.yak.campaign.theatre import (
    armies,
    at_war,
    enemies,
    place_name,
    strongholds,
    theatre,
    ways,
)

Errand = orders.March | orders.Besiege | orders.Chase | orders.Raid | orders.Engage | orders.Halt


class Arrival(NamedTuple):
    """The earlier compares as the less."""

    day: Fraction
    slowness: int = 0


Arrivals = dict[tuple[str, str], Arrival]  # by kingdom and army, for those that moved


def send(clerk: Clerk, kingdom: Kingdom, order: Errand) -> None:
    army = find(clerk, kingdom, order.army)
    task = _task(clerk, kingdom, army, order)
    text = f"{army.name} is {task.text}." if task else f"{army.name} halts at {army.place}."
    leg = army.leg if task and task.kind != "raid" else None
    store(clerk, kingdom, replace(army, task=task, leg=leg), rules.MARCH, text)


def _task(scope: Scope, kingdom: Kingdom, army: Army, order: Errand) -> Task | None:
    match order:
        case orders.March(place=place) | orders.Besiege(place=place):
            name = place_name(scope, place)
            check_passage(scope, kingdom, army, place, name)
            if isinstance(order, orders.Besiege):
                return Task("besiege", f"to besiege {name}", place)
            if place == army.at:
                raise Impossible(rules.MARCH, f"{army.name} is at {name} already.")
            return Task("march", f"bound for {name}", place)
        case orders.Chase(realm=realm) | orders.Raid(realm=realm):
            name = scope.game.kingdom(realm).name
            if not at_war(scope, kingdom.id, realm):
                raise Impossible(rules.ENGAGE, f"{kingdom.name} is not at war with {name}.")
            if isinstance(order, orders.Raid):
                return Task("raid", f"raiding {name}'s supply lines", realm=realm)
            return Task("chase", f"chasing {name}'s armies", realm=realm)
        case orders.Engage():
            return Task("engage", "offering battle")
    return None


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
        """It makes for where the quarry was last seen. If that is in reach, the faster prevails."""
        clerk, kingdom = self.clerk, column.kingdom
        seen = {banner.at for owner, banner in known_banners(clerk, kingdom) if owner == realm}
        near = paths.routes(column.army.at, ways_for(clerk, kingdom, column.army)) if seen else ()
        if not (route := next((each for each in near if each.places[-1] in seen), None)):
            return
        column.goal = route.places[-1]
        for quarry in self._foes_at(column, column.goal) if route.cost <= self.days else ():
            if quarry.goal != quarry.army.at and self._speed(column) > self._speed(quarry):
                quarry.halted = "it cannot shake off the pursuit"

    def _speed(self, column: _Column) -> int:
        if column.speed is None:
            clerk, kingdom, army = self.clerk, column.kingdom, column.army
            terms = speed_of(clerk, kingdom, army)
            if army.task and army.task.kind == "chase":
                terms += (term("scouts", scouting(clerk, army)),)
            with clerk.because(within=kingdom.keepers):
                column.speed = roll_logistics(clerk, kingdom, army, "speed", rules.SPEED, terms)
        return column.speed

    def _by_speed(self, columns: list[_Column]) -> list[_Column]:
        """Enemies who would meet on the same day race each other."""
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
        store(self.clerk, column.kingdom, army, rules.MARCH, text.strip())


def fall_back(clerk: Clerk, kingdom: Kingdom, army: Army) -> None:
    """The way it came if that is open; else to its own land; else to the nearest place."""
    barred = {foe.at for _, foe in enemies(clerk, kingdom)}
    barred |= {
        at for at, town in strongholds(clerk).items() if at_war(clerk, kingdom.id, town.owner)
    }
    owner = theatre(clerk).owner
    open_ways = [
        (at != army.came_from, owner(clerk, at) != kingdom.id, days, at)
        for at, days in ways_for(clerk, kingdom, army)(army.at)
        if at not in barred
    ]
    if not open_ways:
        text = f"{army.name} has nowhere to fall back to."
        store(clerk, kingdom, army, rules.RETREAT, text)
        return
    at = min(open_ways)[-1]
    army = replace(army, at=at, place=place_name(clerk, at), came_from="")
    store(clerk, kingdom, army, rules.RETREAT, f"{army.name} falls back to {army.place}.")
