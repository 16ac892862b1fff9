"""The decrees on the whole world, and what follows every decree."""

from ledger.core.maps.grid import Square
from ledger.core.rulebook.actions import Decree, carry_out_decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.atlas import sides, standing_side
from ledger.rulesets.erf.holdings.world import Map, TurnOrder
from ledger.rulesets.erf.sides.sight import Lookout
from ledger.rulesets.erf.tables import Tables
from ledger.rulesets.erf.war import losses


class Reshape(Decree, frozen=True):
    """Change the terrain of some hexes."""

    verb = "erf.reshape"
    patterns = ("reshape <hexes> as|into|to <terrain>",)
    example = "reshape C3, D3 as road"
    hexes: tuple[str, ...]
    terrain: str

    def carry_out(self, clerk: Clerk) -> None:
        rows = [list(row) for row in clerk.game.world.one(Map).rows]
        for column, row in map(Square.read, self.hexes):
            rows[row - 1][column - 1] = clerk.tables(Tables).terrain[self.terrain].letter
        text = f"{', '.join(self.hexes)}: now {self.terrain.replace('-', ' ')}."
        clerk.change(clerk.game.world, Map(tuple(map("".join, rows))), rules.MAP, text)


class Resequence(Decree, frozen=True):
    """Put some sides first in the order of the turn."""

    verb = "erf.sequence"
    patterns = ("sequence <realms>",)
    example = "sequence Brack, Alder"
    realms: tuple[str, ...]

    def carry_out(self, clerk: Clerk) -> None:
        named = (standing_side(clerk, id_).id for id_ in self.realms)
        order = TurnOrder(tuple(dict.fromkeys((*named, *(side.id for side in sides(clerk))))))
        clerk.change(clerk.game.world, order, rules.SIDE_TURNS, f"{order}.")


def carry_out(clerk: Clerk, decree: Deed) -> None:
    """Carry out a decree, and then whatever follows from its losses and its moves."""
    carry_out_decree(clerk, decree)
    losses.settle(clerk)
    Lookout(clerk).all_look()
