"""What every kingdom does every turn."""

from collections.abc import Sequence

from ledger.core.base.rules import Impossible
from ledger.core.kit.phases import in_rotation, players
from ledger.core.rulebook.clerk import Clerk
from ledger.rulesets.freeform.book.definitions import Routine, book_of
from ledger.rulesets.freeform.play.effects import Occasion, Performance


def each_turn(clerk: Clerk) -> None:
    _run(clerk, "each-turn", book_of(clerk).each_turn)


def end_of_turn(clerk: Clerk) -> None:
    _run(clerk, "end-of-turn", book_of(clerk).end_of_turn)


def _run(clerk: Clerk, section: str, routines: Sequence[Routine]) -> None:
    for kingdom in in_rotation(clerk, players(clerk)):
        for routine in routines:
            occasion = Occasion(f"freeform/{kingdom.id}/{section}/{routine.id}")
            try:
                Performance(clerk, kingdom, routine.rule, routine.id, occasion).run(routine.script)
            except Impossible as failure:
                clerk.tell(kingdom, failure.rule, f"{failure.reason} The rule stops there.")
