"""Turn 0: the map, the empty cities, and each side."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, field, json
from msgspec.structs import replace

from ledger.core.base.amounts import term
from ledger.core.base.audience import EVERYONE
from ledger.core.base.errors import Problems, Refused
from ledger.core.base.hashing import tagged_hash
from ledger.core.base.names import check_name, look_up, slug
from ledger.core.base.shapes import Natural, Shape
from ledger.core.events.codec import plain
from ledger.core.maps.drawings import Drawing
from ledger.core.maps.grid import LARGEST_SIDE, Grid, Square
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import cities, designs, growth, losses, roster, rules, traits, units, words
from ledger.rulesets.erf.actions import refusing
from ledger.rulesets.erf.atlas import Atlas, others, stack
from ledger.rulesets.erf.holdings import Cipher, City, Map, TurnOrder
from ledger.rulesets.erf.parties import check_name_is_free
from ledger.rulesets.erf.pieces import ATTRIBUTES, Design, Office, Role, Stats
from ledger.rulesets.erf.production import drafted
from ledger.rulesets.erf.sight import Lookout
from ledger.rulesets.erf.tables import CENTER, Gait, Tables
from ledger.rulesets.erf.tracks import SHMUCKERS

Level = Annotated[int, Meta(ge=1, le=100)]


class CityKeys(Shape, frozen=True):
    name: str
    at: str
    levels: dict[str, Level] = field(default_factory=dict)


class CharacterKeys(Shape, frozen=True):
    name: str
    stats: str
    type: Gait = "infantry"
    traits: dict[str, str] = field(default_factory=dict)
    points: dict[str, Natural] = field(default_factory=dict)
    level: Level | None = None
    at: str | None = None
    heir: bool = False


class DesignKeys(Shape, frozen=True):
    stats: str
    type: Gait = "infantry"
    features: tuple[str, ...] = ()
    learns: tuple[str, ...] = ()
    surcharge: Natural = 0


class TroopKeys(Shape, frozen=True):
    design: str
    count: Annotated[int, Meta(ge=1, le=roster.MOST_AT_ONCE)] = 1
    level: Level = 1
    at: str | None = None


class SideKeys(Shape, frozen=True):
    cities: tuple[CityKeys, ...]
    ruler: CharacterKeys
    warlords: tuple[CharacterKeys, ...] = ()
    casters: tuple[CharacterKeys, ...] = ()
    designs: dict[str, DesignKeys] = field(default_factory=dict)
    units: tuple[TroopKeys, ...] = ()


class MapKeys(Shape, frozen=True):
    rows: tuple[str, ...] = ()
    size: str | None = None
    terrain: dict[str, tuple[str, ...]] = field(default_factory=dict)


class WorldKeys(Shape, frozen=True):
    map: MapKeys
    empty_cities: tuple[CityKeys, ...] = ()


def survey(drawing: Drawing) -> dict[str, Any]:
    """A map drawn in a spreadsheet, whose cells name terrains."""
    if drawing.held:
        raise Refused("an erf side holds cities and no hexes: leave its name off the map")
    terrain: dict[str, list[str]] = {}
    for at, names in drawing.words.items():
        for name in names:
            terrain.setdefault(slug(name), []).append(at)
    return {"map": {"size": drawing.size, "terrain": terrain}}


def found(clerk: Clerk, world: WorldKeys, sides: Mapping[str, SideKeys]) -> None:
    problems = Problems()
    with problems.at("map"):
        clerk.add(clerk.game.world, _map(clerk.tables(Tables), world.map), rules.MAP, to=EVERYONE)
    problems.refuse("the map cannot be used:")
    order = TurnOrder(tuple(sides))
    clerk.add(clerk.game.world, order, rules.SIDE_TURNS, f"{order}.", to=EVERYONE)
    for id_, keys in sides.items():
        with problems.at("kingdoms", clerk.game.kingdom(id_).name):
            _create(clerk, clerk.game.kingdom(id_), keys)
    for number, city in enumerate(world.empty_cities):
        with problems.at("empty-cities", number), refusing():
            _settle(clerk, None, city)
    problems.refuse("the set-up cannot be used:")
    Lookout(clerk).all_look()


def join(clerk: Clerk, side: Kingdom, keys: SideKeys) -> None:
    order = TurnOrder((*clerk.game.world.one(TurnOrder).sides, side.id))
    clerk.change(clerk.game.world, order, rules.SIDE_TURNS, f"{order}.")
    _create(clerk, side, keys)
    Lookout(clerk).all_look()


def release(clerk: Clerk, side: Kingdom, heir: Kingdom | None) -> None:
    losses.dissolve(clerk, side, heir)
    Lookout(clerk).all_look()


def _map(tables: Tables, keys: MapKeys) -> Map:
    if bool(keys.rows) == bool(keys.size):
        raise Refused('give either `rows`, with a letter for each hex, or a `size` such as "9x7"')
    problems, known = Problems(), {ground.letter: name for name, ground in tables.terrain.items()}
    rows = [list("".join(row.lower().split())) for row in keys.rows]
    grid = Grid.read(keys.size) if keys.size else Grid(len(rows[0]), len(rows))
    if not all(1 <= side <= LARGEST_SIDE for side in grid):
        raise Refused(f"each side of a map has 1 to {LARGEST_SIDE} hexes")
    rows = rows or [[tables.terrain["plains"].letter] * grid.columns for _ in range(grid.rows)]
    for number, row in enumerate(rows):
        if len(row) != grid.columns:
            problems.add(
                f"this row has {len(row)} hexes, and the first has {grid.columns}", "rows", number
            )
        elif strange := [letter for letter in row if letter not in known]:
            key = ", ".join(f"{letter} {name}" for letter, name in known.items())
            problems.add(
                f"no terrain has the letter {strange[0]!r}: they are {key}", "rows", number
            )
    problems.refuse("the map cannot be used:")
    for name, places in keys.terrain.items():
        with problems.at("terrain", name):
            _, ground = look_up("terrain", name, tables.terrain)
            for square in (Square.read(grid.square(at)) for at in places):
                rows[square.row - 1][square.column - 1] = ground.letter
    problems.refuse("the map cannot be used:")
    return Map(tuple(map("".join, rows)))


def _settle(clerk: Clerk, side: Kingdom | None, keys: CityKeys) -> City:
    buildings = clerk.tables(Tables).buildings
    levels = {words.read_choice("building", name, buildings): n for name, n in keys.levels.items()}
    city = City(check_name(keys.name), Atlas(clerk).grid.square(keys.at), {CENTER: 1} | levels)
    cities.check_site(clerk, city.name, city.at)
    news = f"{side.name} holds {city.name}" if side else f"{city.name} stands empty"
    cities.establish(clerk, side, city, rules.START, news)
    return city


def _create(clerk: Clerk, side: Kingdom, keys: SideKeys) -> None:
    tables, problems = clerk.tables(Tables), Problems()
    if not keys.cities:
        problems.add("a side begins with a city", "cities")
    for number, city in enumerate(keys.cities):
        with problems.at("cities", number), refusing():
            _settle(clerk, side, city)
    problems.refuse(f"{side.name} cannot be founded:")
    # Under fog no other side knows these keys. Dice would give new numbers on each `play`.
    key = tagged_hash("erf/cipher/1", json.encode(plain(keys), order="sorted"))
    clerk.add(side, Cipher(key), rules.UNITS)
    clerk.post(side, SHMUCKERS, rules.START, "The treasury", term("start", tables.start.shmuckers))
    with problems.at("ruler"), refusing():
        _character(clerk, side, keys.ruler, "warlord", "ruler")
    classes: dict[Role, tuple[CharacterKeys, ...]] = {
        "warlord": keys.warlords,
        "caster": keys.casters,
    }
    for role, characters in classes.items():
        for number, each in enumerate(characters):
            with problems.at(f"{role}s", number), refusing():
                _character(clerk, side, each, role, "heir" if each.heir else None)
    for name, design in keys.designs.items():
        with problems.at("designs", name), refusing():
            _design(clerk, side, name, design)
    for number, troops in enumerate(() if problems else keys.units):
        with problems.at("units", number):
            _troops(clerk, side, troops)
    problems.refuse(f"{side.name} cannot be founded:")


def _post(clerk: Clerk, side: Kingdom, at: str | None) -> str:
    """Where a unit begins: by default, in its side's first city."""
    at = Atlas(clerk).grid.square(at) if at else side.all(City)[0].at
    if rival := next((other for other in others(clerk.game, side) if stack(other, at)), None):
        raise Refused(f"{rival.name} has units at {at}")
    return at


def _character(
    clerk: Clerk, side: Kingdom, keys: CharacterKeys, role: Role, office: Office | None
) -> None:
    tables, name = clerk.tables(Tables), check_name(keys.name)
    check_name_is_free(side, name, rules.CHARACTERS)
    if office and roster.holder_of(side, office):
        raise Refused(f"a side has one {office}")
    design = designs.character(tables, role, keys.type, words.read_stats(keys.stats))
    usual, ruling = tables.characters, office == "ruler"
    level = keys.level or (usual.ruler_level if ruling else usual.starting_level)
    unit = roster.newcomer(clerk, side, design, _post(clerk, side, keys.at), name, level)
    lessons = level * tables.levels.royal_traits if ruling else unit.lessons
    unit, ranks = replace(unit, office=office, lessons=lessons), traits.read_ranks(keys.traits)
    for trait in sorted(ranks, key=lambda each: traits.PRIMARY[each] != each):
        for _ in range(ranks[trait]):
            unit = growth.taught(unit, trait)
    points = {words.read_choice("stat", stat, ATTRIBUTES): n for stat, n in keys.points.items()}
    unit = units.refreshed(tables, growth.assigned(tables, unit, Stats(**points)))
    clerk.add(side, unit, rules.RULER if ruling else rules.CHARACTERS)


def _design(clerk: Clerk, side: Kingdom, name: str, keys: DesignKeys) -> None:
    features = map(words.read_feature, keys.features)
    design = drafted(check_name(name), keys.type, words.read_stats(keys.stats), features)
    path = tuple(map(traits.read_trait, keys.learns))
    design = replace(design, path=path, surcharge=keys.surcharge)
    designs.check_new(clerk.tables(Tables), side, design)
    clerk.add(side, design, rules.DESIGNS)


def _troops(clerk: Clerk, side: Kingdom, keys: TroopKeys) -> None:
    _, design = look_up("design", keys.design, {slug(each.name): each for each in side.all(Design)})
    at = _post(clerk, side, keys.at)
    for _ in range(keys.count):
        clerk.add(side, roster.newcomer(clerk, side, design, at, level=keys.level), rules.START)
