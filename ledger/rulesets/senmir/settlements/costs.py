"""What a settlement costs to found, upgrade and keep, and how long its works take."""

from fractions import Fraction
from math import floor

from ledger.core.base.amounts import Term, exact, term, total
from ledger.core.base.names import title
from ledger.core.base.rules import Impossible
from ledger.core.kit.sums import rounded_down
from ledger.core.rulebook.figures import Figure
from ledger.rulesets.senmir import rules
from ledger.rulesets.senmir.tables import Tables


def _for_capital(tables: Tables, cost: Fraction) -> Fraction:
    return Fraction(floor(cost * tables.formulas.capital_share))


def settlement_upkeep(tables: Tables, level: str, capital: bool) -> Fraction:
    upkeep = tables.settlements[level].upkeep
    return _for_capital(tables, upkeep) if capital else upkeep


def build_cost(tables: Tables, level: str) -> Figure:
    return Figure("cost", rules.BUILD, (Term(title(level), tables.settlements[level].build),))


def upgrade_cost(tables: Tables, level: str, capital: bool) -> tuple[str, Figure]:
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
    time = rounded_down([Term(f"{exact(cost)} Wealth / {rate}", cost / rate)])
    return Figure("months", rules.WORKS, time if total(time) >= 1 else (term("the least", 1),))
