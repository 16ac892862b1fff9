"""Moving across the map, and what a stack meets on the way."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.amounts import ZERO
from ledger.core.base.names import slug
from ledger.core.base.rules import RULING, Impossible
from ledger.core.kit.sightings import sightings
from ledger.core.kit.wars import begin_war
from ledger.core.maps import hexes, paths
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.cities import sites
from ledger.rulesets.erf.holdings.atlas import others, site_at, stack
from ledger.rulesets.erf.holdings.spells import Portal, Trap
from ledger.rulesets.erf.holdings.units import Glimpse, Unit
from ledger.rulesets.erf.holdings.world import Site
from ledger.rulesets.erf.order_kinds import SideOrder, UnitDecree
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.sides.sight import Foe
from ledger.rulesets.erf.tables import Terrain
from ledger.rulesets.erf.units import abilities, appearance, roster
from ledger.rulesets.erf.units.parties import Party
from ledger.rulesets.erf.war import wounds


class _March:
    """Units that set out from one hex together, and stay together."""

    def __init__(self, turn: SideTurn, group: Sequence[Unit]) -> None:
        self.turn, self.group, self.at = turn, group, group[0].at
        tables = turn.tables
        self.allowed = [abilities.movement(tables, unit, group) for unit in group]
        self.spent = [turn.marched.get(unit.number, ZERO) for unit in group]
        self.costs = {name: self._costs(ground) for name, ground in tables.terrain.items()}
        ends = [portal for portal in turn.side.all(Portal) if portal.done >= 1]
        self.portals = [
            (one.at, other.at)
            for one in ends
            for other in ends
            if one is not other and slug(one.name) == slug(other.name)
        ]

    def _costs(self, ground: Terrain) -> list[Fraction]:
        """What a hex costs each unit, unless one of them could not enter it in a whole turn."""
        asked = (abilities.step_cost(self.turn.tables, unit, ground) for unit in self.group)
        costs = zip(asked, self.allowed, strict=True)
        payable = [cost for cost, allowed in costs if cost and cost <= allowed]
        return payable if len(payable) == len(self.group) else []

    def route(self, stops: Sequence[str]) -> list[str]:
        """The cheapest way by some stops, round the foreign units and cities that are known."""
        turn, path = self.turn, [self.at]
        seen = (each.holding for each in sightings(turn.side, Glimpse))
        shut = {glimpse.at for glimpse in seen if glimpse.pierced != "illusion"}
        shut |= {site.at for site in turn.clerk.game.world.all(Site) if site.owner != turn.side.id}

        pace = {name: max(costs) for name, costs in self.costs.items() if costs}

        def ways(here: str) -> Iterator[tuple[str, Fraction]]:
            through = (far for near, far in self.portals if near == here)
            for onward in (*hexes.neighbours(turn.atlas.grid, here), *through):
                cost = pace.get(turn.atlas.terrain(onward))
                if cost and (onward in stops or onward not in shut):
                    yield onward, cost

        for stop in stops:
            if not (found := paths.route(path[-1], stop, ways)):
                who, ground = roster.roll_call(self.group), turn.atlas.terrain(stop)
                raise Impossible(rules.MOVE, f"There is no way for {who} to {stop} ({ground}).")
            path += found.places[1:]
        return path[1:]

    def follow(self, path: Sequence[str]) -> None:
        turn, gone = self.turn, []
        blockers: list[Foe] = []
        for onward in path:
            costs = self.costs[turn.atlas.terrain(onward)]
            spent = [a + b for a, b in zip(self.spent, costs, strict=True)]
            if any(a > b for a, b in zip(spent, self.allowed, strict=True)):
                break
            if blockers := self._blockers(onward):
                break
            self.at, self.spent = onward, spent
            gone.append(onward)
            if self._traps() or self._foreign_city():
                break
        if path and not (gone or blockers):
            reason = f"{roster.said_of(self.group, 'has', 'have')} too little Movement left."
            raise Impossible(rules.MOVE, reason)
        if gone:
            self._halt(gone, path[-1])
        elif not path:
            text = f"{roster.said_of(self.group, 'is', 'are')} at {self.at} already."
            turn.clerk.tell(turn.side, rules.MOVE, text)
        if blockers:
            text = f"{blockers[0].side.name} bars the way at {blockers[0].unit.at}."
            turn.clerk.tell(turn.side, rules.BLOCKED, text)
            turn.lookout.expose(turn.side, blockers if self._real else (), rules.BLOCKED)
        self._arrive()

    @property
    def _real(self) -> bool:
        return any(unit.real for unit in self.group)

    def _foreigners(self, at: str) -> list[Foe]:
        foreign = others(self.turn.clerk.game, self.turn.side)
        return [Foe(side, unit) for side in foreign for unit in stack(side, at)]

    def _blockers(self, at: str) -> list[Foe]:
        """The foes that bar a hex. Illusions that stand alone are walked through, and end."""
        met = self._foreigners(at)
        if real := [foe for foe in met if foe.unit.real]:
            return real
        for side, unit in met:
            wounds.kill(self.turn.clerk, side, unit, rules.BLOCKED)
            text = f"{appearance.seeming(unit).label} at {at} was an illusion."
            self.turn.clerk.tell(self.turn.side, rules.BLOCKED, text)
        return []

    def _traps(self) -> list[tuple[Kingdom, Trap]]:
        foreign = others(self.turn.clerk.game, self.turn.side) if self._real else []
        laid = ((side, trap) for side in foreign for trap in side.all(Trap))
        return [(side, trap) for side, trap in laid if trap.armed and trap.at == self.at]

    def _foreign_city(self) -> Site | None:
        site = site_at(self.turn.clerk.game, self.at)
        return site if site and site.owner != self.turn.side.id else None

    def _halt(self, gone: Sequence[str], goal: str) -> None:
        turn, clerk = self.turn, self.turn.clerk
        by = f" by {', '.join(gone[:-1])}" if len(gone) > 1 else ""
        short = f", on the way to {goal}" if goal != self.at else ""
        who = roster.said_of(self.group, "moves", "move")
        clerk.tell(turn.side, rules.MOVE, f"{who} from {self.group[0].at}{by} to {self.at}{short}.")
        turn.lookout.cross(turn.side, self.group, gone[:-1])
        self.group = [replace(unit, at=self.at) for unit in self.group]
        for unit, spent in zip(self.group, self.spent, strict=True):
            turn.marched[unit.number] = spent
            clerk.change(turn.side, unit, rules.MOVE)
        for side, trap in self._traps():
            rule = rules.MAGIC["dirtamancy"]
            clerk.remove(side, trap, rule, f"The traps at {trap.at} spring on {turn.side.name}.")
            clerk.tell(turn.side, rule, f"Traps spring at {trap.at}, for {trap.damage} damage.")
            line = sorted(
                self._living(), key=lambda unit: appearance.place_in_line(turn.tables, unit)
            )
            wounds.harm(clerk, turn.side, line, trap.damage, rule)

    def _living(self) -> list[Unit]:
        now = (roster.numbered(self.turn.side, unit.number) for unit in self.group)
        return [unit for unit in now if unit and unit.real]

    def _arrive(self) -> None:
        turn, clerk, site = self.turn, self.turn.clerk, self._foreign_city()
        if not site or not self._living() or any(f.unit.real for f in self._foreigners(self.at)):
            return
        news = f"{turn.side.name} takes {site.name}"
        if site.owner:
            turn.needs_the_whole_game()
            loser = clerk.game.kingdom(site.owner)
            begin_war(clerk, turn.side, loser, rules.FALL)
            news += f" from {loser.name}"
        sites.hand_over(clerk, site, turn.side, rules.FALL, news)


class Move(SideOrder, frozen=True):
    """Go by the cheapest way, as far as Movement allows. Entering an empty city takes it."""

    verb = "erf.move"
    patterns = ("move|march <party> to|into <place> [via <hexes>]",)
    example = "move Bram's stack to D3"
    party: Party
    place: str
    hexes: tuple[str, ...] = ()

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        groups: dict[str, list[Unit]] = {}
        fresh = turn.party(
            self.party, lambda u: u.number not in turn.marched and u.at != self.place
        )
        for unit in fresh:
            if abilities.is_siege(unit) and unit.number in turn.attacked:
                raise Impossible(rules.SIEGE, f"{unit.label} has attacked, and so cannot move.")
            groups.setdefault(unit.at, []).append(unit)
        failures = []
        for group in groups.values():
            march = _March(turn, group)
            try:
                march.follow(march.route((*self.hexes, self.place)))
            except Impossible as failure:
                failures.append(failure.reason)
        turn.lookout.all_look()
        if failures:
            raise Impossible(rules.MOVE, " ".join(failures))


class PlaceUnits(UnitDecree, frozen=True):
    """Put units in a hex."""

    verb = "erf.place"
    patterns = ("place <party> of <realm> at|in <place>",)
    example = "place Bram's stack of Alder at C3"
    place: str

    def affect(self, clerk: Clerk, side: Kingdom, unit: Unit) -> None:
        clerk.change(
            side, replace(unit, at=self.place), RULING, f"{unit.label} is at {self.place}."
        )
