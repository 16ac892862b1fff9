"""yak's formulas for `calc`."""

from ledger.core.contract import Calculator, Figure
from ledger.core.errors import Refused
from ledger.core.shapes import Shape
from ledger.rulesets.yak import rules, strength
from ledger.rulesets.yak.holdings import General, Stance
from ledger.rulesets.yak.tables import Tables, Tier
from ledger.rulesets.yak.units import read_units


class StrengthKeys(Shape, frozen=True):
    """The strength and hit points of some units."""

    units: str
    stance: Stance
    terrain: str | None = None
    fort: str = "no"
    against: str = ""
    offensive_strategy: Tier = 0
    defensive_strategy: Tier = 0


def _strength(tables: Tables, keys: StrengthKeys) -> list[Figure]:
    stacks = read_units(tables, [keys.units])
    if not stacks:
        raise Refused("name at least one unit, such as units=infantry")
    _, fort = strength.read_fort(tables, keys.fort)
    here = strength.Situation(
        keys.stance,
        strength.read_terrain(tables, keys.terrain),
        fort,
        read_units(tables, [keys.against]),
        General(
            offensive_strategy=keys.offensive_strategy, defensive_strategy=keys.defensive_strategy
        ),
    )
    return [
        Figure("strength", rules.STRENGTH, strength.army_strength(tables, stacks, here)),
        Figure("hp", rules.UNITS, strength.hit_points(tables, stacks)),
    ]


CALCULATORS = (
    Calculator(
        "strength",
        StrengthKeys,
        _strength,
        "units=archer stance=defensive terrain=hills fort=walls",
    ),
)
