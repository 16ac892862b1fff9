"""Where an army may go, by land and by sea."""

from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.names import counted
from ledger.core.base.rules import Impossible
from ledger.core.maps import paths
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.armies.rosters import check_berths, find_army, put_army
from ledger.rulesets.yak.holdings import Army
from ledger.rulesets.yak.order_kinds import KingdomDecree
from ledger.rulesets.yak.realm.theatre import is_sea, theatre, ways
from ledger.rulesets.yak.units.stacks import headcount


def _is_afloat(scope: Scope, army: Army) -> bool:
    """Whether an army has ships on or beside a sea. Elsewhere they are taken to be on rivers."""
    if not army.ships:
        return False
    near = (army.at, *(at for at, _ in theatre(scope).ways(scope, army.at)))
    return any(is_sea(scope, at) for at in near)


def ways_for(scope: Scope, kingdom: Kingdom, army: Army) -> paths.Ways:
    afloat, all_aboard = _is_afloat(scope, army), army.ships >= headcount(army.stacks)

    def onward(at: str) -> list[tuple[str, Fraction]]:
        may_land = not afloat or is_sea(scope, at)
        every = ways(scope, kingdom, at)
        return [way for way in every if (all_aboard if is_sea(scope, way[0]) else may_land)]

    return onward


def check_passage(scope: Scope, kingdom: Kingdom, army: Army, goal: str, name: str) -> None:
    if paths.route(army.at, goal, ways_for(scope, kingdom, army)):
        return
    if not (route := paths.route(army.at, goal, lambda at: ways(scope, kingdom, at))):
        raise Impossible(rules.MARCH, f"No way leads from {army.place} to {name}.")
    if any(is_sea(scope, at) for at in route.places):
        check_berths(army)
    reason = f"The ships of {army.name} cannot reach {name}: `form` an army to go by land."
    raise Impossible(rules.FLEETS, reason)


class Fleet(KingdomDecree, frozen=True):
    """Say how many ships an army has; each carries a unit to sea. With no number it has none."""

    verb = "yak.fleet"
    patterns = ("fleet <realm> <yak:army> [of <count> ship(s)]",)
    example = "fleet Brim Armada of 6 ships"

    army: str
    count: int = 0

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        army = find_army(clerk, kingdom, self.army)
        text = f"{army.name} has {counted(self.count, 'ship')}."
        put_army(clerk, kingdom, replace(army, ships=self.count), rules.SUPPLY, text)
