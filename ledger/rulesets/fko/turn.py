"""A turn is a month, and these are its phases. The book gives no order: this is a house rule."""

from collections.abc import Callable

from ledger.core.clerk import Clerk
from ledger.core.game import Kingdom
from ledger.rulesets.fko.halves import Phase
from ledger.rulesets.fko.realm import month


def each_realm(phase: Callable[[Clerk, Kingdom], None], npcs: bool = False) -> Phase:
    def run(clerk: Clerk) -> None:
        for kingdom in clerk.realms:
            if npcs or not kingdom.npc:
                with clerk.because():
                    phase(clerk, kingdom)

    return run


PHASES: tuple[Phase, ...] = (
    month.collect_and_feed,
    # war: army upkeep
    month.govern,
    # war: designs, recruiting, kings
    month.keep_order,
    # war: marches
    month.settle,
    # war: battles
    month.intrigue,
    month.meet_fortune,
)

CLOSING: tuple[Phase, ...] = (
    # war: cities fall, morale
    month.close,
    # war: sightings
)
