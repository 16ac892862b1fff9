"""Spells that were ordered ahead, and are paid for when their die falls."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.maps import hexes
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.figures import Figure
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf.holdings.fighters import Fighter
from ledger.rulesets.erf.holdings.spells import Bend
from ledger.rulesets.erf.holdings.units import Unit
from ledger.rulesets.erf.juice.mages import Mage, rate_of
from ledger.rulesets.erf.tables import Tables
from ledger.rulesets.erf.units import roster


class ReadySpell(NamedTuple):
    """A waiting spell whose caster is near enough."""

    mage: Mage
    bend: Bend

    @property
    def funds(self) -> int:
        left = self.mage.side.get(Bend, self.bend.id)
        return min(left.budget if left else 0, self.mage.pool)

    def pays(self, bill: Figure) -> bool:
        """Pay a bill out of the spell's budget, if it can be met, and say whether it was."""
        if bill.value > self.funds:
            return False
        clerk, side = self.mage.clerk, self.mage.side
        now = side.get(Bend, self.bend.id) or self.bend
        with clerk.because(side.origin(now)):
            clerk.change(side, replace(now, budget=now.budget - self.mage.pay(bill)), bill.rule)
        return True


def serves(scope: Scope, bend: Bend, caster: Unit, unit: Unit | Fighter) -> bool:
    """Whether a spell watches and reaches a unit. One in a staged battle stands nowhere."""
    if not unit.at or (bend.units and unit.number not in bend.units):
        return False
    return hexes.distance(caster.at, unit.at) <= scope.tables(Tables).magic.reach


def waiting(
    clerk: Clerk, side: Kingdom, spell: str, dice: str, theirs: bool, unit: Unit | Fighter
) -> Iterator[ReadySpell]:
    """A side's spells that wait for these dice, and whose casters are near `unit`.

    That is the side's own unit, if it has one in the roll.
    """
    for bend in side.all(Bend):
        if (bend.spell, bend.dice, bend.theirs) != (spell, dice, theirs):
            continue
        caster = roster.numbered(side, bend.caster)
        rate = caster and rate_of(clerk.tables(Tables), side, caster, spell)
        if caster and rate and serves(clerk, bend, caster, unit):
            yield ReadySpell(Mage(clerk, side, caster, rate), bend)
