"""Moving across the map, and what a stack meets on the way."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.amounts import ZERO
from ledger.core.base.names import match, slug
from ledger.core.base.rules import Impossible
from ledger.core.kit.sightings import sightings
from ledger.core.kit.wars import begin_war
from ledger.core.maps import hexes, paths
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import cities, losses, roster, rules, units
from ledger.rulesets.erf.actions import Action, SideTurn
from ledger.rulesets.erf.atlas import others, site_at, stack
from ledger.rulesets.erf.holdings import Portal, Site, Trap
from ledger.rulesets.erf.parties import Party, Pick
from ledger.rulesets.erf.pieces import Glimpse, Unit
from ledger.rulesets.erf.sight import Foe
from ledger.rulesets.erf.tables import Terrain


class _March:
    """Units that set out from one hex together, and stay together."""

    def __init__(self, turn: SideTurn, group: Sequence[Unit]) -> None:
        self.turn, self.group, self.at = turn, group, group[0].at
        tables = turn.tables
        self.allowed = [units.movement(tables, unit, group) for unit in group]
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
        asked = (units.step_cost(self.turn.tables, unit, ground) for unit in self.group)
        costs = zip(asked, self.allowed, strict=True)
        payable = [cost for cost, allowed in costs if cost and cost <= allowed]
        return payable if len(payable) == len(self.group) else []

    def route(self, stops: Sequence[str]) -> list[str]:
        """It goes round the foreign units and cities that the side knows of."""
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
        """Illusions that stand alone are walked through, and that is the end of them."""
        met = self._foreigners(at)
        if real := [foe for foe in met if foe.unit.real]:
            return real
        for side, unit in met:
            losses.kill(self.turn.clerk, side, unit, rules.BLOCKED)
            text = f"{units.seeming(unit).label} at {at} was an illusion."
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
        by = f" by {', '.join(gone[:-1])}" * (len(gone) > 1)
        short = f", on the way to {goal}" * (goal != self.at)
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
            line = sorted(self._living(), key=lambda unit: units.place_in_line(turn.tables, unit))
            losses.harm(clerk, turn.side, line, trap.damage, rule)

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
        cities.hand_over(clerk, site, turn.side, rules.FALL, news)


class Move(Action, frozen=True):
    """Go by the cheapest way, as far as Movement allows. Entering an empty city takes it."""

    verb = "erf.move"
    patterns = ("move|march <party> to|into <place> [via <hexes>]",)
    example = "move Bram's stack to D3"
    party: Party
    place: str
    hexes: tuple[str, ...] = ()

    def carry_out(self, turn: SideTurn) -> None:
        groups: dict[str, list[Unit]] = {}
        fresh = turn.party(
            self.party, lambda u: u.number not in turn.marched and u.at != self.place
        )
        for unit in fresh:
            if units.is_siege(unit) and unit.number in turn.attacked:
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


class Screen(Action, frozen=True):
    """Put units at the front of their stack until your next turn, to take the first blows."""

    verb = "erf.screen"
    patterns = ("screen with <party>",)
    example = "screen with Pikers"
    party: Party

    def carry_out(self, turn: SideTurn) -> None:
        party = turn.party(self.party)
        for unit in party:
            turn.clerk.change(turn.side, roster.charmed(unit, turn.charm("screening")), rules.LINE)
        text = f"{roster.said_of(party, 'stands', 'stand')} in front."
        turn.clerk.tell(turn.side, rules.LINE, text)


class Disband(Action, frozen=True):
    """Let units go, and pay their upkeep no more."""

    verb = "erf.disband"
    patterns = ("disband <party>",)
    example = "disband 1 Piker"
    party: Party

    def carry_out(self, turn: SideTurn) -> None:
        party = turn.party(self.party)
        if bound := [u for u in party if u.office == "ruler" or u.charm("dominated")]:
            raise Impossible(rules.UNITS, f"{roster.roll_call(bound)} cannot be disbanded.")
        for unit in party:
            turn.clerk.remove(turn.side, unit, rules.UNITS, f"{unit.label} is disbanded.")


class Hand(Action, frozen=True):
    """Pass an item to a unit in the same hex, or to any that wears the other of a pair of hats."""

    verb = "erf.hand"
    patterns = ("hand|send <name> to <unit>",)
    example = 'hand "Lucky Scarf" to Bram'
    name: str
    unit: Pick

    def carry_out(self, turn: SideTurn) -> None:
        taker, refusal = turn.unit(self.unit), f"No other unit of yours has {self.name}."
        for giver in (unit for unit in turn.side.all(Unit) if unit.number != taker.number):
            for n, item in enumerate(giver.items):
                if not match(self.name, [slug(item.name)]):
                    continue
                kept = giver.items[:n] + giver.items[n + 1 :]
                hats = {each.pair for each in kept if each.pair} & {i.pair for i in taker.items}
                if taker.real and (giver.at == taker.at or hats):
                    rule = rules.ITEMS if giver.at == taker.at else rules.MAGIC["hat-magic"]
                    text = f"{giver.label} passes {item} to {taker.label}."
                    turn.clerk.change(turn.side, replace(giver, items=kept), rule)
                    turn.clerk.change(
                        turn.side, replace(taker, items=(*taker.items, item)), rule, text
                    )
                    return
                refusal = f"{giver.label} and {taker.label} share neither a hex nor a pair of hats."
        raise Impossible(rules.ITEMS, refusal)
