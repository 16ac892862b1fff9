"""yak's formulas for `calc`."""

from ledger.core.contract import Calculator, Figure
from ledger.core.errors import Refused
from ledger.core.shapes import Natural, Shape
from ledger.rulesets.yak import rules, strength
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import Stance, read_units


class StrengthKeys(Shape, frozen=True):
    """The strength and hit points of some units."""

    units: str
    stance: Stance
    terrain: str | None = None
    fort: str = "no"
    against: str = ""
    offensive_strategy: Natural = 0
    defensive_strategy: Natural = 0


def _strength(tables: Tables, keys: StrengthKeys) -> list[Figure]:
    stacks = read_units(tables, [keys.units])
    if not stacks:
        raise Refused("name at least one unit, such as units=infantry")
    here = strength.Situation(
        keys.stance,
        strength.read_terrain(tables, keys.terrain),
        strength.fort_bonus(tables, keys.fort),
        read_units(tables, [keys.against]),
        keys.offensive_strategy if keys.stance == "offensive" else keys.defensive_strategy,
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
