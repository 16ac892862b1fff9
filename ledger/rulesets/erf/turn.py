"""A turn: each side in its order runs through these phases, and then the next side begins."""

from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.cities import buildings
from ledger.rulesets.erf.economy import allies, loans, treasury
from ledger.rulesets.erf.holdings.atlas import sides, standing
from ledger.rulesets.erf.magic.expiry import lift_spells, refresh_juice, remove_the_doomed
from ledger.rulesets.erf.production import popping
from ledger.rulesets.erf.sides.side_turn import SideOrder, SideTurn, Unknowable
from ledger.rulesets.erf.sides.sight import Lookout, report_sightings
from ledger.rulesets.erf.war import losses
from ledger.rulesets.erf.war.wounds import clear_corpses, rest


def _take_turns(clerk: Clerk) -> None:
    lookout, acted = Lookout(clerk, rolling=True), set()
    for side in sides(clerk):
        if not standing(side):  # it fell to a side that acted earlier
            continue
        turn = SideTurn(clerk, side, lookout)
        acted.add(side.id)
        for phase in SIDE_PHASES:
            with clerk.because():
                phase(turn)
    for given in clerk.given(SideOrder):
        if given.kingdom.id not in acted:
            with clerk.carrying_out(given):
                _check_standing(given.kingdom)


def _carry_out_orders(turn: SideTurn) -> None:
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


def _check_standing(side: Kingdom) -> None:
    if not standing(side):
        raise Impossible(rules.FALL, f"{side.name} has fallen.")


def _end_turn(turn: SideTurn) -> None:
    remove_the_doomed(turn)
    losses.settle(turn.clerk)
    turn.lookout.all_look()


SIDE_PHASES = (
    buildings.finish_works,
    buildings.repair,
    treasury.collect_income,
    treasury.pay_upkeep,
    loans.pay_interest,
    allies.gather_allies,
    popping.make_pop,
    lift_spells,
    rest,
    refresh_juice,
    _carry_out_orders,
    _end_turn,
)
PHASES = (_take_turns,)
CLOSING = (clear_corpses, report_sightings)


def date(_: Scope, turn: int) -> str:
    return f"day {turn}"
