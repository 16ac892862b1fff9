"""Whether an order can be done, and at what cost. The bot asks this as the judge does."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from ledger.core.base.amounts import ZERO, Term, exact, parse_amount, total
from ledger.core.base.audience import EVERYONE, Audience, covers, overlap, sees
from ledger.core.base.errors import Refused
from ledger.core.base.rules import Impossible
from ledger.core.kit.sums import negated
from ledger.core.rulebook.scope import Scope, Track
from ledger.core.state.game import Kingdom
from ledger.rulesets.freeform import rules
from ledger.rulesets.freeform.book.definitions import OwnOrder
from ledger.rulesets.freeform.book.phrasing import Blank, BlankKind
from ledger.rulesets.freeform.language.formulas import Formula
from ledger.rulesets.freeform.play.effects import failing_under
from ledger.rulesets.freeform.play.reckoning import Known, Local, Reckoner


class Charge(NamedTuple):
    track: Track
    cost: Formula
    terms: tuple[Term, ...]  # as they are to be posted


def filled_in(
    scope: Scope, giver: Kingdom, order: OwnOrder, blanks: Mapping[str, str]
) -> dict[str, Local]:
    """What each blank of an order stands for in its formulas."""
    try:
        found = {
            name: _local(scope, blank, blanks[name])
            for name, blank in order.phrasing.blanks.items()
        }
    except (KeyError, Refused):
        advice = f"It is now written `{order.phrasing.usage}`."
        raise Impossible(rules.ORDERS, f"That order has been amended since. {advice}") from None
    for other in (each for each in found.values() if isinstance(each, Kingdom)):
        if other is giver or other.retired:
            raise Impossible(order.rule, "It must name another kingdom that is in play.")
    return found


def _local(scope: Scope, blank: Blank, given: str) -> Local:
    match blank.kind:
        case BlankKind.KINGDOM:
            return scope.game.kingdom(given)
        case BlankKind.COUNT | BlankKind.AMOUNT:
            return Known(parse_amount(given))
        case BlankKind.TEXT:
            return given
        case BlankKind.CHOICE:
            return Known(blank.choices[given], word=given.replace("-", " "))


def check_requirements(reckoner: Reckoner, order: OwnOrder, told: Audience = EVERYONE) -> None:
    """Raise `Impossible` at the first that is not met, with its numbers if `told` may see them."""
    for _, needed in order.requires:
        with failing_under(order.rule, needed):
            if reckoner.knows(needed) and not reckoner.value(needed):
                inputs = reckoner.inputs(needed)
                shown = inputs and covers(reckoner.audience(needed), told)
                aside = f" ({inputs})" if shown else ""
                raise Impossible(order.rule, f"It requires {needed.text}{aside}.")


def charges(reckoner: Reckoner, order: OwnOrder, told: Audience = EVERYONE) -> list[Charge]:
    """The postings that pay for an order. Raises `Impossible` unless it can be paid in full."""
    kingdom, found = reckoner.kingdom, []
    for id_, cost in order.costs.items():
        track = reckoner.scope.tracks[id_]
        readers = track.readers(kingdom)
        if not (reckoner.knows(cost) and sees(reckoner.scope.viewer, readers)):
            continue
        with failing_under(order.rule, cost):
            terms = reckoner.terms(cost)
        # Rounded up, or an order split into crumbs would be free.
        unit = 1 if track.whole else 1000
        due = Fraction(ceil(total(terms) * unit), unit)
        if due < 0:
            raise Impossible(order.rule, f"Its cost in {track.name} would be less than nothing.")
        if due and kingdom[id_] - due < (track.floor or ZERO):
            sums = f" (it takes {exact(due)}, and {kingdom.name} has {exact(kingdom[id_])})"
            aside = sums if covers(overlap(reckoner.audience(cost), readers), told) else ""
            raise Impossible(order.rule, f"There is too little {track.name}{aside}.")
        terms.append(Term("rounding", due - total(terms)))
        found.append(Charge(track, cost, negated(terms)))
    return found
