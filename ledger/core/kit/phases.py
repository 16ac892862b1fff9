"""Phases that run once for each kingdom."""

from collections.abc import Callable, Iterable, Iterator, Sequence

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


def in_rotation(clerk: Clerk, kingdoms: Sequence[Kingdom]) -> list[Kingdom]:
    """The kingdoms, with the next one first each turn so that no name has the advantage."""
    first = (clerk.turn - 1) % max(len(kingdoms), 1)
    return [*kingdoms[first:], *kingdoms[:first]]


def each_realm(*steps: KingdomPhase) -> Phase:
    """A phase that takes every kingdom in play through these steps separately, NPCs included."""
    return lambda clerk: _take_through(clerk, clerk.realms, steps)


def each_player(*steps: KingdomPhase) -> Phase:
    """A phase that takes every kingdom in play but the NPCs through these steps separately."""
    return lambda clerk: _take_through(clerk, players(clerk), steps)


def _take_through(clerk: Clerk, kingdoms: Iterable[Kingdom], steps: Sequence[KingdomPhase]) -> None:
    for kingdom in separately(clerk, kingdoms):
        for step in steps:
            step(clerk, kingdom)
