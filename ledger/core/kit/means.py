"""Whether a kingdom has the means for something."""

from fractions import Fraction

from ledger.core.base.amounts import exact
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.contract import Track
from ledger.core.state.game import Kingdom


def require(kingdom: Kingdom, track: Track, amount: Fraction | int, rule: Rule) -> None:
    if kingdom[track.id] < amount:
        needed, held = exact(Fraction(amount)), exact(kingdom[track.id])
        raise Impossible(rule, f"It takes {needed} {track.name}, and {kingdom.name} has {held}.")
