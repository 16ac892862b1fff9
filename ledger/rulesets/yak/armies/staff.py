"""What all army orders have in common, and all decrees, and how each is carried out."""

from typing import ClassVar

from ledger.core.base.audience import Audience
from ledger.core.base.errors import Bug
from ledger.core.base.rules import Impossible
from ledger.core.events.outcomes import OrderFailed
from ledger.core.rulebook.actions import Action, Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.yak.armies.banners import show_banners


class ArmyOrder(Action[Clerk], frozen=True):
    comes_last: ClassVar[bool] = False  # it waits until every kingdom's other orders are done


class SecretOrder(ArmyOrder, frozen=True):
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
    secret: ClassVar[bool] = True  # only the kingdom is told, even without fog

    realm: str


def decree_readers(scope: Scope, decree: Deed) -> Audience | None:
    if isinstance(decree, KingdomDecree) and decree.secret:
        return scope.game.kingdom(decree.realm).keepers
    return None


def issue_decree(clerk: Clerk, decree: Deed) -> None:
    """Carry out a decree before its own audience, and then show any banner that it has moved."""
    if not isinstance(decree, KingdomDecree):
        raise Bug(f"{decree.verb} is not one of yak's decrees")
    kingdom = clerk.game.kingdom(decree.realm)
    with clerk.because(within=decree_readers(clerk, decree) or kingdom.sheet):
        decree.carry_out(clerk)
    with clerk.because(openly=True):
        if not any(battle.by_round for battle in clerk.game.battles):
            show_banners(clerk)
