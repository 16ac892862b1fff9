"""A player for any set-up, and a world for it to play in."""

from collections.abc import Iterator, Sequence

from ledger.core.base.amounts import total
from ledger.core.base.rules import Impossible
from ledger.core.kit.bots import other_kingdoms, quoted
from ledger.core.rulebook.contract import Randomness, packaged
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.freeform.book.definitions import book_of
from ledger.rulesets.freeform.book.phrasing import Blank, BlankKind
from ledger.rulesets.freeform.play import costs
from ledger.rulesets.freeform.play.reckoning import Reckoner

_ORDERS_A_TURN = 3


def play(scope: Scope, kingdom: Kingdom, rng: Randomness) -> Iterator[str]:
    """Try a few orders at random, and give those that the kingdom can pay for."""
    known = list(book_of(scope).orders.values())
    targets = [each.id for each in other_kingdoms(scope, kingdom)] or [kingdom.id]
    # A copy to spend from, read as its player would read it.
    own = Scope(scope.game.copy(), scope.mix, kingdom.id)
    spender = own.game.kingdom(kingdom.id)
    for order in rng.sample(known, min(len(known), _ORDERS_A_TURN)):
        blanks = {name: _fill(blank, targets, rng) for name, blank in order.phrasing.blanks.items()}
        reckoner = Reckoner(own, spender)
        try:
            reckoner.locals = costs.filled_in(own, spender, order, blanks)
            costs.check_requirements(reckoner, order)
            charges = costs.charges(reckoner, order)
        except Impossible:
            continue
        for track, _, terms in charges:
            spender.tracks[track.id] = spender[track.id] + total(terms)
        yield order.phrasing.filled(blanks)


def _fill(blank: Blank, targets: Sequence[str], rng: Randomness) -> str:
    match blank.kind:
        case BlankKind.KINGDOM:
            return rng.choice(targets)
        case BlankKind.COUNT | BlankKind.AMOUNT:
            return str(rng.randint(1, 3))
        case BlankKind.TEXT:
            return "as is customary"
        case BlankKind.CHOICE:
            return rng.choice(list(blank.choices))


def sample(names: Sequence[str]) -> str:
    """The template's rules, for kingdoms that live round a ring."""
    rules, _, _ = packaged(__package__, "template.toml").partition("\n# A map")
    places, kingdoms = [], []
    for number, name in enumerate(names, 1):
        town, moor, onward = f"Town {number}", f"Moor {number}", f"Town {number % len(names) + 1}"
        places.append(f'"{town}" = {{ town = 2, ways = {{ "{moor}" = 15 }} }}')
        places.append(f'"{moor}" = {{ ways = {{ "{onward}" = 15 }} }}')
        kingdoms.append(f'[kingdoms.{quoted(name)}]\nland = ["{town}"]')
    return "\n".join([rules, "[map]", *places, *kingdoms, ""])
