"""A player for any set-up: it tries orders at random, and gives those that it can pay for."""

from collections.abc import Iterator

from ledger.core.base.amounts import total
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.contract import Randomness
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.freeform import orders
from ledger.rulesets.freeform.book import book_of
from ledger.rulesets.freeform.reckoning import Reckoner
from ledger.rulesets.freeform.wording import CHOICE, KINGDOM, TEXT, Blank

_ORDERS_A_TURN = 3


def bot(scope: Scope, kingdom: Kingdom, rng: Randomness) -> Iterator[str]:
    known = list(book_of(scope).orders.values())
    others = [each.id for each in scope.game.kingdoms if each.id != kingdom.id and not each.retired]
    # A copy to spend from, read as its player would read it.
    own = Scope(scope.game.copy(), scope.mix, kingdom.id)
    for order in rng.sample(known, min(len(known), _ORDERS_A_TURN)):
        blanks = {
            name: _fill(blank, others or [kingdom.id], rng)
            for name, blank in order.form.blanks.items()
        }
        reckoner = Reckoner(own, own.game.kingdom(kingdom.id))
        try:
            reckoner.locals = orders.filled_in(own, reckoner.kingdom, order, blanks)
            postings = orders.price(reckoner, order)
        except Impossible:
            continue
        for track, _, terms in postings:
            reckoner.kingdom.tracks[track.id] = reckoner.kingdom[track.id] + total(terms)
        yield order.form.filled(blanks)


def _fill(blank: Blank, others: list[str], rng: Randomness) -> str:
    if blank.kind in (KINGDOM, CHOICE):
        return rng.choice(list(blank.choices) or others)
    return "as is customary" if blank.kind == TEXT else str(rng.randint(1, 3))
