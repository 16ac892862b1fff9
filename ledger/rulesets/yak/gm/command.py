"""The GM gives an order in a kingdom's place."""

from ledger.core.base.errors import Bug
from ledger.core.base.rules import Impossible
from ledger.core.events.record import Order
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import deed_of
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.armies.staff import ArmyOrder, KingdomDecree
from ledger.rulesets.yak.battle.manoeuvres import Manoeuvre
from ledger.rulesets.yak.forts.works import Fortify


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
        if isinstance(deed, Fortify):
            raise Impossible(rules.FORTIFY, "To give a kingdom a fort, use a `wall` ruling.")
        deed.carry_out(clerk, clerk.game.kingdom(self.realm))
