"""What every kingdom does every turn, and the order in which the kingdoms go."""

from collections.abc import Sequence

from ledger.core.base.rules import Impossible
from ledger.core.kit.phases import players
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.freeform.book.definitions import Routine, book_of
from ledger.rulesets.freeform.play.effects import Occasion, Performance


def in_turn(clerk: Clerk) -> list[Kingdom]:
    """The players, with a different one first each turn so that no name has the advantage."""
    kingdoms = players(clerk)
    first = (clerk.turn - 1) % max(len(kingdoms), 1)
    return kingdoms[first:] + kingdoms[:first]


def each_turn(clerk: Clerk) -> None:
    _run(clerk, "each-turn", book_of(clerk).each_turn)


def end_of_turn(clerk: Clerk) -> None:
    _run(clerk, "end-of-turn", book_of(clerk).end_of_turn)


def _run(clerk: Clerk, section: str, routines: Sequence[Routine]) -> None:
    for kingdom in in_turn(clerk):
        for routine in routines:
            occasion = Occasion(f"freeform/{kingdom.id}/{section}/{routine.id}")
            try:
                Performance(clerk, kingdom, routine.rule, routine.id, occasion).run(routine.script)
            except Impossible as failure:
                clerk.tell(kingdom, failure.rule, f"{failure.reason} The rule stops there.")
