"""Phases that run once for each kingdom."""

from collections.abc import Callable, Iterable, Iterator

from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom

Phase = Callable[[Clerk], None]
KingdomPhase = Callable[[Clerk, Kingdom], None]


def players(scope: Scope) -> list[Kingdom]:
    """The kingdoms that a phase runs for, without the NPCs."""
    return [kingdom for kingdom in scope.realms if not kingdom.npc]


def separately(clerk: Clerk, kingdoms: Iterable[Kingdom]) -> Iterator[Kingdom]:
    """Loop over kingdoms, each in a block of its own, so that none cites another's rolls."""
    for kingdom in kingdoms:
        with clerk.because():
            yield kingdom


def each_realm(phase: KingdomPhase) -> Phase:
    """A phase that runs separately for every kingdom in play, NPCs included."""

    def run(clerk: Clerk) -> None:
        for kingdom in separately(clerk, clerk.realms):
            phase(clerk, kingdom)

    return run


def each_player(phase: KingdomPhase) -> Phase:
    """A phase that runs separately for every kingdom in play but the NPCs."""

    def run(clerk: Clerk) -> None:
        for kingdom in separately(clerk, players(clerk)):
            phase(clerk, kingdom)

    return run
