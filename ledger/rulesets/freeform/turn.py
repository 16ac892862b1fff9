"""A freeform turn."""

from collections.abc import Sequence

from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.freeform import orders
from ledger.rulesets.freeform.book import Routine, book_of
from ledger.rulesets.freeform.effects import Occasion, Performance
from ledger.rulesets.freeform.tables import Tables


def _run(clerk: Clerk, section: str, routines: Sequence[Routine]) -> None:
    for kingdom in orders.in_turn(clerk):
        for routine in routines:
            occasion = Occasion(f"freeform/{kingdom.id}/{section}/{routine.id}")
            try:
                Performance(clerk, kingdom, routine.rule, routine.id, occasion).run(routine.script)
            except Impossible as failure:
                clerk.tell(kingdom, failure.rule, f"{failure.reason} The rule stops there.")


def _each_turn(clerk: Clerk) -> None:
    _run(clerk, "each-turn", book_of(clerk).each_turn)


def _end_of_turn(clerk: Clerk) -> None:
    _run(clerk, "end-of-turn", book_of(clerk).end_of_turn)


PHASES = (_each_turn, orders.finish_undertakings, orders.carry_out_orders)
CLOSING = (_end_of_turn, Clerk.enforce_caps)


def date(scope: Scope, turn: int) -> str:
    names = scope.tables(Tables).options.turn_names
    if not names:
        return ""
    year, part = divmod(turn - 1, len(names))
    return f"{names[part]} of year {year + 1}"
