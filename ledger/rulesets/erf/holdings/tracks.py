"""The numbers on a side's sheet, and paying from them."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from ledger.core.base.amounts import Term, exact, term, total
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Track
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom

SHMUCKERS = Track("shmuckers", "Shmuckers", tradable=True)
GEMS = Track("gems", "Gems", hidden_until_used=True, tradable=True)


def all_tracks(_: Scope) -> tuple[Track, ...]:
    return SHMUCKERS, GEMS


def rounded_up(terms: Sequence[Term]) -> tuple[Term, ...]:
    """A cost in whole Shmuckers or juice, without the terms that come to nothing."""
    rounding = term("rounded up", ceil(total(terms)) - total(terms))
    return tuple(each for each in (*terms, rounding) if each.amount)


def rounded_down(terms: Sequence[Term]) -> tuple[Term, ...]:
    rounding = term("rounded down", -(total(terms) % 1))
    return tuple(each for each in (*terms, rounding) if each.amount)


def require(side: Kingdom, track: Track, amount: Fraction | int, rule: Rule) -> None:
    if side[track.id] < amount:
        needed, held = exact(Fraction(amount)), exact(side[track.id])
        raise Impossible(rule, f"It takes {needed} {track.name}, and {side.name} has {held}.")


def pay(clerk: Clerk, side: Kingdom, rule: Rule, text: str, *price: Term) -> None:
    terms = rounded_up(price)
    require(side, SHMUCKERS, total(terms), rule)
    clerk.post(side, SHMUCKERS, rule, text, *(Term(each.label, -each.amount) for each in terms))
