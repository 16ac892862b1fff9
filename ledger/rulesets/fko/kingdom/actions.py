"""The kinds of order and decree that several chapters share, and the round of the kingdoms."""

from collections.abc import Callable, Iterator

from ledger.core.rulebook.actions import Action, Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom


class Governing(Action[Clerk], frozen=True):
    """An order that spends or uses what a kingdom has, once its income is in."""


class WarOrder(Action[Clerk], frozen=True):
    """An order for a kingdom's king, armies or wizards, carried out before anyone marches."""


class RealmDecree(Decree, frozen=True):
    """A decree after which every kingdom's map is brought up to date."""


Phase = Callable[[Clerk], None]


def players(clerk: Clerk) -> Iterator[Kingdom]:
    """The played kingdoms, each in a block of its own, so that none cites another's rolls."""
    for kingdom in clerk.realms:
        if not kingdom.npc:
            with clerk.because():
                yield kingdom


def each_realm(phase: Callable[[Clerk, Kingdom], None], npcs: bool = False) -> Phase:
    def run(clerk: Clerk) -> None:
        for kingdom in clerk.realms:
            if npcs or not kingdom.npc:
                with clerk.because():
                    phase(clerk, kingdom)

    return run
