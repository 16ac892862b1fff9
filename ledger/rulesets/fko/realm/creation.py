"""Turn 0, and a newcomer's arrival: the map, the races, the kingdoms and the Seeds."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from msgspec import field

from ledger.core.base.amounts import term
from ledger.core.base.audience import EVERYONE
from ledger.core.base.errors import Problems, Refused
from ledger.core.base.names import check_name, counted, listed, look_up, title
from ledger.core.base.rules import Impossible
from ledger.core.base.shapes import Natural, Shape
from ledger.core.reading.setups import check_kingdom_name
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.realm import (
    land,
    rules,
    science,
    seeds,
    sight,
    tracks,
    traits,
    words,
    works,
    worlds,
)
from ledger.rulesets.fko.realm.atlas import Atlas, distance, map_of
from ledger.rulesets.fko.realm.holdings import City, Map, People, Power, Study, people_of
from ledger.rulesets.fko.realm.tables import HOARDS
from ledger.rulesets.fko.realm.trade import Attitude, wares
from ledger.rulesets.fko.realm.worlds import MapSetUp
from ledger.rulesets.fko.tables import Tables


class CitySetUp(Shape, frozen=True):
    name: str | None = None
    at: str | None = None
    squares: tuple[str, ...] = ()


class KingdomSetUp(Shape, frozen=True, kw_only=True):
    race: tuple[str, ...]  # in order of preference
    conspirer: bool = False
    traits: tuple[str, ...] = ()
    god: str = ""
    capital: CitySetUp = CitySetUp()
    cities: tuple[CitySetUp, ...] = ()
    works: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by square
    stock: dict[str, Fraction] = field(default_factory=dict)
    research: dict[str, Natural] = field(default_factory=dict)


class NpcSetUp(Shape, frozen=True, kw_only=True):
    race: str = "human"
    capital: CitySetUp | None = None
    attitude: Attitude = "indifferent"
    prices: dict[str, Fraction] = field(default_factory=dict)


class WorldSetUp(Shape, frozen=True, kw_only=True):
    mode: Literal["campaign", "campaignless"] = "campaignless"
    map: MapSetUp = MapSetUp()
    npcs: dict[str, NpcSetUp] = field(default_factory=dict)


def found(clerk: Clerk, world: WorldSetUp, kingdoms: Mapping[str, KingdomSetUp]) -> None:
    problems, homes = Problems(), dict[str, str]()
    with problems.at("map"):
        homes = _make_map(clerk, world, kingdoms)
    problems.refuse("the map cannot be used:")
    races = _share_races(clerk, kingdoms, problems)
    for id_, race in races.items():
        kingdom = clerk.game.kingdom(id_)
        with problems.at("kingdoms", kingdom.name), clerk.because():
            _create(clerk, kingdom, kingdoms[id_], race, homes[id_])
    for name, npc in world.npcs.items():
        with problems.at("npcs", name):
            _create_npc(clerk, name, npc)
    with problems.at("map", "seeds"):
        if world.mode == "campaign":
            seeds.scatter(clerk, list(races.values()), world.map.seeds)
        elif world.map.seeds:
            raise Refused('there are Seeds only where mode = "campaign"')
    problems.refuse("the set-up cannot be used:")
    sight.look_around(clerk)


def join(clerk: Clerk, kingdom: Kingdom, given: KingdomSetUp) -> None:
    problems = Problems()
    races = _share_races(clerk, {kingdom.id: given}, problems, newcomer=True)
    problems.refuse(f"{kingdom.name} cannot join:")
    _create(clerk, kingdom, given, races[kingdom.id], given.capital.at or _free_home(clerk))
    if map_of(clerk).campaign:
        seeds.scatter(clerk, list(races.values()), {})
    sight.reveal(clerk, Atlas.of(clerk), kingdom, sight.in_sight(clerk, kingdom))


def _make_map(
    clerk: Clerk, world: WorldSetUp, kingdoms: Mapping[str, KingdomSetUp]
) -> dict[str, str]:
    """Gives the square of each kingdom's capital, as yet unchecked."""
    tables, grid = clerk.tables(Tables), worlds.grid_for(world.map, len(kingdoms))
    clerk.add(clerk.game.world, Map(*grid, world.mode == "campaign"), rules.MAP, to=EVERYONE)
    spread = zip(kingdoms.items(), worlds.homes(grid, len(kingdoms)), strict=True)
    homes = {id_: given.capital.at or home for (id_, given), home in spread}
    drawn = worlds.spelt_out(tables, world.map, grid)
    if drawn.rows:
        ground = worlds.read_drawing(tables, drawn, grid)
    else:
        seats = [*homes.values(), *(npc.capital.at for npc in world.npcs.values() if npc.capital)]
        sound = []
        for at in filter(None, seats):
            with Problems().at():  # a faulty one is reported with its kingdom
                sound.append(grid.square(at))
        with clerk.because(within=clerk.readers(clerk.game.world)):
            roll = clerk.roll(worlds.WORLD_DIE, "map", rules.MAP, "The making of the world")
        ground = worlds.generate(tables, grid, worlds.Draws(roll.total), sound)
    clerk.add(clerk.game.world, worlds.with_details(tables, drawn, grid, ground), rules.MAP)
    return homes


def _free_home(clerk: Clerk) -> str:
    """The best free land that is well away from every city."""
    tables, atlas = clerk.tables(Tables), Atlas.of(clerk)
    cities = [city.at for kingdom in clerk.game.kingdoms for city in kingdom.all(City)]
    sites = {
        at: (
            min([worlds.ROOM // 2, *(distance(at, city) for city in cities)]),
            sum(land.worth(tables, atlas.get(near)) for near in (at, *atlas.around(at))),
        )
        for at, square in atlas.known()
        if not square.owner and not tables.terrain[square.terrain].water
    }
    if not sites:
        raise Refused("no free land is left for a capital")
    return max(sites, key=sites.__getitem__)


def _share_races(
    clerk: Clerk, kingdoms: Mapping[str, KingdomSetUp], problems: Problems, newcomer: bool = False
) -> dict[str, str]:
    """Everybody's first choice is settled before anybody's second."""
    tables, wishes = clerk.tables(Tables), {}
    for id_, given in kingdoms.items():
        with problems.at(*(() if newcomer else ("kingdoms", clerk.game.kingdom(id_).name)), "race"):
            wishes[id_] = _playable(tables, given.race)
    if not map_of(clerk).campaign:
        return {id_: wished[0] for id_, wished in wishes.items()}
    others = (each for each in clerk.game.kingdoms if not each.npc and each.id not in kingdoms)
    taken, races = [people_of(kingdom).race for kingdom in others], dict[str, str]()
    playable = [id_ for id_, race in tables.races.items() if race.playable]
    for rank in range(len(playable)):
        waiting = {id_: [*w, *(r for r in playable if r not in w)] for id_, w in wishes.items()}
        for race in playable:
            rivals = [id_ for id_, w in waiting.items() if id_ not in races and w[rank] == race]
            if rivals and race not in taken:
                races[_luckiest(clerk, race, rank, rivals)] = race
                taken.append(race)
    if len(races) < len(wishes):
        count = counted(len(playable), "race")
        problems.add(f'a campaign has one kingdom for each of {count}: try mode = "campaignless"')
    return {id_: races[id_] for id_ in kingdoms if id_ in races}


def _playable(tables: Tables, names: tuple[str, ...]) -> list[str]:
    races = list(dict.fromkeys(map(tables.race, names)))
    if not races:
        raise Refused("name a race")
    if barred := [race for race in races if not tables.races[race].playable]:
        way = f"to allow it, put playable = true under [races.{barred[0]}]"
        raise Refused(f"the book has no {barred[0]} kingdoms for players: {way}")
    return races


def _luckiest(clerk: Clerk, race: str, rank: int, rivals: list[str]) -> str:
    if len(rivals) == 1:
        return rivals[0]
    names = listed(clerk.game.kingdom(id_).name for id_ in sorted(rivals))
    text = f"Which of {names}, in that order, plays the {race} race"
    with clerk.because():
        roll = clerk.roll(f"1d{len(rivals)}", f"race/{race}/{rank + 1}", rules.RACE, text)
    return sorted(rivals)[roll.total - 1]


def _create(clerk: Clerk, kingdom: Kingdom, given: KingdomSetUp, race: str, home: str) -> None:
    tables, problems = clerk.tables(Tables), Problems()
    people = People(race, god=given.god.strip(), since=clerk.turn)
    text = f"The people of {kingdom.name} are of the {race} race."
    if (wanted := clerk.tables(Tables).race(given.race[0])) != race:
        text += f" Each race is played once, and the {wanted} race was taken."
    clerk.add(kingdom, people, rules.RACE, text)
    with problems.at("capital"):
        _place_city(clerk, kingdom, given.capital, home)
    for number, city in enumerate(given.cities):
        with problems.at("cities", number):
            if not (city.name and city.at):
                raise Refused("give the city a `name`, and a square with `at`")
            _place_city(clerk, kingdom, city, city.at)
    for name, built in given.works.items():
        with problems.at("works", name):
            _place_works(clerk, kingdom, name, built)
    start = {
        tracks.POPULATION.id: Fraction(tables.start.population),
        tracks.CULTURAL_VALUE.id: Fraction(tables.start.cultural_value),
        tracks.HAPPINESS.id: Fraction(tables.people.content),
    }
    stockable = {id_: clerk.tracks[id_] for id_ in (*HOARDS, *tables.stockpiled)}
    for name, amount in given.stock.items():
        with problems.at("stock", name):
            id_, track = look_up("store", name, stockable)
            if track.whole and amount.denominator != 1:
                raise Refused("expected a whole number")
            start[id_] = amount
    for id_, amount in start.items():
        clerk.post(kingdom, clerk.tracks[id_], rules.START, "The founding", term("start", amount))
    for name, level in given.research.items():
        with problems.at("research", name):
            key = science.read_study(tables, name)
            science.check_level(tables, key, level)
            clerk.put(kingdom, Study(key, level), rules.START, f"{Study(key, level)}.")
    with problems.at("conspirer"):
        if given.conspirer:
            seeds.conspire(clerk, kingdom)
    with problems.at("traits"):
        if not problems:
            _take_traits(clerk, kingdom, given.traits)
    problems.refuse(f"{kingdom.name} cannot be founded:")


def _take_traits(clerk: Clerk, kingdom: Kingdom, names: tuple[str, ...]) -> None:
    tables = clerk.tables(Tables)
    if len(names) > (most := tables.start.traits) and not clerk.under_way:
        raise Refused(f"a kingdom starts with {counted(most, 'trait')}, not {len(names)}")
    for trait in sorted(traits.read_trait(tables, name) for name in names):
        try:
            traits.take(clerk, kingdom, traits.next_step(clerk, kingdom, trait))
        except Impossible as failure:
            raise Refused(failure.reason) from None


def _place_works(clerk: Clerk, kingdom: Kingdom, name: str, built: tuple[str, ...]) -> None:
    tables, modifiers = clerk.tables(Tables), Modifiers.of(clerk, kingdom)
    at = map_of(clerk).grid.square(name)
    for work in (words.named("infrastructure", each, tables.works) for each in built):
        try:
            works.check_site(tables, modifiers, Atlas.of(clerk), kingdom, work, at)
        except Impossible as failure:
            raise Refused(failure.reason) from None
        works.erect(clerk, kingdom, work, at, rules.START)
        cost = term(title(work), tables.works[work])
        clerk.post(kingdom, tracks.INFRASTRUCTURE, rules.START, "The founding", cost)


def _place_city(clerk: Clerk, kingdom: Kingdom, given: CitySetUp, home: str) -> None:
    tables, atlas = clerk.tables(Tables), Atlas.of(clerk)
    at, wanted = atlas.grid.square(home), [atlas.grid.square(name) for name in given.squares]
    try:
        land.check_site(tables, atlas, kingdom, at)
    except Impossible as failure:
        raise Refused(f"{failure.reason} Give the city another square with `at`.") from None
    squares = land.claim_around(tables, atlas, atlas, at, wanted)
    if clerk.under_way and wanted:
        squares = [at, *(name for name in wanted if not atlas.owner(name))]
    if missed := [name for name in wanted if name not in squares]:
        rule = f"a city takes {tables.cities.squares} free squares that join it side to side"
        raise Refused(f"{listed(missed)} cannot be had: {rule}")
    land.found_city(clerk, kingdom, check_name(given.name or kingdom.name), squares)


def _create_npc(clerk: Clerk, name: str, given: NpcSetUp) -> None:
    check_kingdom_name(name, (kingdom.name for kingdom in clerk.game.kingdoms))
    npc, problems = clerk.found(name.strip(), rules.NPC, npc=True), Problems()
    with problems.at("race"):
        race = clerk.tables(Tables).race(given.race)
        clerk.add(npc, People(race), rules.NPC, f"The people of {npc.name} are of the {race} race.")
    with problems.at("capital"):
        if given.capital:
            _place_city(clerk, npc, given.capital, given.capital.at or _free_home(clerk))
    prices = {}
    for good, price in given.prices.items():
        with problems.at("prices", good):
            prices[look_up("good", good, wares(clerk))[0]] = price
    clerk.add(clerk.game.world, Power(npc.name, given.attitude, prices), rules.NPC, to=EVERYONE)
    problems.refuse(f"{name} cannot be founded:")
