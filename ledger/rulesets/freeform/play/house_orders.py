"""The orders that the set-up defines: their limits, their delays and when they take effect."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ledger.core.base.audience import Audience, covers
from ledger.core.base.hashing import tagged_hash
from ledger.core.base.names import counted
from ledger.core.base.rules import Impossible
from ledger.core.events.codec import to_json
from ledger.core.kit.phases import in_rotation, players
from ledger.core.kit.works import falling_due
from ledger.core.rulebook.actions import Action
from ledger.core.rulebook.clerk import Clerk, Given
from ledger.core.rulebook.grammar import Deed
from ledger.core.state.game import Kingdom
from ledger.rulesets.freeform import rules
from ledger.rulesets.freeform.book.definitions import OwnOrder, book_of
from ledger.rulesets.freeform.holdings import FilledOrder, Undertaking
from ledger.rulesets.freeform.play import costs
from ledger.rulesets.freeform.play.effects import Occasion, Performance


class Paid(NamedTuple):
    """An order that has been paid for, and has yet to take effect."""

    given: Given[Deed]
    order: OwnOrder
    doing: Performance


class Hearing(NamedTuple):
    """What the phase hands to one order."""

    clerk: Clerk
    given: Given[Deed]
    key: str
    done: Counter[str]  # how often its kingdom has done each order in this turn
    aimed: list[Paid]  # the orders, of any kingdom, that wait to strike another


class HouseOrder(FilledOrder, Action[Hearing], frozen=True):
    """Any order that the set-up defines. Its patterns and its help come from the tables."""

    verb = "freeform.order"

    def carry_out(self, hearing: Hearing, kingdom: Kingdom) -> None:
        clerk, given, key, done, aimed = hearing
        order, doing = _begin(clerk, kingdom, self, key, given.secret, given.cite.audience)
        if order.keys.limit and done[order.id] >= order.keys.limit:
            often = counted(order.keys.limit, "time")
            raise Impossible(order.rule, f"It can be done only {often} a turn.")
        costs.check_requirements(doing, order, doing.told)
        for track, cost, terms in costs.charges(doing, order, doing.told):
            doing.enter(kingdom, track, cost, terms)
        done[order.id] += 1

        named = {
            name: each.name for name, each in doing.locals.items() if isinstance(each, Kingdom)
        }
        if order.keys.delay:
            text, due = order.phrasing.filled(self.blanks | named), clerk.turn + order.keys.delay
            work = Undertaking(key, self, text, due, given.secret)
            clerk.add(kingdom, work, order.rule, f"It is due in turn {due}.", to=doing.told)
        elif named:
            aimed.append(Paid(given, order, doing))
        else:
            _take_effect(order, doing)


def take_orders(clerk: Clerk) -> None:
    """Charge for every order before any strikes another kingdom, so none is robbed of its turn."""
    aimed: list[Paid] = []
    for kingdom in in_rotation(clerk, players(clerk)):
        done: Counter[str] = Counter()
        for key, given in _keyed(clerk, kingdom):
            with clerk.carrying_out(given):
                given.deed.carry_out(Hearing(clerk, given, key, done, aimed), kingdom)
    for paid in aimed:
        with clerk.carrying_out(paid.given):
            _take_effect(paid.order, paid.doing)


def finish_undertakings(clerk: Clerk) -> None:
    for kingdom in in_rotation(clerk, players(clerk)):
        for work in falling_due(clerk, kingdom, Undertaking, lambda each: each.due <= clerk.turn):
            told = kingdom.origin(work).audience
            with clerk.because(within=told):
                clerk.remove(kingdom, work, rules.ORDERS, f"The time has come for: {work.text}.")
                try:
                    order, doing = _begin(clerk, kingdom, work.deed, work.key, work.secret, told)
                    doing.run(order.script)
                except Impossible as failure:
                    clerk.tell(kingdom, failure.rule, failure.reason)


def _keyed(clerk: Clerk, kingdom: Kingdom) -> Iterator[tuple[str, Given[HouseOrder]]]:
    """A kingdom's orders, each with a key that is made from its own words.

    Only repeats of one order are numbered, and secret ones are numbered apart. So a key stays the
    same when other orders come or go, and an open order's key gives no secret one away.
    """
    seen: Counter[str] = Counter()
    for given in clerk.given(HouseOrder, kingdom):
        blanks = tagged_hash("turnledger/freeform/1", to_json(given.deed.blanks))[:6]
        secrecy = "secret-" if given.secret else ""
        key = f"t{clerk.turn}-{secrecy}{given.deed.order}-{blanks}"
        seen[key] += 1
        yield (f"{key}-{seen[key]}" if seen[key] > 1 else key), given


def _begin(
    clerk: Clerk, kingdom: Kingdom, deed: FilledOrder, key: str, secret: bool, told: Audience
) -> tuple[OwnOrder, Performance]:
    """An order's definition as it stands today, and a running of it with its blanks filled."""
    order = book_of(clerk).orders.get(deed.order)
    if order is None:
        raise Impossible(rules.ORDERS, "That order is no longer in the rules.")
    occasion = Occasion(f"freeform/{kingdom.id}/orders/{key}", secret=secret)
    doing = Performance(clerk, kingdom, order.rule, order.id, occasion, told)
    doing.locals = costs.filled_in(clerk, kingdom, order, deed.blanks)
    return order, doing


def _take_effect(order: OwnOrder, doing: Performance) -> None:
    clerk = doing.clerk
    begun = len(clerk.events)
    doing.run(order.script)
    # Whether something hidden came of it must not show.
    if not any(covers(event.audience, doing.told) for event in clerk.events[begun:]):
        clerk.tell(doing.kingdom, order.rule, "It is done.")
