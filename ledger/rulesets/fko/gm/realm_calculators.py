"""The calculators of the realm."""

from ledger.core.base.amounts import Term
from ledger.core.base.errors import Refused
from ledger.core.base.names import title
from ledger.core.base.shapes import Positive, Shape
from ledger.core.rulebook.contract import Calculator
from ledger.core.rulebook.figures import Figure, Finding
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.culture import trait_names
from ledger.rulesets.fko.economy import income
from ledger.rulesets.fko.holdings.land import Square
from ledger.rulesets.fko.land import deposits, works
from ledger.rulesets.fko.random_events import event_table
from ledger.rulesets.fko.science import studies
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.words.realm import named

_MOST_LEVELS = 1_000


def _modifiers(tables: Tables, race: str, named: tuple[str, ...] = ()) -> Modifiers:
    return Modifiers.build(tables, tables.race(race), trait_names.with_lower_steps(tables, named))


def _rating(tables: Tables, happiness: int | None) -> int:
    if happiness is not None and not 1 <= happiness <= tables.people.happiest:
        raise Refused(f"Happiness runs from 1 to {tables.people.happiest}, so not {happiness}")
    return happiness or tables.people.content


class IncomeKeys(Shape, frozen=True):
    """A turn's Economy and Military Income. A square is its terrain, plus any goods and `city`."""

    race: str
    squares: tuple[str, ...]
    traits: tuple[str, ...] = ()
    happiness: int | None = None


def _income(tables: Tables, keys: IncomeKeys) -> list[Figure]:
    modifiers = _modifiers(tables, keys.race, keys.traits)
    squares = [_square(tables, text) for text in keys.squares]
    economy = income.economy(tables, modifiers, squares, _rating(tables, keys.happiness))
    return [economy, income.military(tables, modifiers, squares)]


def _square(tables: Tables, text: str) -> Square:
    known = (*tables.terrain, *tables.goods, "city")
    parts = [named("terrain or good", part, known) for part in text.split("+")]
    terrains = [part for part in parts if part in tables.terrain]
    if len(terrains) != 1 or len(set(parts)) != len(parts):
        raise Refused(f"{text} must name one terrain, and anything else once: hills+coal+city")
    [terrain], goods = terrains, tuple(part for part in parts if part in tables.goods)
    for good in goods:
        deposits.check_good(tables, good, terrain, None)
    if "city" in parts and tables.terrain[terrain].water:
        raise Refused(f"a city needs dry land, and cannot stand on {terrain}")
    return Square(terrain, goods, city="city" if "city" in parts else None)


class InfrastructureKeys(Shape, frozen=True):
    """The Standard Production for one piece of infrastructure."""

    item: str
    race: str
    traits: tuple[str, ...] = ()


def _infrastructure(tables: Tables, keys: InfrastructureKeys) -> list[Figure]:
    work = named("infrastructure", keys.item, tables.works)
    return [works.price(tables, _modifiers(tables, keys.race, keys.traits), work)]


class ResearchKeys(Shape, frozen=True):
    """The Wealth for researching something `to` times. A mount takes its species or `hd`."""

    name: str
    to: Positive
    race: str = "human"
    traits: tuple[str, ...] = ()
    hd: Positive | None = None


def _research(tables: Tables, keys: ResearchKeys) -> list[Figure]:
    key = studies.read_study(tables, keys.name, whole=False)
    id_, _, subject = key.partition(" ")
    if tables.research[id_].per == "species" and not (subject or keys.hd):
        raise Refused(f"{title(id_)} costs by Hit Dice: add hd=7, or write name={id_}-griffon")
    if keys.to > _MOST_LEVELS:
        raise Refused(f"this works out at most {_MOST_LEVELS} levels")
    modifiers = _modifiers(tables, keys.race, keys.traits)
    studies.check_level(tables, key, keys.to, modifiers)
    terms: list[Term] = []
    for level in range(1, keys.to + 1):
        terms += studies.price(tables, modifiers, key, level, keys.hd)
    return [Figure("cost", rules.RESEARCH, tuple(terms))]


class EventKeys(Shape, frozen=True):
    """The event that a d100 gives on a terrain."""

    terrain: str
    roll: int
    happiness: int | None = None


def _event(tables: Tables, keys: EventKeys) -> list[Finding]:
    if not 1 <= keys.roll <= 100:
        raise Refused(f"a d100 shows 1 to 100, so not {keys.roll}")
    terrain = named("terrain", keys.terrain, tables.terrain)
    rating = _rating(tables, keys.happiness)
    column = event_table.bands(tables, terrain, rating)
    working = "; ".join(f"{row}: {band[0]}-{band[-1]}" for row, band in column.items() if band)
    event = event_table.event(tables, terrain, keys.roll, rating)
    return [Finding("event", rules.EVENT, event, working)]


REALM_CALCULATORS = (
    Calculator(
        "income",
        IncomeKeys,
        _income,
        "race=dwarf squares=hills+coal+city,plains traits=industrial-1",
    ),
    Calculator("infrastructure", InfrastructureKeys, _infrastructure, "item=watch-post race=dwarf"),
    Calculator("research", ResearchKeys, _research, "name=weaponsmithing to=3"),
    Calculator("event", EventKeys, _event, "terrain=plains roll=18 happiness=60"),
)
