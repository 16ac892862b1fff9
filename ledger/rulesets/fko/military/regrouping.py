"""Moving units between armies, and sending them home."""

from msgspec.structs import replace

from ledger.core.base.amounts import term
from ledger.core.base.names import counted
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import tracks
from ledger.rulesets.fko.holdings.land import Works, domain_of
from ledger.rulesets.fko.holdings.profiles import Unit, roll_call
from ledger.rulesets.fko.holdings.war import Army
from ledger.rulesets.fko.land.atlas import distance
from ledger.rulesets.fko.military import armies
from ledger.rulesets.fko.military.armies import Units
from ledger.rulesets.fko.order_kinds import WarOrder


class Transfer(WarOrder, frozen=True):
    """Move units to an army in the same square, to a new one, or to a fleet beside them."""

    verb = "fko.war.transfer"
    patterns = ("transfer [<count>] <design> from <army> to|into <other>",)
    example = "transfer 10 Spearmen from Vanguard to Scouts"

    design: str
    army: str
    other: str
    count: int = 0

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        giver = armies.unspent(kingdom, self.army, clerk.turn)
        units = _picked(giver, self.design, self.count)
        if armies.find(kingdom, self.other):
            taker = armies.obedient(kingdom, self.other)
        else:
            taker = Army(self.other, giver.at, giver.morale)
            if giver.ships and not replace(taker, units=units).ships:
                raise Impossible(rules.FLEET, f"They are aboard {giver.name}: land them first.")
        _check_meeting(giver, taker, units)
        rest = replace(giver, units=armies.less(giver.units, units))
        grown = armies.reinforced(taker, units, giver.morale)
        _check_left_behind(kingdom, giver, rest)
        armies.check_holds(grown)
        text = f"{taker.name} takes {roll_call(units)} from {giver.name}."
        clerk.put(kingdom, grown, rules.ARMY, text)
        armies.store(clerk, kingdom, rest, rules.ARMY)


class Merge(WarOrder, frozen=True):
    """Make one army part of another in the same square, or put it aboard a fleet beside it."""

    verb = "fko.war.merge"
    patterns = ("merge <army> into|with <other>",)
    example = "merge Scouts into Vanguard"

    army: str
    other: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        giver = armies.unspent(kingdom, self.army, clerk.turn)
        taker = armies.obedient(kingdom, self.other)
        _check_meeting(giver, taker, giver.units)
        grown = replace(
            armies.reinforced(taker, giver.units, giver.morale),
            king=taker.king or giver.king,
            general=taker.general or giver.general,
            bodies=taker.bodies + giver.bodies,
        )
        armies.check_holds(grown)
        armies.dissolve(clerk, kingdom, replace(giver, bodies=()), rules.ARMY)
        clerk.change(kingdom, grown, rules.ARMY, f"{giver.name} becomes part of {taker.name}.")


class Disband(WarOrder, frozen=True):
    """Send an army or some of it home, from within your borders."""

    verb = "fko.war.disband"
    patterns = ("disband [[<count>] <design> from] <army>",)
    example = "disband 10 Spearmen from Vanguard"

    army: str
    design: str = ""
    count: int = 0

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        army = armies.obedient(kingdom, self.army)
        if army.at not in domain_of(kingdom).squares:
            raise Impossible(rules.DISBAND, f"{army.name} is outside the borders.")
        units = _picked(army, self.design, self.count) if self.design else army.units
        king_stays = army.king and bool(self.design)
        rest = replace(army, units=armies.less(army.units, units), king=king_stays)
        _check_left_behind(kingdom, army, rest)
        people = sum(unit.people for unit in units)
        text = f"{army.name} sends {counted(people, 'soldier')} home."
        armies.store(clerk, kingdom, rest, rules.DISBAND, text)
        clerk.post(kingdom, tracks.POPULATION, rules.DISBAND, "Disbanded", term(army.name, people))


def _picked(army: Army, name: str, count: int) -> Units:
    """An army's units of one name: so many or, with no count, all. The oldest go first."""
    names = {unit.profile.name: unit.profile.name for unit in army.units}
    name = armies.pick(f"unit in {army.name} called", name, names, rules.ARMY)
    alike = [unit for unit in army.units if unit.profile.name == name]
    if count > (there := sum(unit.count for unit in alike)):
        raise Impossible(rules.ARMY, f"{army.name} has only {there} {name}.")
    taken, left = [], count or there
    for unit in alike:
        taken.append(Unit(unit.profile, min(unit.count, left)))
        left -= taken[-1].count
    return armies.tallied(taken)


def _check_left_behind(kingdom: Kingdom, before: Army, after: Army) -> None:
    """Raise `Impossible` if what is left could not go on.

    Only at a harbor can a fleet part with the ships that its soldiers stand on.
    """
    harbor = any(w.at == after.at and "harbor" in w.built for w in kingdom.all(Works))
    stranded = before.ships and (after.units or after.king) and not (after.ships or harbor)
    if stranded:
        raise Impossible(rules.FLEET, f"That would leave {after.name} with no ship.")
    armies.check_holds(after)


def _check_meeting(giver: Army, taker: Army, units: Units) -> None:
    if giver.id == taker.id:
        raise Impossible(rules.ARMY, "Name two different armies.")
    boarding = bool(giver.ships) != bool(taker.ships) and not Army("", "", 0, units).ships
    if distance(giver.at, taker.at) > (1 if boarding else 0):
        reason = f"{giver.name} is at {giver.at}, and {taker.name} at {taker.at}."
        raise Impossible(rules.ARMY, reason)
