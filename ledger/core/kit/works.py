"""Works that take turns to finish.

Both functions are for a `for` loop, whose body runs in a block that cites what began the work.
"""

from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import H, Kingdom


class Timed(Protocol):
    @property
    def due(self) -> int:
        """The turn in which it is finished."""


W = TypeVar("W", bound=Timed)


def falling_due(
    clerk: Clerk, kingdom: Kingdom, kind: type[H], is_due: Callable[[H], bool]
) -> Iterator[H]:
    """The works whose time has come, where each is a holding of its own."""
    for works in filter(is_due, kingdom.all(kind)):
        with clerk.because(kingdom.origin(works)):
            yield works


def sites_falling_due(
    clerk: Clerk, kingdom: Kingdom, kind: type[H], works_at: Callable[[H], W | None]
) -> Iterator[tuple[H, W]]:
    """The sites whose works are due, with those works, where a site keeps them in `works`."""
    for site in kingdom.all(kind):
        if (works := works_at(site)) and works.due <= clerk.turn:
            with clerk.because(kingdom.origin(site, "works")):
                yield site, works
