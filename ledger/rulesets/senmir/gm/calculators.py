"""The calculators: a new kingdom's numbers, and the cost and time of works."""

from fractions import Fraction

from ledger.core.base.errors import Refused
from ledger.core.base.names import look_up
from ledger.core.base.shapes import Shape
from ledger.core.kit.refusals import refusing
from ledger.core.rulebook.contract import Calculator
from ledger.core.rulebook.figures import Figure
from ledger.rulesets.senmir.attributes import formulas
from ledger.rulesets.senmir.settlements import costs
from ledger.rulesets.senmir.tables import ATTRIBUTES, Tables


class KingdomKeys(Shape, frozen=True):
    """A new kingdom's Population, Wealth and caps."""

    stability: int
    economy: int
    negotiation: int
    military: int
    intrigue: int
    religion: int
    tax: str | None = None


def _kingdom(tables: Tables, keys: KingdomKeys) -> list[Figure]:
    values = {name: Fraction(getattr(keys, name)) for name in ATTRIBUTES}
    if fault := formulas.attribute_fault(tables, values):
        raise Refused(fault)
    values["size"] = Fraction(tables.creation.size)
    return [
        formulas.population(tables, values),
        formulas.starting_wealth(values, tables.options.flat_tax if keys.tax is None else keys.tax),
        *(cap(tables, values) for cap in formulas.CAPS),
    ]


class BuildKeys(Shape, frozen=True):
    """The cost and time of founding a settlement."""

    level: str


def _build(tables: Tables, keys: BuildKeys) -> list[Figure]:
    cost = costs.build_cost(tables, look_up("level", keys.level, tables.settlements)[0])
    return [cost, costs.months(tables, cost.value)]


class UpgradeKeys(Shape, frozen=True):
    """The cost and time of upgrading a settlement from the level it has now."""

    level: str
    capital: bool = False


def _upgrade(tables: Tables, keys: UpgradeKeys) -> list[Figure]:
    level, _ = look_up("level", keys.level, tables.settlements)
    with refusing():
        _, cost = costs.upgrade_cost(tables, level, keys.capital)
    return [cost, costs.months(tables, cost.value)]


CALCULATORS = (
    Calculator(
        "kingdom",
        KingdomKeys,
        _kingdom,
        "stability=4 economy=3 negotiation=2 military=3 intrigue=2 religion=2 tax=1d6",
    ),
    Calculator("build", BuildKeys, _build, "level=metropolis"),
    Calculator("upgrade", UpgradeKeys, _upgrade, "level=large-city capital=yes"),
)
