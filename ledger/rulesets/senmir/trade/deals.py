"""Goods for Wealth, with an NPC or between two players."""

from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar

from ledger.core.base.amounts import Term, exact, term
from ledger.core.base.rules import Impossible, Rule
from ledger.core.kit.paying import require
from ledger.core.rulebook.clerk import Clerk, Given
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import rules
from ledger.rulesets.senmir.attributes import tracks
from ledger.rulesets.senmir.attributes.tracks import WEALTH
from ledger.rulesets.senmir.month.lots import Matter
from ledger.rulesets.senmir.month.order_kinds import JointOrder, Meeting, is_secret
from ledger.rulesets.senmir.tables import Tables
from ledger.rulesets.senmir.trade.prices import Price, npc_price, player_price


class Deal(JointOrder, frozen=True):
    """A sale or a purchase. With an NPC it stands alone; between players it is half of a trade."""

    sells: ClassVar[bool]
    count: int
    good: str
    realm: str
    price: Fraction | None = None

    def matter(self, clerk: Clerk, kingdom: Kingdom) -> Matter:
        if clerk.game.kingdom(self.realm).npc:
            return "market", self.realm, self.good
        seller, buyer = self._parties(clerk, kingdom)
        price = self.price or clerk.tables(Tables).options.fixed_price
        return "trade", seller.id, buyer.id, self.good, str(self.count), str(price)

    def check(self, clerk: Clerk, kingdom: Kingdom) -> None:
        price, rule = self._price(clerk, kingdom), self._rule(clerk)
        if self.sells:
            require(kingdom, tracks.goods(clerk, self.good), self.count, rule)
        else:
            require(kingdom, WEALTH, self.count * price.each, rule)

    def carry_out(self, meeting: Meeting, kingdom: Kingdom) -> None:
        """Deal with an NPC. Half of a trade is only checked, and waits for `settle`."""
        clerk = meeting.clerk
        if not clerk.game.kingdom(self.realm).npc:
            self.check(clerk, kingdom)
            return
        earlier = (given.deed for given in meeting.carried_out if given.kingdom is kingdom)
        if any(type(deal) is not type(self) for deal in earlier):
            done = "bought" if self.sells else "sold"
            reason = f"{kingdom.name} has already {done} that good there this month."
            raise Impossible(rules.NO_BUY_BACK, reason)
        self.check(clerk, kingdom)
        # An NPC's purse is not kept: it can always pay, but sells only what it has.
        seller, _ = self._parties(clerk, kingdom)
        if seller[self.good] < self.count:
            raise Impossible(rules.NPC_TRADE, f"{seller.name} does not have that much to sell.")
        self._hand_over(clerk, kingdom, secretly=clerk.told_of(kingdom) != kingdom.sheet)

    def settle(self, meeting: Meeting, present: Sequence[Given["Deal"]]) -> None:
        clerk = meeting.clerk
        if (partner := clerk.game.kingdom(self.realm)).npc:
            meeting.queue_for(partner, present)
            return
        halves = meeting.hear(present)
        if len(halves) == 2:
            with clerk.because(*(given.cite for given in halves)):
                halves[0].deed._hand_over(
                    clerk, halves[0].kingdom, secretly=all(map(is_secret, halves))
                )
        elif halves:
            [alone] = halves
            with clerk.carrying_out(alone):
                raise alone.deed._unmatched(clerk, alone.kingdom)

    def _parties(self, clerk: Clerk, kingdom: Kingdom) -> tuple[Kingdom, Kingdom]:
        """The seller and the buyer."""
        partner = clerk.game.kingdom(self.realm)
        return (kingdom, partner) if self.sells else (partner, kingdom)

    def _rule(self, clerk: Clerk) -> Rule:
        return rules.NPC_TRADE if clerk.game.kingdom(self.realm).npc else rules.PLAYER_TRADE

    def _price(self, clerk: Clerk, kingdom: Kingdom) -> Price:
        partner = clerk.game.kingdom(self.realm)
        if not partner.npc:
            if partner is kingdom:
                raise Impossible(rules.PLAYER_TRADE, "A kingdom cannot trade with itself.")
            return player_price(clerk, self.price)
        price = npc_price(clerk, partner, self.good)
        if self.price and (price.each < self.price if self.sells else price.each > self.price):
            reason = f"{partner.name} deals at {exact(price.each)}, not {exact(self.price)}."
            raise Impossible(rules.NPC_TRADE, reason)
        return price

    def _unmatched(self, clerk: Clerk, kingdom: Kingdom) -> Impossible:
        """The failure of a lone half. Why the other is wanting may be secret, so is never said."""
        verb, way = ("buy", "from") if self.sells else ("sell", "to")
        partner, price = clerk.game.kingdom(self.realm), exact(self._price(clerk, kingdom).each)
        half = f"{verb} {self.count} {self.good} {way} {kingdom.name} at {price}"
        return Impossible(rules.MATCHING, f"It needs {partner.name} to {half} in the same month.")

    def _hand_over(self, clerk: Clerk, kingdom: Kingdom, secretly: bool) -> None:
        """Exchange the goods and the Wealth. A secret deal shows, but not who it was with."""
        seller, buyer = self._parties(clerk, kingdom)
        goods, rule = tracks.goods(clerk, self.good), self._rule(clerk)
        each, why = self._price(clerk, kingdom)
        label = f"{self.count} x {exact(each)}"
        if why:
            label += f", as it is {why}"
        selling, buying = f"Selling {goods.name}", f"Buying {goods.name}"
        if not secretly:
            selling, buying = f"{selling} to {buyer.name}", f"{buying} from {seller.name}"
        for party, text, gained in ((seller, selling, -self.count), (buyer, buying, self.count)):
            clerk.post(party, goods, rule, text, term("goods", gained))
            if not party.npc:
                clerk.post(party, WEALTH, rule, text, Term(label, -gained * each))


class Sell(Deal, frozen=True):
    """Sell goods. A player must order the matching purchase; with an NPC, a price is your least."""

    verb = "senmir.sell"
    patterns = (
        "sell <count> <good> to <realm> [at <price> [wealth] [each]]",
        "sell <count> <good> to <realm> for <price> [wealth] each",
    )
    example = "sell 7 timber to Brim"
    sells = True


class Buy(Deal, frozen=True):
    """Buy goods. A player must order the matching sale; with an NPC, a price is your most."""

    verb = "senmir.buy"
    patterns = (
        "buy <count> <good> from <realm> [at <price> [wealth] [each]]",
        "buy <count> <good> from <realm> for <price> [wealth] each",
    )
    example = "buy 7 timber from Brim"
    sells = False
