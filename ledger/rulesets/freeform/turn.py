"""The phases of a freeform turn."""

from ledger.core.kit.dates import date_of
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.freeform.play import house_orders, routines
from ledger.rulesets.freeform.tables import Tables

PHASES = (routines.each_turn, house_orders.finish_undertakings, house_orders.take_orders)
CLOSING = (routines.end_of_turn, Clerk.enforce_caps)


def date(scope: Scope, turn: int) -> str:
    names = scope.tables(Tables).options.turn_names
    return date_of(turn, names) if names else ""
