"""Checking the open step's orders again, after the game has changed under them."""

from msgspec import Struct

from ledger.access.draft import throwaway_dice
from ledger.core.events.envelope import Event, Stamper
from ledger.core.history.differences import reversals
from ledger.core.judging import judge
from ledger.core.rulebook.scope import Scope
from ledger.core.state.campaign import Campaign


class Spoilt(Struct, frozen=True):
    """An order that would have worked, and now would not."""

    kingdom: str
    order: str
    reason: str  # for the GM: it may turn on another kingdom's orders
    secret: bool


def spoilt_orders(campaign: Campaign, before: Scope, after: Scope) -> list[Spoilt]:
    """The orders that a change has spoilt, found by two trials on the same throwaway dice.

    This is only advice. A turn that cannot be judged must not block the ruling that would mend it.
    """
    orders, dice = campaign.docket.orders(campaign.founded.fog), throwaway_dice(campaign)
    if not orders or before.game == after.game:
        return []
    stamper = Stamper.scrap(campaign.moment)

    def trial(scope: Scope) -> list[Event]:
        try:
            return judge.resolve(scope.game, scope.mix, stamper, orders, {}, dice).events
        except Exception:  # `resolve` will say what is wrong
            return []

    secret = {str(filed.order) for filed in orders if filed.order.secret}
    return [
        Spoilt(reversal.kingdom, reversal.order, reversal.failure, reversal.order in secret)
        for reversal in reversals(trial(before), trial(after))
        if not reversal.now_works
    ]
