"""The calculators: what a design costs, what a city gives, and the price of each spell."""

from ledger.core.base.amounts import term
from ledger.core.base.shapes import Natural, Positive, Shape
from ledger.core.kit.refusals import refusing
from ledger.core.rulebook.contract import Calculator
from ledger.core.rulebook.figures import Figure, Finding
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.cities import buildings
from ledger.rulesets.erf.gm.spell_calculators import SPELL_CALCULATORS, Results
from ledger.rulesets.erf.holdings.units import Design, Stats
from ledger.rulesets.erf.tables import GAITS, Tables
from ledger.rulesets.erf.units import designs
from ledger.rulesets.erf.words.readers import read_choice


class UnitKeys(Shape, frozen=True):
    """A design's size and its three costs."""

    type: str
    hits: Positive
    attack: Natural
    defense: Natural
    move: Positive
    natural_ranks: Natural = 0


@refusing()
def _unit(tables: Tables, keys: UnitKeys) -> Results:
    gait = GAITS[GAITS.index(read_choice("movement type", keys.type, GAITS))]
    stats = Stats(keys.hits, keys.attack, keys.defense, keys.move)
    designs.check_caps(tables, gait, stats)
    design = Design("", gait, stats, natural={"any": keys.natural_ranks})
    costs = (cost(tables, design) for cost in (designs.pop_cost, designs.price, designs.upkeep))
    return [Finding("size", rules.SIZE, designs.size(tables, keys.hits)), *costs]


class CityKeys(Shape, frozen=True):
    """What a city gives, from the levels of its buildings."""

    center: Positive
    barracks: Natural = 0
    smithy: Natural = 0
    tower: Natural = 0
    walls: Natural = 0
    granary: Natural = 0
    storehouse: Natural = 0


def _city(tables: Tables, keys: CityKeys) -> Results:
    levels = {name: getattr(keys, name) for name in keys.__struct_fields__}
    columns = ("income", "pop", "walls", "juice", "slots", "discount")
    return [buildings.output(tables, levels, column) for column in columns]


class UpgradeKeys(Shape, frozen=True):
    """What it takes to raise a building to a level."""

    building: str
    level: Positive


def _upgrade(tables: Tables, keys: UpgradeKeys) -> Results:
    building = read_choice("building", keys.building, tables.buildings)
    cost = buildings.upgrade_cost(tables, building, keys.level)
    counts = {"turns": buildings.upgrade_turns, "improvements": buildings.improvements_needed}
    level = f"level {keys.level}"
    return [
        cost,
        *(Figure(n, cost.rule, (term(level, f(building, keys.level)),)) for n, f in counts.items()),
    ]


CALCULATORS = (
    Calculator("unit", UnitKeys, _unit, "type=infantry hits=4 attack=3 defense=2 move=2"),
    Calculator("city", CityKeys, _city, "center=2 smithy=1 walls=2"),
    Calculator("upgrade", UpgradeKeys, _upgrade, "building=center level=3"),
    *SPELL_CALCULATORS,
)
