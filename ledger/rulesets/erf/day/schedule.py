"""The sides take their turns one by one, and a side that has fallen takes none."""

from collections.abc import Callable, Sequence

from ledger.core.base.rules import Impossible
from ledger.core.kit.phases import Phase
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.atlas import sides, standing
from ledger.rulesets.erf.magic.expiry import remove_the_doomed
from ledger.rulesets.erf.order_kinds import SideOrder
from ledger.rulesets.erf.sides.side_turn import SideTurn, Unknowable
from ledger.rulesets.erf.sides.sight import Lookout
from ledger.rulesets.erf.war import losses


def each_side(phases: Sequence[Callable[[SideTurn], None]]) -> Phase:
    """A phase in which each side runs through all these phases before the next begins."""

    def run(clerk: Clerk) -> None:
        lookout, acted = Lookout(clerk, rolling=True), set()
        for side in sides(clerk):
            if not standing(side):  # it fell to a side that acted earlier
                continue
            turn = SideTurn(clerk, side, lookout)
            acted.add(side.id)
            for phase in phases:
                with clerk.because():
                    phase(turn)
        for given in clerk.given(SideOrder):
            if given.kingdom.id not in acted:
                with clerk.carrying_out(given):
                    _check_standing(given.kingdom)

    return run


def carry_out_as_written(turn: SideTurn) -> None:
    """Carry out a side's orders. After each, its losses are settled and it looks around."""
    clerk, side = turn.clerk, turn.side
    losses.settle(clerk)
    turn.lookout.look(side)
    for given in clerk.given(SideOrder, side):
        with clerk.carrying_out(given):
            _check_standing(side)
            try:
                given.deed.carry_out(turn, side)
            except Unknowable:
                clerk.tell(side, rules.SIGHT, "What comes of this depends on the other sides.")
            losses.settle(clerk)
            turn.lookout.look(side)


def end_turn(turn: SideTurn) -> None:
    remove_the_doomed(turn)
    losses.settle(turn.clerk)
    turn.lookout.all_look()


def _check_standing(side: Kingdom) -> None:
    if not standing(side):
        raise Impossible(rules.FALL, f"{side.name} has fallen.")
