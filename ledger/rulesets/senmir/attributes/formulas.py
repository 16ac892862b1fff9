"""The derived attributes, worked out alike for a turn, a sheet and a calculator."""

from collections.abc import Mapping
from fractions import Fraction

from ledger.core.base.amounts import ZERO, Term, exact
from ledger.core.base.expressions import Expression
from ledger.core.base.names import title
from ledger.core.kit.sums import rounded_down
from ledger.core.rulebook.figures import Figure
from ledger.rulesets.senmir import rules
from ledger.rulesets.senmir.tables import ATTRIBUTES, Tables, read_tax

Values = Mapping[str, Fraction]  # a kingdom's tracks, by id


def term_of(values: Values, track: str) -> Term:
    return Term(title(track), values.get(track, ZERO))


def _product(values: Values, first: str, second: str) -> Term:
    one, other = term_of(values, first), term_of(values, second)
    return Term(f"{one.label} x {other.label}", one.amount * other.amount)


def population(tables: Tables, values: Values) -> Figure:
    product, divisor = _product(values, "stability", "economy"), tables.formulas.population_divisor
    people = Term(f"{product.label} / {divisor}", product.amount / divisor)
    return Figure("population", rules.POPULATION, rounded_down([term_of(values, "size"), people]))


def max_troops(_tables: Tables, values: Values) -> Figure:
    return Figure("max_troops", rules.TROOPS_CAP, (term_of(values, "military"),))


def max_prestige(_tables: Tables, values: Values) -> Figure:
    terms = (term_of(values, "stability"), term_of(values, "negotiation"))
    return Figure("max_prestige", rules.PRESTIGE_CAP, terms)


def max_crime(tables: Tables, values: Values) -> Figure:
    factor = tables.formulas.crime_per_stability
    order = Term(f"Stability x {exact(factor)}", term_of(values, "stability").amount * factor)
    return Figure("max_crime", rules.CRIME_CAP, rounded_down([term_of(values, "intrigue"), order]))


def max_piety(_tables: Tables, values: Values) -> Figure:
    return Figure("max_piety", rules.PIETY_CAP, (term_of(values, "religion"),))


def max_unrest(_tables: Tables, values: Values) -> Figure:
    return Figure("max_unrest", rules.UNREST_CAP, (_product(values, "stability", "military"),))


CAPS = (max_troops, max_prestige, max_crime, max_piety, max_unrest)


def attribute_fault(tables: Tables, values: Values) -> str | None:
    """The reason why a new kingdom may not have these attributes, if there is one."""
    base, points = tables.creation.base_attribute, tables.creation.points
    if low := [name for name in ATTRIBUTES if values[name] < base]:
        return f"{low[0]} is {values[low[0]]}, but every attribute starts at {base}"
    spent, due = sum(values[name] for name in ATTRIBUTES), base * len(ATTRIBUTES) + points
    if spent != due:
        return f"they add up to {spent}, not {due}: each starts at {base}, with {points} to share"
    return None


def income(values: Values, tax: Fraction) -> tuple[Term, Term]:
    size = term_of(values, "size").amount
    return term_of(values, "economy"), Term(f"Tax {exact(tax)} x Size {size}", tax * size)


def starting_wealth(values: Values, tax: str) -> Figure:
    rate = read_tax(tax)
    mean = rate.mean() if isinstance(rate, Expression) else rate
    return Figure("wealth", rules.STARTING_WEALTH, rounded_down(income(values, mean)))
