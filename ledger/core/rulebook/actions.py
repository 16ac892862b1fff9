"""The shape of every order and decree: one class with its words, its checks and its effect."""

from typing import ClassVar, Generic, TypeVar

from ledger.core.base.audience import Audience
from ledger.core.base.errors import Bug
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed, Form
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom

T = TypeVar("T")


class Written(Deed, frozen=True):
    """A deed that carries its own grammar. Its fields are the slots of its patterns."""

    patterns: ClassVar[tuple[str, ...]]
    example: ClassVar[str]


class Action(Written, Generic[T], frozen=True):
    """A player's order. `T` is what its phase hands it: the clerk, or the ruleset's own turn."""

    def carry_out(self, turn: T, kingdom: Kingdom, /) -> None:
        """Raise `Impossible` if the rules forbid this kingdom the order, and otherwise do it."""
        raise NotImplementedError


class Decree(Written, frozen=True):
    """A decree is a ruling that the GM writes as a player writes an order, in a ruleset's words.

    It takes effect as it is made or, as an effect of an answer, where that question comes up.
    """

    def carry_out(self, clerk: Clerk, /) -> None:
        """Raise `Impossible` if it cannot be done, and otherwise do it."""
        raise NotImplementedError

    def readers(self, scope: Scope, /) -> Audience | None:
        """Who may be told of it, if not whoever may see the sheet of its `realm`."""
        return None


def forms(*kinds: type[Written]) -> tuple[Form, ...]:
    return tuple(Form(kind, *kind.patterns, example=kind.example) for kind in kinds)


def carry_out_orders(
    clerk: Clerk, kind: type[Action[T]], turn: T, kingdom: Kingdom | None = None
) -> None:
    """Carry out each order of this kind, as they were posted: one kingdom's, or everyone's."""
    for given in clerk.given(kind, kingdom):
        with clerk.carrying_out(given):
            given.deed.carry_out(turn, given.kingdom)


def carry_out_decree(clerk: Clerk, deed: Deed) -> None:
    if not isinstance(deed, Decree):
        raise Bug(f"nothing carries out the decree {deed.verb}")
    deed.carry_out(clerk)


def decree_readers(scope: Scope, deed: Deed) -> Audience | None:
    return deed.readers(scope) if isinstance(deed, Decree) else None
