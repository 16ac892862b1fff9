"""Buying squares from an NPC."""

from collections.abc import Sequence
from fractions import Fraction

from ledger.core.base.amounts import Term, exact
from ledger.core.base.names import counted, listed
from ledger.core.base.rules import Impossible
from ledger.core.kit.paying import pay, require
from ledger.core.rulebook.clerk import Clerk, Given
from ledger.core.rulebook.questions import YES, YES_OR_NO
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import rules
from ledger.rulesets.senmir.attributes.tracks import WEALTH
from ledger.rulesets.senmir.holdings import Land
from ledger.rulesets.senmir.land.sight import behind_the_fog
from ledger.rulesets.senmir.land.squares import squares_of, touches
from ledger.rulesets.senmir.land.transfers import transfer
from ledger.rulesets.senmir.month.lots import Matter
from ledger.rulesets.senmir.month.order_kinds import JointOrder, Meeting


class Offer(JointOrder, frozen=True):
    """Offer a bordering NPC a price for each of some squares. The GM gives its answer."""

    verb = "senmir.offer"
    patterns = (
        "offer <realm> <price> [wealth] each for <squares>",
        "offer <realm> <price> [wealth] a|per square for <squares>",
    )
    example = "offer Saltmarch 12 each for D1, E1"
    price: Fraction
    squares: tuple[str, ...]
    realm: str

    def matter(self, clerk: Clerk, kingdom: Kingdom) -> Matter:
        return "offer", self.realm

    def check(self, clerk: Clerk, kingdom: Kingdom) -> None:
        seller = clerk.game.kingdom(self.realm)
        if not seller.npc:
            raise Impossible(rules.OFFER, f"{seller.name} is played, and offers are made to NPCs.")
        require(kingdom, WEALTH, self._cost.amount, rules.OFFER)
        if not any(touches(clerk, kingdom, square) for square in squares_of(seller)):
            fault = f"{kingdom.name} shares no border with {seller.name}."
        elif strange := [each for each in self.squares if Land(each).id not in seller.holdings]:
            fault = f"{seller.name} does not hold {listed(strange)}."
        else:
            return
        # Under fog the true reason would show where the seller's land lies.
        raise _declined(seller) if clerk.game.world.fog else Impossible(rules.OFFER, fault)

    def carry_out(self, meeting: Meeting, kingdom: Kingdom) -> None:
        clerk = meeting.clerk
        self.check(clerk, kingdom)
        seller, wanted = clerk.game.kingdom(self.realm), listed(self.squares)
        bid = f"{exact(self.price)} Wealth a square for {wanted}"
        text = f"{kingdom.name} offers {bid}. Does {seller.name} sell?"
        key = f"offer {self.squares[0]}"
        basis = " ".join((seller.id, str(self.price), *self.squares))
        with behind_the_fog(clerk):
            if clerk.ask(kingdom, key, rules.OFFER, text, YES_OR_NO, basis) != YES:
                raise _declined(seller)
            pay(clerk, kingdom, WEALTH, rules.OFFER, f"Buying {wanted}", self._cost)
            transfer(clerk, self.squares, kingdom, rules.OFFER)

    def settle(self, meeting: Meeting, present: Sequence[Given["Offer"]]) -> None:
        meeting.queue_for(meeting.clerk.game.kingdom(self.realm), present)

    @property
    def _cost(self) -> Term:
        count = len(self.squares)
        return Term(f"{counted(count, 'square')} x {exact(self.price)}", count * self.price)


def _declined(seller: Kingdom) -> Impossible:
    return Impossible(rules.OFFER, f"{seller.name} does not take the offer.")
