"""The kinds of order and decree that several chapters share."""

from ledger.core.base.rules import Impossible
from ledger.core.rulebook.actions import Action, Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.atlas import standing_side
from ledger.rulesets.erf.holdings.units import Unit
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.units.parties import Party, picked


class SideOrder(Action[SideTurn], frozen=True):
    """An order that is carried out in its side's turn, in the order of the post."""


class UnitDecree(Decree, frozen=True):
    """A decree that does the same to each of some units of one side."""

    party: Party
    realm: str

    def carry_out(self, clerk: Clerk) -> None:
        side = standing_side(clerk, self.realm)
        if not (party := picked(self.party, side.all(Unit))):
            raise Impossible(rules.UNITS, f"No unit of {side.name} fits that.")
        for unit in party:
            self.affect(clerk, side, unit)

    def affect(self, clerk: Clerk, side: Kingdom, unit: Unit) -> None:
        raise NotImplementedError
