"""The GM's tracks and values, as the core wants them for a sheet."""

from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import floor

from ledger.core.base.amounts import Term, term, thousandths, total
from ledger.core.base.names import title
from ledger.core.rulebook.figures import Figure
from ledger.core.rulebook.scope import Cap, Scope, Track
from ledger.core.state.game import Kingdom
from ledger.rulesets.freeform import rules
from ledger.rulesets.freeform.book.definitions import OwnTrack, book_of
from ledger.rulesets.freeform.land import atlas
from ledger.rulesets.freeform.language.arithmetic import Unworkable
from ledger.rulesets.freeform.language.formulas import Formula
from ledger.rulesets.freeform.play.reckoning import LAND, Reckoner


def all_tracks(scope: Scope) -> list[Track]:
    return [
        Track(
            id_,
            title(id_),
            whole=own.keys.whole,
            floor=own.floor,
            cap=Cap(partial(_cap, id_, own, own.cap), own.rule) if own.cap else None,
            tradable=own.keys.tradable,
            seen_by=own.keys.seen_by,
        )
        for id_, own in book_of(scope).tracks.items()
    ]


def _cap(id_: str, own: OwnTrack, formula: Formula, scope: Scope, kingdom: Kingdom) -> Figure:
    try:
        terms = Reckoner(scope, kingdom).terms(formula)
    except Unworkable as failure:
        terms = [Term(f"as it stands, since `{formula.text}` fails: {failure}", kingdom[id_])]
    asked = total(terms)
    cap = Fraction(floor(asked)) if own.keys.whole else thousandths(asked)
    if cap != asked:
        terms.append(Term("rounding", cap - asked))
    if own.floor is not None and cap < own.floor:
        terms.append(Term("raised to the minimum", own.floor - cap))
    return Figure(f"max-{id_}", own.rule, tuple(terms))


def of(scope: Scope, kingdom: Kingdom) -> list[Figure]:
    """The values that differ by kingdom, as far as the viewer could work them out."""
    if kingdom.npc or kingdom.retired:
        return []
    book, reckoner, found = book_of(scope), Reckoner(scope, kingdom), []
    for id_, value in book.values.items():
        constant = all(name in book.values for name in book.behind[id_])
        if not constant and reckoner.knows(value.formula):
            with suppress(Unworkable):
                found.append(Figure(id_, value.rule, tuple(reckoner.terms(value.formula))))
    held = atlas.held_by(scope, kingdom)
    if held and LAND not in book.tracks and LAND not in book.values:
        found.append(Figure(LAND, rules.LAND, tuple(term(place.name, 1) for place in held)))
    return found
