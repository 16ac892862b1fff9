"""What is done around every decree, and the decree that gives an order in a kingdom's place."""

from ledger.core.base.errors import Bug
from ledger.core.events.record import Order
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed, deed_of
from ledger.rulesets.yak.armies.banners import show_banners
from ledger.rulesets.yak.battle.manoeuvres import Manoeuvre
from ledger.rulesets.yak.order_kinds import ArmyOrder, KingdomDecree


def carry_out(clerk: Clerk, decree: Deed) -> None:
    """Carry out a decree before its own audience, and then show any banner that it has moved."""
    if not isinstance(decree, KingdomDecree):
        raise Bug(f"{decree.verb} is not one of yak's decrees")
    kingdom = clerk.game.kingdom(decree.realm)
    with clerk.because(within=decree.readers(clerk) or kingdom.sheet):
        decree.carry_out(clerk)
    with clerk.because(openly=True):
        if not any(battle.by_round for battle in clerk.game.battles):
            show_banners(clerk)


class Command(KingdomDecree, frozen=True):
    """Give an army order or a battle order for a kingdom, such as an NPC."""

    verb = "yak.command"
    patterns = ("command <realm> <yak:order>",)
    example = "command Brim halt Red Host"

    order: Order

    def carry_out(self, clerk: Clerk) -> None:
        deed = deed_of(self.order, clerk.mix.deeds)
        if not isinstance(deed, ArmyOrder | Manoeuvre):
            raise Bug(f"{deed.verb} is neither an army order nor a battle order")
        if isinstance(deed, ArmyOrder):
            deed.check_gm_may_give()
        deed.carry_out(clerk, clerk.game.kingdom(self.realm))
