"""The book's sums for a battle: headcounts, scale, room, damage dice and morale."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil

from ledger.core.base.amounts import ZERO, Term, term, total
from ledger.rulesets.fko.holdings.boxes import Box
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.tables.war import Band, Formation


def weighed(tables: Tables, crowds: Iterable[tuple[str, int]]) -> Fraction:
    """A headcount of so many of each size, in soldiers of medium size."""
    return sum((tables.sizes[size].weight * count for size, count in crowds), ZERO)


def scale(tables: Tables, headcount: Fraction) -> int:
    """The feet in a square."""
    combat = tables.combat
    feet, most = combat.square, combat.first_scale
    while headcount > most:
        feet, most = feet * combat.scale_step, most * combat.scale_step
    return feet


def footprint(
    tables: Tables, size: str, count: int, formation: Formation, feet: int, wide: int = 0
) -> Box:
    row = tables.sizes[size]
    each = row.weight * row.loose if formation == "loose" else row.weight
    crowding = (2 if formation == "tight" else 1) * feet**2 * each.denominator
    squares = -(-count * each.numerator * tables.combat.square**2 // crowding)
    return Box.holding(max(squares, 1), wide)


def soldiers_die(tables: Tables, soldiers: int) -> int:
    return max(soldiers // tables.combat.soldiers_per_side_of_die, 1)


def share_of_die(die: int, percents: Iterable[Term]) -> int:
    """Some percentages of a die. Only rounding away from zero gives the book's 1d4+1 and 1d10-1."""
    share = total(percents) * die / 100
    return ceil(share) if share > 0 else -ceil(-share)


def size_percent(tables: Tables, steps: int) -> Term:
    return term("size", steps * tables.combat.size_percent)


def dice(die: int, bonus: int) -> str:
    return f"1d{die}{bonus:+}" if bonus else f"1d{die}"


def morale_band(tables: Tables, morale: int, pride: int = 0, steady: int = 0) -> Band:
    """The bonuses that a morale gives.

    Pride raises each bonus that a band has; `steady` raises what is 0 where none is below.
    """
    bands = tables.morale.bands
    band = next((band for band in bands if morale >= band.least), bands[-1])
    if min(band.attack, band.armor) < 0:
        return band
    attack, armor = (bonus + pride if bonus else steady for bonus in (band.attack, band.armor))
    return Band(band.least, attack, armor)
