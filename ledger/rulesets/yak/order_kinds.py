"""The kinds of order and decree that several chapters share, and how army orders are taken."""

from typing import ClassVar

from ledger.core.base.audience import Audience
from ledger.core.base.rules import Impossible
from ledger.core.events.outcomes import OrderFailed
from ledger.core.rulebook.actions import Action, Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope


class ArmyOrder(Action[Clerk], frozen=True):
    """An order that is carried out between battles, before anyone marches."""

    comes_last: ClassVar[bool] = False  # it waits until every kingdom's other orders are done

    def check_gm_may_give(self) -> None:
        """Raise `Impossible` if the GM may not give this order in a kingdom's place."""


class SecretOrder(ArmyOrder, frozen=True):
    """An army order whose very words would give something away."""

    @property
    def betrays_a_secret(self) -> bool:
        return True


def carry_out_army_orders(clerk: Clerk) -> None:
    for given in sorted(clerk.given(ArmyOrder), key=lambda given: given.deed.comes_last):
        with clerk.carrying_out(given):
            try:
                given.deed.carry_out(clerk, given.kingdom)
            except Impossible as failure:
                # The reason may tell of a roster, so it is the sender's even if the order is open.
                with clerk.because(within=given.kingdom.keepers):
                    clerk.narrate(OrderFailed(failure.reason), given.kingdom, failure.rule)


class KingdomDecree(Decree, frozen=True):
    """A decree about one kingdom, as all of yak's are."""

    secret: ClassVar[bool] = True  # only the kingdom is told, even without fog

    realm: str

    def readers(self, scope: Scope) -> Audience | None:
        return scope.game.kingdom(self.realm).keepers if self.secret else None
