"""The numbers on a side's sheet, and paying from them."""

from collections.abc import Sequence
from math import ceil

from ledger.core.base.amounts import Term, term, total
from ledger.core.base.rules import Rule
from ledger.core.kit import paying
from ledger.core.kit.sums import nonzero
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope, Track
from ledger.core.state.game import Kingdom

SHMUCKERS = Track("shmuckers", "Shmuckers", tradable=True)
GEMS = Track("gems", "Gems", hidden_until_used=True, tradable=True)


def all_tracks(_: Scope) -> tuple[Track, ...]:
    return SHMUCKERS, GEMS


def rounded_up(terms: Sequence[Term]) -> tuple[Term, ...]:
    """A cost in whole Shmuckers or juice, without the terms that come to nothing."""
    rounding = term("rounded up", ceil(total(terms)) - total(terms))
    return nonzero((*terms, rounding))


def pay(clerk: Clerk, side: Kingdom, rule: Rule, text: str, *price: Term) -> None:
    """Pay a price in whole Shmuckers."""
    paying.pay(clerk, side, SHMUCKERS, rule, text, *rounded_up(price))
