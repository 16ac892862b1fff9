"""A turn is a month, and these are its phases. The book gives no order: this is a house rule."""

from collections.abc import Callable

from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.halves import Phase
from ledger.rulesets.fko.realm import month
from ledger.rulesets.fko.war import court, encounters, layer, marching, scouting, sieges, upkeep


def each_realm(phase: Callable[[Clerk, Kingdom], None], npcs: bool = False) -> Phase:
    def run(clerk: Clerk) -> None:
        for kingdom in clerk.realms:
            if npcs or not kingdom.npc:
                with clerk.because():
                    phase(clerk, kingdom)

    return run


PHASES: tuple[Phase, ...] = (
    month.collect_and_feed,
    each_realm(upkeep.pay),
    month.govern,
    each_realm(layer.take_orders),
    month.keep_order,
    marching.march_all,
    month.settle,
    encounters.join_battles,
    month.intrigue,
    month.meet_fortune,
)

CLOSING: tuple[Phase, ...] = (
    each_realm(sieges.press, npcs=True),
    upkeep.wear,
    court.tend_kings,
    month.close,
    scouting.look_out,
)
