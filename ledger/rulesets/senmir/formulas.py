"""The book's arithmetic. `resolve`, the sheet and `calc` all call these."""

from collections.abc import Mapping
from fractions import Fraction
from math import floor

from ledger.core.base.amounts import ZERO, Term, exact, term, total
from ledger.core.base.expressions import Expression
from ledger.core.base.names import title
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.contract import Figure
from ledger.rulesets.senmir import rules
from ledger.rulesets.senmir.tables import ATTRIBUTES, Tables, read_tax

Values = Mapping[str, Fraction]


def _of(values: Values, track: str) -> Term:
    return Term(title(track), values.get(track, ZERO))


def _product(values: Values, first: str, second: str) -> Term:
    one, other = _of(values, first), _of(values, second)
    return Term(f"{one.label} x {other.label}", one.amount * other.amount)


def _rounded_down(name: str, rule: Rule, *terms: Term) -> Figure:
    rounding = Term("rounded down", floor(total(terms)) - total(terms))
    return Figure(name, rule, (*terms, rounding) if rounding.amount else terms)


def population(tables: Tables, values: Values) -> Figure:
    product, divisor = _product(values, "stability", "economy"), tables.formulas.population_divisor
    people = Term(f"{product.label} / {divisor}", product.amount / divisor)
    return _rounded_down("population", rules.POPULATION, _of(values, "size"), people)


def max_troops(_tables: Tables, values: Values) -> Figure:
    return Figure("max_troops", rules.TROOPS_CAP, (_of(values, "military"),))


def max_prestige(_tables: Tables, values: Values) -> Figure:
    terms = (_of(values, "stability"), _of(values, "negotiation"))
    return Figure("max_prestige", rules.PRESTIGE_CAP, terms)


def max_crime(tables: Tables, values: Values) -> Figure:
    factor = tables.formulas.crime_per_stability
    order = Term(f"Stability x {exact(factor)}", _of(values, "stability").amount * factor)
    return _rounded_down("max_crime", rules.CRIME_CAP, _of(values, "intrigue"), order)


def max_piety(_tables: Tables, values: Values) -> Figure:
    return Figure("max_piety", rules.PIETY_CAP, (_of(values, "religion"),))


def max_unrest(_tables: Tables, values: Values) -> Figure:
    return Figure("max_unrest", rules.UNREST_CAP, (_product(values, "stability", "military"),))


CAPS = (max_troops, max_prestige, max_crime, max_piety, max_unrest)


def attribute_fault(tables: Tables, values: Values) -> str | None:
    """Why a new kingdom may not have these attributes."""
    base, points = tables.creation.base_attribute, tables.creation.points
    if low := [name for name in ATTRIBUTES if values[name] < base]:
        return f"{low[0]} is {values[low[0]]}, but every attribute starts at {base}"
    spent, due = sum(values[name] for name in ATTRIBUTES), base * len(ATTRIBUTES) + points
    if spent != due:
        return f"they add up to {spent}, not {due}: each starts at {base}, with {points} to share"
    return None


def income(values: Values, tax: Fraction) -> tuple[Term, Term]:
    size = _of(values, "size").amount
    return _of(values, "economy"), Term(f"Tax {exact(tax)} x Size {size}", tax * size)


def starting_wealth(values: Values, tax: str) -> Figure:
    rate = read_tax(tax)
    mean = rate.mean() if isinstance(rate, Expression) else rate
    return _rounded_down("wealth", rules.STARTING_WEALTH, *income(values, mean))


def _for_capital(tables: Tables, cost: Fraction) -> Fraction:
    return Fraction(floor(cost * tables.formulas.capital_share))


def settlement_upkeep(tables: Tables, level: str, capital: bool) -> Fraction:
    upkeep = tables.settlements[level].upkeep
    return _for_capital(tables, upkeep) if capital else upkeep


def build_cost(tables: Tables, level: str) -> Figure:
    return Figure("cost", rules.BUILD, (Term(title(level), tables.settlements[level].build),))


def upgrade(tables: Tables, level: str, capital: bool) -> tuple[str, Figure]:
    """The next level, and the cost of reaching it: the figure in the present level's row."""
    above, cost = tables.level_above(level), tables.settlements[level].upgrade
    if above is None or cost is None:
        raise Impossible(rules.UPGRADE, f"A {title(level)} cannot be upgraded.")
    terms = [Term(f"{title(level)} to {title(above)}", cost)]
    if capital:
        terms.append(Term("the Capital's discount", _for_capital(tables, cost) - cost))
    return above, Figure("cost", rules.UPGRADE, tuple(terms))


def months(tables: Tables, cost: Fraction) -> Figure:
    rate = tables.formulas.wealth_per_month
    time = _rounded_down("months", rules.WORKS, Term(f"{exact(cost)} Wealth / {rate}", cost / rate))
    return time if time.value >= 1 else Figure("months", rules.WORKS, (term("the least", 1),))


def npc_price(
    tables: Tables, stock: Fraction, size: Fraction, wanted: bool
) -> tuple[Fraction, str]:
    """One good's price, and any reason for it. Plenty outranks want, which comes of lack."""
    trade = tables.trade
    if stock >= (trade.large_abundance if size >= trade.large_kingdom else trade.small_abundance):
        return trade.abundant_price, "abundant"
    return (trade.wanted_price, "wanted") if wanted else (trade.base_price, "")


def check_modifiers(values: Values, attribute: str) -> list[Term]:
    penalties = ["prestige", "piety"] if attribute in ("stability", "negotiation") else ["piety"]
    debts = (_of(values, track) for track in penalties)
    return [_of(values, attribute), *(debt for debt in debts if debt.amount < 0)]
