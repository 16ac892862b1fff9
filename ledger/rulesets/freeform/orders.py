"""Judging the orders that the set-up defines: requirements, costs, delays and effects."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from ledger.core.base.amounts import ZERO, Term, exact, parse_amount, total
from ledger.core.base.audience import EVERYONE, Audience, covers, overlap, sees
from ledger.core.base.errors import Refused
from ledger.core.base.hashing import tagged_hash
from ledger.core.base.names import counted
from ledger.core.base.rules import Impossible
from ledger.core.base.wording import Prose
from ledger.core.events.codec import to_json
from ledger.core.rulebook.clerk import Clerk, Given
from ledger.core.rulebook.contract import Track
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holding, Kingdom
from ledger.rulesets.freeform import rules
from ledger.rulesets.freeform.book import OwnOrder, book_of
from ledger.rulesets.freeform.effects import Occasion, Performance, failing_under
from ledger.rulesets.freeform.formulas import Formula
from ledger.rulesets.freeform.reckoning import Known, Local, Reckoner
from ledger.rulesets.freeform.wording import CHOICE, KINGDOM, TEXT, Blank, HouseOrder


class Undertaking(Holding, frozen=True):
    """An order that has been paid for, and waits out its delay."""

    kind = "freeform.undertaking/1"
    key: str
    deed: HouseOrder
    text: Prose
    due: int
    secret: bool = False

    @property
    def id(self) -> str:
        return f"undertaking-{self.key}"

    def __str__(self) -> str:
        return f"Under way: {self.text}, due in turn {self.due}"


def in_turn(clerk: Clerk) -> list[Kingdom]:
    """A different kingdom goes first each turn, so that no name has the advantage."""
    players = [kingdom for kingdom in clerk.realms if not kingdom.npc]
    first = (clerk.turn - 1) % max(len(players), 1)
    return players[first:] + players[:first]


def finish_undertakings(clerk: Clerk) -> None:
    for kingdom in in_turn(clerk):
        for work in (each for each in kingdom.all(Undertaking) if each.due <= clerk.turn):
            begun = kingdom.origin(work)
            with clerk.because(begun, within=begun.audience):
                clerk.remove(kingdom, work, rules.ORDERS, f"The time has come for: {work.text}.")
                try:
                    occasion = _occasion(kingdom, work.key, work.secret)
                    order, doing = _begin(clerk, kingdom, work.deed, occasion, begun.audience)
                    doing.run(order.script)
                except Impossible as failure:
                    clerk.tell(kingdom, failure.rule, failure.reason)


def carry_out_orders(clerk: Clerk) -> None:
    """All are paid for before any strikes another kingdom, so none is robbed of its turn."""
    aimed = []
    for kingdom in in_turn(clerk):
        done: Counter[str] = Counter()
        for key, given in _keyed(clerk, kingdom):
            with clerk.carrying_out(given):
                occasion = _occasion(kingdom, key, given.secret)
                order, doing = _begin(clerk, kingdom, given.deed, occasion, given.cite.audience)
                if order.keys.limit and done[order.form.id] >= order.keys.limit:
                    often = counted(order.keys.limit, "time")
                    raise Impossible(order.rule, f"It can be done only {often} a turn.")
                for track, cost, terms in price(doing, order, doing.told):
                    doing.enter(kingdom, track, cost, terms)
                done[order.form.id] += 1
                if order.keys.delay:
                    _undertake(clerk, given, order, doing, key)
                elif any(isinstance(each, Kingdom) for each in doing.locals.values()):
                    aimed.append((given, order, doing))
                else:
                    _take_effect(clerk, given, order, doing)
    for given, order, doing in aimed:
        with clerk.carrying_out(given):
            _take_effect(clerk, given, order, doing)


def _keyed(clerk: Clerk, kingdom: Kingdom) -> Iterator[tuple[str, Given[HouseOrder]]]:
    """Each order under a key that no different order can move, and that counts no secret one."""
    seen: Counter[str] = Counter()
    for given in clerk.given(HouseOrder, kingdom):
        blanks = tagged_hash("turnledger/freeform/1", to_json(given.deed.blanks))[:6]
        key = f"t{clerk.turn}-{'secret-' * given.secret}{given.deed.order}-{blanks}"
        seen[key] += 1
        yield key + f"-{seen[key]}" * (seen[key] > 1), given


def _occasion(kingdom: Kingdom, key: str, secret: bool) -> Occasion:
    return Occasion(f"freeform/{kingdom.id}/orders/{key}", secret=secret)


def _begin(
    clerk: Clerk, kingdom: Kingdom, deed: HouseOrder, occasion: Occasion, told: Audience
) -> tuple[OwnOrder, Performance]:
    order = book_of(clerk).orders.get(deed.order)
    if order is None:
        raise Impossible(rules.ORDERS, "That order is no longer in the rules.")
    doing = Performance(clerk, kingdom, order.rule, deed.order, occasion, told)
    doing.locals = filled_in(clerk, kingdom, order, deed.blanks)
    return order, doing


def filled_in(
    scope: Scope, giver: Kingdom, order: OwnOrder, blanks: dict[str, str]
) -> dict[str, Local]:
    try:
        found = {
            name: _local(scope, blank, blanks[name]) for name, blank in order.form.blanks.items()
        }
    except (KeyError, Refused):
        advice = f"It is now written `{order.form.usage}`."
        raise Impossible(rules.ORDERS, f"That order has been amended since. {advice}") from None
    for other in (each for each in found.values() if isinstance(each, Kingdom)):
        if other is giver or other.retired:
            raise Impossible(order.rule, "It must name another kingdom that is in play.")
    return found


def _local(scope: Scope, blank: Blank, given: str) -> Local:
    if blank.kind == KINGDOM:
        return scope.game.kingdom(given)
    if blank.kind == CHOICE:
        return Known(blank.choices[given], word=given.replace("-", " "))
    return given if blank.kind == TEXT else Known(parse_amount(given))


def price(
    reckoner: Reckoner, order: OwnOrder, told: Audience = EVERYONE
) -> list[tuple[Track, Formula, list[Term]]]:
    """The postings that pay for an order. Raises `Impossible` unless it can be done in full."""
    kingdom, postings = reckoner.kingdom, []
    for _, needed in order.requires:
        with failing_under(order.rule, needed):
            if reckoner.knows(needed) and not reckoner.value(needed):
                inputs = reckoner.inputs(needed) * covers(reckoner.audience(needed), told)
                raise Impossible(order.rule, f"It requires {needed.text}{_aside(inputs)}.")
    for id_, cost in order.costs.items():
        track = reckoner.scope.tracks[id_]
        readers = track.readers(kingdom)
        if not (reckoner.knows(cost) and sees(reckoner.scope.viewer, readers)):
            continue
        with failing_under(order.rule, cost):
            terms = reckoner.terms(cost)
        # Up, or an order split into crumbs would be free.
        unit = 1 if track.whole else 1000
        due = Fraction(ceil(total(terms) * unit), unit)
        if due < 0:
            raise Impossible(order.rule, f"Its cost in {track.name} would be less than nothing.")
        if due and kingdom[id_] - due < (track.floor or ZERO):
            sums = f"it takes {exact(due)}, and {kingdom.name} has {exact(kingdom[id_])}"
            shown = covers(overlap(reckoner.audience(cost), readers), told)
            raise Impossible(order.rule, f"There is too little {track.name}{_aside(sums * shown)}.")
        terms.append(Term("rounding", due - total(terms)))
        postings.append((track, cost, [Term(part.label, -part.amount) for part in terms]))
    return postings


def _aside(text: str) -> str:
    return f" ({text})" if text else ""


def _undertake(
    clerk: Clerk, given: Given[HouseOrder], order: OwnOrder, doing: Performance, key: str
) -> None:
    names = {name: each.name for name, each in doing.locals.items() if isinstance(each, Kingdom)}
    text, due = order.form.filled(given.deed.blanks | names), clerk.turn + order.keys.delay
    work = Undertaking(key, given.deed, text, due, given.secret)
    clerk.add(given.kingdom, work, order.rule, f"It is due in turn {due}.", to=doing.told)


def _take_effect(
    clerk: Clerk, given: Given[HouseOrder], order: OwnOrder, doing: Performance
) -> None:
    begun = len(clerk.events)
    doing.run(order.script)
    # Whether something hidden came of it must not show.
    if not any(covers(event.audience, doing.told) for event in clerk.events[begun:]):
        clerk.tell(given.kingdom, order.rule, "It is done.")
