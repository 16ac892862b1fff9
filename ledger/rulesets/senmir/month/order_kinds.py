"""The two kinds of order that run in the order written: a kingdom's own, and those that meet."""

from collections.abc import Sequence
from typing import Self, TypeVar

from ledger.core.rulebook.actions import Action
from ledger.core.rulebook.clerk import Clerk, Given
from ledger.core.rulebook.grammar import Deed
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir.month.lots import Lots, Matter

J = TypeVar("J", bound="JointOrder")


class OwnAffair(Action[Clerk], frozen=True):
    """An order that bears on no other kingdom's. Most orders are of this kind."""


class JointOrder(Action["Meeting"], frozen=True):
    """An order that bears on other kingdoms' orders, and so waits to meet them."""

    def matter(self, clerk: Clerk, kingdom: Kingdom) -> Matter:
        """The matter that it is about. Orders meet if theirs is the same."""
        raise NotImplementedError

    def check(self, clerk: Clerk, kingdom: Kingdom) -> None:
        """Raise `Impossible` for a fault that needs neither the GM nor dice, and write nothing."""
        raise NotImplementedError

    def settle(self, meeting: "Meeting", present: Sequence[Given[Self]]) -> None:
        """Have the orders that have met carried out. It is called on the first, for them all."""
        raise NotImplementedError


class Meeting:
    """All that passes over one matter in a month. Kingdoms may come to it more than once."""

    def __init__(self, clerk: Clerk, matter: Matter) -> None:
        self.clerk = clerk
        self.lots = Lots(clerk, matter)
        self.carried_out: list[Given[JointOrder]] = []

    def hear(self, present: Sequence[Given[J]]) -> list[Given[J]]:
        """Carry out some orders, and return those that did not prove impossible."""
        sound = []
        for given in present:
            with self.clerk.carrying_out(given):
                given.deed.carry_out(self, given.kingdom)
                self.carried_out.append(given)
                sound.append(given)
        return sound

    def queue_for(self, npc: Kingdom, present: Sequence[Given[JointOrder]]) -> None:
        """Carry out the orders that are put to an NPC, one by one as the dice decide."""
        queue = self.lots.ranked(present, f"Roll for who reaches {npc.name} first")
        with self.clerk.because(*self.lots.cites):
            self.hear(queue)


def is_secret(given: Given[Deed]) -> bool:
    """Whether an order is hidden from some who can see its kingdom's sheet."""
    return given.cite.audience != given.kingdom.sheet
