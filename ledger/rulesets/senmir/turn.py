"""A senmir turn is a month, and these are its phases."""

from ledger.core.kit.dates import date_of
from ledger.core.kit.phases import each_player, each_realm
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.senmir.attributes.limits import ask_about_limits, lift_conditions
from ledger.rulesets.senmir.economy.income import collect_income, produce_goods
from ledger.rulesets.senmir.economy.upkeep import pay_upkeep
from ledger.rulesets.senmir.land.annexation import (
    annex_the_defeated,
    unless_annexed,
    void_orders_of_the_annexed,
)
from ledger.rulesets.senmir.land.sight import look_around
from ledger.rulesets.senmir.month.schedule import carry_out_as_written
from ledger.rulesets.senmir.settlements.capital import move_capital
from ledger.rulesets.senmir.settlements.works import finish_works

PHASES = (
    void_orders_of_the_annexed,
    each_player(unless_annexed(lift_conditions)),
    each_player(unless_annexed(collect_income)),
    each_realm(unless_annexed(produce_goods)),
    each_player(unless_annexed(pay_upkeep)),
    each_player(unless_annexed(move_capital)),
    each_realm(unless_annexed(finish_works)),
    carry_out_as_written,
    annex_the_defeated,  # after the other orders, so that none depends on whether it came first
    each_player(unless_annexed(ask_about_limits)),
)
CLOSING = (look_around,)

_MONTHS = tuple(f"month {number}" for number in range(1, 13))


def date(_: Scope, turn: int) -> str:
    return date_of(turn, _MONTHS)
