"""Carries out all the kingdoms' orders together, each kingdom's in the order written.

A kingdom runs down its list until it comes to an order that bears on another's: a claim on the
same square, a deal with the same NPC, the other half of a trade. There it waits, and when all who
are concerned have arrived their orders *meet*. So neither the kingdoms' names nor the order in
which their posts came in can change anything.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ledger.core.base.audience import EVERYONE, GM_ONLY
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk, Given
from ledger.core.rulebook.grammar import Deed
from ledger.rulesets.senmir import economy, fortunes, land, orders, rules, settlements, trade
from ledger.rulesets.senmir.lots import Lots, Matter
from ledger.rulesets.senmir.orders import Annex, Buy, Claim, Deal, Offer, Sell

# The orders that bear on no other kingdom's.
_OWN_AFFAIRS: dict[type[Deed], Callable[[Clerk, Given[Any]], None]] = {
    orders.Found: settlements.found,
    orders.Upgrade: settlements.upgrade,
    orders.Build: settlements.build,
    orders.MoveCapital: settlements.order_capital_move,
    orders.Raise: economy.raise_troops,
    orders.Disband: economy.disband_troops,
    orders.Spend: fortunes.spend,
    orders.Check: fortunes.check,
}


def void_orders_of_the_annexed(clerk: Clerk) -> None:
    for given in clerk.orders:
        if land.is_annexed(given.kingdom) and given.deed.verb.startswith(rules.RULES.prefix):
            with clerk.carrying_out(given):
                raise Impossible(rules.ANNEXED, f"{given.kingdom.name} has been annexed.")


def carry_out_orders(clerk: Clerk) -> None:
    listed = (g for g in clerk.orders if isinstance(g.deed, (*_OWN_AFFAIRS, Claim, Offer, Deal)))
    _Month(clerk, (given for given in listed if not land.is_annexed(given.kingdom))).run()


def annex_the_defeated(clerk: Clerk) -> None:
    """After everything else, so that no other order depends on whether it came first."""
    annexations = [given for given in clerk.given(Annex) if not land.is_annexed(given.kingdom)]

    def has_rival(given: Given[Annex]) -> bool:
        others = (each for each in annexations if each.kingdom is not given.kingdom)
        realms = {given.kingdom.id, given.deed.realm}
        return any(realms & {each.kingdom.id, each.deed.realm} for each in others)

    alone = [given for given in annexations if not has_rival(given)]
    rivals = [given for given in annexations if has_rival(given)]
    lots, matter = Lots(clerk), ("annex",)
    for given in [*alone, *lots.ranked(matter, rivals, "Roll for who annexes first")]:
        rolls = lots.cites(matter) if has_rival(given) else []
        with clerk.because(*rolls), clerk.carrying_out(given):
            land.annex(clerk, given)


class _Month:
    def __init__(self, clerk: Clerk, all_orders: Iterable[Given[Deed]]) -> None:
        self.clerk = clerk
        self.lots = Lots(clerk)
        self.queues: dict[str, list[tuple[Matter, Given[Any]]]] = {}
        self.dealt: set[tuple[str, str, str, type[Deed]]] = set()
        for given in all_orders:
            self.queues.setdefault(given.kingdom.id, []).append((self.matter(given), given))

    def matter(self, given: Given[Any]) -> Matter:
        """Empty for an order that bears on no other kingdom's."""
        match given.deed:
            case Claim(square=square):
                return ("claim", square.lower())
            case Offer(realm=realm):
                return ("offer", realm)
            case Deal(realm=realm, good=good) if self.clerk.game.kingdom(realm).npc:
                return ("market", realm, good)
            case Deal():
                return ("trade", *trade.terms_of(self.clerk, given))
        return ()

    def run(self) -> None:
        while True:
            for queue in self.queues.values():
                while queue and not queue[0][0]:
                    self.carry_out(queue.pop(0)[1])
            awaited = sorted({queue[0][0] for queue in self.queues.values() if queue})
            if not awaited:
                return
            waits = {matter: self.waits_on(matter) for matter in awaited}
            ready = [matter for matter in awaited if waits[matter] == {matter}]
            for matter in ready:
                self.meet(matter, self.next_on(matter))
            if not ready:
                self.untie(_knot(waits))

    def next_on(self, matter: Matter) -> list[Given[Any]]:
        """Each kingdom's next order on a matter, however far down its list."""
        found = (next((g for m, g in queue if m == matter), None) for queue in self.queues.values())
        return [given for given in found if given]

    def waits_on(self, matter: Matter) -> set[Matter]:
        """Where the kingdoms that a matter concerns have got to."""
        return {self.queues[given.kingdom.id][0][0] for given in self.next_on(matter)}

    def has_come_up(self, given: Given[Any]) -> bool:
        return self.queues[given.kingdom.id][0][1] is given

    def untie(self, knot: Sequence[Matter]) -> None:
        """Lists that name the same things in opposite order would wait for ever.

        So orders are brought forward, but only those that need nothing from the ones above them.
        A meeting that everyone can attend goes first. Failing that, all go ahead with who can.
        """
        called = {matter: self.next_on(matter) for matter in knot}
        meetings = {m: present for m, present in called.items() if all(map(self.is_ripe, present))}
        meetings = meetings or {
            matter: [given for given in present if self.has_come_up(given) or self.is_ripe(given)]
            for matter, present in called.items()
        }
        everyone = [given for present in meetings.values() for given in present]
        waiting = list(filter(self.has_come_up, everyone))
        if len({given.kingdom.id for given in everyone}) < len(everyone):
            all_open = all(given.cite.audience == EVERYONE for given in everyone)
            with self.clerk.because(within=EVERYONE if all_open else GM_ONLY):
                waiting = self.lots.ranked(("order",), waiting, "Roll for whose order comes first")
        for matter in dict.fromkeys(map(self.matter, waiting)):
            self.meet(matter, meetings[matter])

    def is_ripe(self, given: Given[Any]) -> bool:
        try:
            match given.deed:
                case Claim():
                    land.check_claim(self.clerk, given)
                case Offer():
                    land.check_offer(self.clerk, given)
                case Deal():
                    trade.check_own_half(self.clerk, given)
        except Impossible:
            return False
        return True

    def meet(self, matter: Matter, present: list[Given[Any]]) -> None:
        for given in present:
            queue = self.queues[given.kingdom.id]
            del queue[next(n for n, (_, each) in enumerate(queue) if each is given)]
        if matter[0] == "claim":
            self.settle_claims(matter, present)
        elif matter[0] == "trade":
            trade.between_players(self.clerk, present)
        else:
            npc = self.clerk.game.kingdom(matter[1])
            for given in self.lots.ranked(
                matter, present, f"Roll for who reaches {npc.name} first"
            ):
                with self.clerk.because(*self.lots.cites(matter)):
                    self.carry_out(given)

    def settle_claims(self, matter: Matter, present: list[Given[Claim]]) -> None:
        rivals, square = [], present[0].deed.square
        for given in present:
            with self.clerk.carrying_out(given):
                land.check_claim(self.clerk, given)
                land.ask_about_obstacle(self.clerk, given)
                rivals.append(given)
        ranked = self.lots.ranked(matter, rivals, f"Roll for {square}")
        for given in ranked:
            with self.clerk.because(*self.lots.cites(matter)), self.clerk.carrying_out(given):
                if given is not ranked[0]:
                    winner = land.known_as(self.clerk, ranked[0].kingdom)
                    raise Impossible(rules.SIMULTANEOUS, f"The roll gives {square} to {winner}.")
                land.claim(self.clerk, given)

    def carry_out(self, given: Given[Any]) -> None:
        with self.clerk.carrying_out(given):
            match given.deed:
                case Deal():
                    self.deal(given)
                case Offer():
                    land.offer(self.clerk, given)
                case order:
                    _OWN_AFFAIRS[type(order)](self.clerk, given)

    def deal(self, given: Given[Deal]) -> None:
        order, kingdom = given.deed, given.kingdom
        opposite, done = (Buy, "bought") if isinstance(order, Sell) else (Sell, "sold")
        if (kingdom.id, order.realm, order.good, opposite) in self.dealt:
            reason = f"{kingdom.name} has already {done} that good there this month."
            raise Impossible(rules.NO_BUY_BACK, reason)
        trade.with_npc(self.clerk, given)
        self.dealt.add((kingdom.id, order.realm, order.good, type(order)))


def _knot(waits: dict[Matter, set[Matter]]) -> list[Matter]:
    """Meetings that wait on each other and on nothing else. Those outside it can go on waiting."""

    def reach(matter: Matter) -> set[Matter]:
        found = {matter}
        while more := {further for each in found for further in waits[each]} - found:
            found |= more
        return found

    smallest = min(map(reach, waits), key=len)
    return sorted(smallest)
