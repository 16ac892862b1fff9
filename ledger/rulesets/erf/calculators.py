"""erf's formulas for `calc`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, defstruct, field

from ledger.core.amounts import term
from ledger.core.contract import Calculator, Figure, Finding
from ledger.core.errors import Refused
from ledger.core.names import title
from ledger.core.shapes import Natural, Positive, Shape
from ledger.rulesets.erf import cities, designs, rules
from ledger.rulesets.erf.actions import refusing
from ledger.rulesets.erf.magic import rates
from ledger.rulesets.erf.magic.rates import Rate
from ledger.rulesets.erf.pieces import Design, Stats
from ledger.rulesets.erf.tables import GAITS, Tables
from ledger.rulesets.erf.traits import read_rank
from ledger.rulesets.erf.words import read_choice

Results = Sequence[Figure | Finding]


class UnitKeys(Shape, frozen=True):
    """A design's size and its three costs."""

    type: str
    hits: Positive
    attack: Natural
    defense: Natural
    move: Positive
    natural_ranks: Natural = 0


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
    return [cities.output(tables, levels, column) for column in columns]


class UpgradeKeys(Shape, frozen=True):
    """What it takes to raise a building to a level."""

    building: str
    level: Positive


def _upgrade(tables: Tables, keys: UpgradeKeys) -> Results:
    building = read_choice("building", keys.building, tables.buildings)
    cost = cities.upgrade_cost(tables, building, keys.level)
    counts = {"turns": cities.upgrade_turns, "improvements": cities.improvements_needed}
    level = f"level {keys.level}"
    return [
        cost,
        *(Figure(n, cost.rule, (term(level, f(building, keys.level)),)) for n, f in counts.items()),
    ]


class _Ranked(Shape, frozen=True):
    rank: str


class MathamancyKeys(_Ranked, frozen=True):
    """The juice to add to one roll."""

    bonus: Positive


class LuckamancyKeys(_Ranked, frozen=True):
    """The juice to exchange one die for another."""

    was: Annotated[int, Meta(ge=1, le=10)] = field(name="from")
    to: Annotated[int, Meta(ge=1, le=10)]


class DominateKeys(_Ranked, frozen=True):
    """The juice to dominate a unit with Thinkamancy."""

    hits: Positive
    turns: Positive


class PredictamancyKeys(_Ranked, frozen=True):
    """The juice for a reroll: of your die or the enemy's, and after how many earlier ones."""

    enemy: bool = False
    earlier: Annotated[int, Meta(ge=0, le=20)] = 0


class LookKeys(_Ranked, frozen=True):
    """The juice to see some hexes, each at one distance."""

    hexes: Annotated[int, Meta(ge=1, le=250_000)] = 1
    distance: Natural = 0


class SignamancyKeys(_Ranked, frozen=True):
    """The juice to make a unit of some Hits look like one of others."""

    hits: Positive
    seeming: Positive


class PierceKeys(_Ranked, frozen=True):
    """The juice that avoids the penalty against a veil over some Hits, and that gives the bonus."""

    hits: Positive


class RetconjurationKeys(_Ranked, frozen=True):
    """The juice to mimic a spell that takes so much at Basic."""

    juice: Positive


def _pierce(tables: Tables, keys: PierceKeys) -> Results:
    even = rates.matching(tables, read_rank(keys.rank), keys.hits)
    return [
        Figure("juice", rules.PIERCING, (term("the veil, at this rank", even),)),
        Figure("best", rules.PIERCING, (term("twice that", 2 * even),)),
    ]


def _mimic(tables: Tables, keys: RetconjurationKeys) -> Results:
    return [Rate(tables, "find", 1, mimic=read_rank(keys.rank)).bill(term("at Basic", keys.juice))]


def _priced(spell: str, price: Callable[[Rate, Any], Figure], tables: Tables, keys: Any) -> Results:
    return [price(Rate(tables, spell, read_rank(keys.rank)), keys)]


def _by_amount(key: str, rate: Rate, keys: Any) -> Figure:
    amount, magic = getattr(keys, key), rate.tables.magic
    bill = rate.cost(amount)
    if rate.spell == "prepare" and amount > magic.most_discount:
        raise Refused(f"the discount is at most {magic.most_discount}%")
    if rate.spell == "trap" and bill.value > (limit := magic.trap_limit[rate.rank - 1]):
        raise Refused(f"that is {bill.value} juice, and {rate} puts at most {limit} in a hex")
    return bill


# Each plain spell: its calculator, what it is priced on, and its row in the table if that differs.
_PLAIN = """
    findamancy hexes find, turn hits, hasten pop, cloth-golem hits, quicken move, phase units,
    special units, portal portals, prepare percent, dirt-golem hits, trap damage,
    changemancy difference change, redouble attack, dupe hits, replicate hits,
    thinkagram messages, veil hits, double hits, pacify hits, plant hits, poison hits, truce hexes,
    date-a-mancy damage match, stun hits, shock damage, croakamancy hits uncroaked, hats pairs,
    pull hits, carnymancy dice rig, rhyme move, amplify percent, healomancy hits heal,
    enrich percent, mint shmuckers"""


def _calculator(
    name: str, keys: type[Shape], run: Callable[[Any, Any], Results], example: str
) -> Calculator:
    return Calculator(name, keys, refusing()(run), example)


def _plain(name: str, key: str, spell: str = "") -> Calculator:
    about = {"__doc__": f"The juice for `{title(name)}`, by its {key}."}
    keys: Any = defstruct(
        "Keys", [(key, Positive, 1)], bases=(_Ranked,), namespace=about, frozen=True
    )
    run = partial(_priced, spell or name, partial(_by_amount, key))
    return _calculator(name, keys, run, f"rank=master {key}=10")


def _spell(
    name: str, spell: str, keys: type[Shape], price: Callable[[Rate, Any], Figure], example: str
) -> Calculator:
    return _calculator(name, keys, partial(_priced, spell, price), example)


CALCULATORS = (
    _calculator("unit", UnitKeys, _unit, "type=infantry hits=4 attack=3 defense=2 move=2"),
    _calculator("city", CityKeys, _city, "center=2 smithy=1 walls=2"),
    _calculator("upgrade", UpgradeKeys, _upgrade, "building=center level=3"),
    _spell(
        "mathamancy",
        "calculate",
        MathamancyKeys,
        lambda rate, k: rates.calculation(rate, k.bonus),
        "rank=master bonus=4",
    ),
    _spell(
        "luckamancy",
        "swap",
        LuckamancyKeys,
        lambda rate, k: rate.cost(abs(k.to - k.was)),
        "rank=basic from=4 to=6",
    ),
    _spell(
        "dominate",
        "dominate",
        DominateKeys,
        lambda rate, k: rates.domination(rate, k.hits, k.turns),
        "rank=master hits=10 turns=2",
    ),
    _spell(
        "predictamancy",
        "reroll",
        PredictamancyKeys,
        lambda rate, k: rates.reroll(rate, k.enemy, k.earlier),
        "rank=expert enemy=yes",
    ),
    _spell(
        "lookamancy",
        "look",
        LookKeys,
        lambda rate, k: rates.looking(rate, [k.distance] * k.hexes),
        "rank=basic distance=4",
    ),
    _spell(
        "signamancy",
        "disguise",
        SignamancyKeys,
        lambda rate, k: rate.cost(rates.difference(rate.tables, k.hits, k.seeming)),
        "rank=basic hits=8 seeming=3",
    ),
    _calculator("pierce", PierceKeys, _pierce, "rank=basic hits=10"),
    _calculator("retconjuration", RetconjurationKeys, _mimic, "rank=master juice=9"),
    *(_plain(*row.split()) for row in _PLAIN.split(",")),
)
