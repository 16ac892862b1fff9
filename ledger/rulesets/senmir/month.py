"""Carries out all the kingdoms' orders together, each kingdom's in the order written.

A kingdom runs down its list until it comes to an order that bears on another's: a claim on the
same square, a deal with the same NPC, the other half of a trade. There it waits, and when all who
are concerned have arrived their orders *meet*. So neither the kingdoms' names nor the order in
which their posts came in can change anything.
"""

from collections.abc import Callable, Sequence
from typing import Any, cast

from ledger.core.audience import PUBLIC
from ledger.core.clerk import Clerk, Given, Roll
from ledger.core.events import Cite
from ledger.core.grammar import Deed
from ledger.core.names import title
from ledger.core.rules import Impossible
from ledger.rulesets.senmir import (
    economy,
    fortunes,
    land,
    orders,
    rules,
    settlements,
    tracks,
    trade,
)
from ledger.rulesets.senmir.orders import Annex, Check, Claim, Deal, Offer, Sell

Matter = tuple[str, ...]  # what orders meet over

_HANDLERS: dict[type[Deed], Callable[[Clerk, Given[Any]], None]] = {
    orders.Found: settlements.found,
    orders.Upgrade: settlements.upgrade,
    orders.Build: settlements.build,
    orders.MoveCapital: settlements.order_capital_move,
    orders.Raise: economy.raise_troops,
    orders.Disband: economy.disband_troops,
    orders.Sell: trade.with_npc,
    orders.Buy: trade.with_npc,
    orders.Claim: land.claim,
    orders.Offer: land.offer,
    orders.Annex: land.annex,
    orders.Spend: fortunes.spend,
    orders.Check: fortunes.check,
}


def void_orders_of_the_annexed(clerk: Clerk) -> None:
    for given in clerk.orders:
        if land.is_annexed(given.kingdom) and given.deed.verb.startswith(rules.RULES.prefix):
            with clerk.carrying_out(given):
                raise Impossible(rules.ANNEXED, f"{given.kingdom.name} has been annexed.")


def carry_out_orders(clerk: Clerk) -> None:
    _Month(clerk).run([given for given in _orders(clerk) if not isinstance(given.deed, Annex)])


def annex_the_defeated(clerk: Clerk) -> None:
    """After everything else, so that no other order depends on whether it came first."""
    month = _Month(clerk)
    annexations = [given for given in _orders(clerk) if isinstance(given.deed, Annex)]
    for given in month.by_lot(("annexing",), annexations):
        month.carry_out(given)


def _orders(clerk: Clerk) -> list[Given[Deed]]:
    return [g for g in clerk.orders if type(g.deed) in _HANDLERS and not land.is_annexed(g.kingdom)]


class _Month:
    def __init__(self, clerk: Clerk) -> None:
        self.clerk = clerk
        self.queues: dict[str, list[tuple[Matter | None, Given[Any]]]] = {}
        self.lots: dict[str, Roll] = {}
        self.checks: set[tuple[str, str]] = set()
        self.dealings: dict[tuple[str, str, str], type[Deed]] = {}

    def run(self, all_orders: Sequence[Given[Deed]]) -> None:
        for given in all_orders:
            self.queues.setdefault(given.kingdom.id, []).append((self.matter(given), given))
        while any(self.queues.values()):
            for queue in self.queues.values():
                while queue and queue[0][0] is None:
                    self.carry_out(queue.pop(0)[1])
            awaited = sorted(
                {matter for queue in self.queues.values() if queue and (matter := queue[0][0])}
            )
            ready = [matter for matter in awaited if self.all_have_arrived(matter)]
            # Two lists that name the same things in opposite order would wait for ever. Then
            # every awaited meeting is called at once, and takes orders from further down.
            for matter, present in [(matter, self.summon(matter)) for matter in ready or awaited]:
                self.meet(matter, present)

    def matter(self, given: Given[Deed]) -> Matter | None:
        match given.deed:
            case Claim(square=square):
                return ("claim", square.lower())
            case Offer(realm=realm):
                return ("offer", realm)
            case Deal(realm=realm, good=good) if self.clerk.game.kingdom(realm).npc:
                return ("market", realm, good)
            case Deal(good=good, count=count):
                seller, buyer = trade.parties(self.clerk, cast(Given[Deal], given))
                return ("trade", seller.id, buyer.id, good, str(count))
        return None

    def all_have_arrived(self, matter: Matter) -> bool:
        concerned = (queue for queue in self.queues.values() if matter in (m for m, _ in queue))
        return all(queue[0][0] == matter for queue in concerned)

    def summon(self, matter: Matter) -> list[Given[Any]]:
        """Take each kingdom's next order on a matter, unless it is a claim that is not yet ripe."""
        present = []
        for queue in self.queues.values():
            place = next((n for n, (each, _) in enumerate(queue) if each == matter), None)
            if place is not None and (place == 0 or self.is_ripe(queue[place][1])):
                present.append(queue.pop(place)[1])
        return present

    def is_ripe(self, given: Given[Any]) -> bool:
        try:
            if isinstance(given.deed, Claim):
                self.check_claim(given)
        except Impossible:
            return False
        return True

    def meet(self, matter: Matter, present: list[Given[Any]]) -> None:
        if matter[0] == "claim":
            self.settle_claims(matter, present)
        elif matter[0] != "trade":
            for given in self.by_lot(matter, present):
                self.carry_out(given)
        elif len(present) == 2:
            sale, purchase = sorted(present, key=lambda given: not isinstance(given.deed, Sell))
            trade.between_players(self.clerk, sale, purchase)
        else:
            with self.clerk.carrying_out(present[0]):
                trade.unmatched(self.clerk, present[0])

    def check_claim(self, given: Given[Claim]) -> None:
        claimed = self.clerk.posted(given.kingdom, tracks.SIZE, rules.CLAIM)
        land.check_claim(self.clerk, given, int(claimed))

    def settle_claims(self, matter: Matter, present: list[Given[Claim]]) -> None:
        rivals = []
        for given in present:
            with self.clerk.carrying_out(given):
                self.check_claim(given)
                land.ask_about_obstacle(self.clerk, given)
                rivals.append(given)
        ranked = self.by_lot(matter, rivals)
        for given in ranked:
            with self.clerk.carrying_out(given), self.clerk.because(*self.rolls_over(matter)):
                if given is not ranked[0]:
                    lost = f"{ranked[0].kingdom.name} claimed it too, and won the roll."
                    raise Impossible(rules.SIMULTANEOUS, lost)
                land.claim(self.clerk, given)

    def carry_out(self, given: Given[Any]) -> None:
        with self.clerk.carrying_out(given):
            self.check_monthly_limits(given)
            _HANDLERS[type(given.deed)](self.clerk, given)
            if isinstance(given.deed, Deal):
                self.dealings[given.kingdom.id, given.deed.realm, given.deed.good] = type(
                    given.deed
                )

    def check_monthly_limits(self, given: Given[Deed]) -> None:
        match given.deed:
            case Check(attribute=attribute):
                if (given.kingdom.id, attribute) in self.checks:
                    raise Impossible(rules.CHECK, f"{title(attribute)} has been tried this month.")
                self.checks.add((given.kingdom.id, attribute))
            case Deal(realm=realm, good=good) as deal:
                if self.dealings.get((given.kingdom.id, realm, good), type(deal)) is not type(deal):
                    raise Impossible(rules.NO_BUY_BACK, "That good went the other way this month.")

    def by_lot(
        self, matter: Matter, rivals: Sequence[Given[Any]], attempt: int = 1
    ) -> list[Given[Any]]:
        """Highest roll first. Those who tie roll again."""
        if len({given.kingdom.id for given in rivals}) < 2:
            return list(rivals)
        by_face: dict[int, list[Given[Any]]] = {}
        for given in rivals:
            by_face.setdefault(self.draw_lot(matter, given, attempt), []).append(given)
        ranks = (by_face[face] for face in sorted(by_face, reverse=True))
        return [given for tied in ranks for given in self.by_lot(matter, tied, attempt + 1)]

    def draw_lot(self, matter: Matter, given: Given[Any], attempt: int) -> int:
        """A kingdom that meets its rivals over one matter again keeps the roll it made."""
        address = "/".join(["rivals", *matter, str(attempt), given.kingdom.id])
        if address not in self.lots:
            with self.clerk.carrying_out(given):
                self.lots[address] = self.clerk.roll(
                    "d20",
                    address,
                    rules.SIMULTANEOUS,
                    "Rivals roll again" if attempt > 1 else "Rivals roll",
                    given.kingdom,
                    seed_of=PUBLIC,
                )
        return self.lots[address].total

    def rolls_over(self, matter: Matter) -> list[Cite]:
        prefix = "/".join(["rivals", *matter, ""])
        return [roll.cite for address, roll in self.lots.items() if address.startswith(prefix)]
