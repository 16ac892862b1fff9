"""A senmir turn is a month, and these are its phases."""

from collections.abc import Callable

from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import economy, fortunes, land, month, settlements

MONTHS_A_YEAR = 12


def _each_realm(
    phase: Callable[[Clerk, Kingdom], None], npcs: bool = False
) -> Callable[[Clerk], None]:
    def run(clerk: Clerk) -> None:
        for kingdom in clerk.realms:
            if (npcs or not kingdom.npc) and not land.is_annexed(kingdom):
                with clerk.because():
                    phase(clerk, kingdom)

    return run


PHASES = (
    month.void_orders_of_the_annexed,
    _each_realm(fortunes.lift_conditions),
    _each_realm(economy.collect_income),
    _each_realm(economy.produce_goods, npcs=True),
    _each_realm(economy.pay_upkeep),
    _each_realm(settlements.move_capital),
    _each_realm(settlements.finish_works, npcs=True),
    month.carry_out_orders,
    month.annex_the_defeated,
    _each_realm(fortunes.review),
)


def date(_: Scope, turn: int) -> str:
    year, month_ = divmod(turn - 1, MONTHS_A_YEAR)
    return f"month {month_ + 1} of year {year + 1}"
