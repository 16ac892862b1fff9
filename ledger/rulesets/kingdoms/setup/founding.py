"""Turn 0: the calendar, the known world, and each kingdom's land and people."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from msgspec import structs

from ledger.core.base.amounts import term
from ledger.core.base.audience import EVERYONE
from ledger.core.base.errors import Problems, Refused
from ledger.core.base.names import check_name, look_up, slug
from ledger.core.kit.refusals import refusing
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.characters import births
from ledger.rulesets.kingdoms.common.almanac import A_DAY, SEASONS_A_YEAR
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import Clock, Region, Season
from ledger.rulesets.kingdoms.land import estates
from ledger.rulesets.kingdoms.land.tracks import POWER
from ledger.rulesets.kingdoms.omens import bearing
from ledger.rulesets.kingdoms.setup.keys import (
    CharacterKeys,
    ContinentKeys,
    KingdomKeys,
    SettlementKeys,
    WorldKeys,
)
from ledger.rulesets.kingdoms.tables import Tables
from ledger.rulesets.kingdoms.war import zones
from ledger.rulesets.kingdoms.words import naming
from ledger.rulesets.kingdoms.world import atlas, discovery, sight


@contextmanager
def _at(clerk: Clerk, problems: Problems, *path: str | int) -> Iterator[None]:
    """Report what the rules forbid as a fault of the file, under these keys."""
    with problems.at(*path), clerk.because(), refusing():
        yield


def found(clerk: Clerk, world: WorldKeys, kingdoms: Mapping[str, KingdomKeys]) -> None:
    problems = Problems()
    _start_the_clock(clerk, world, problems)
    for name, continent in world.continents.items():
        with _at(clerk, problems, "continents", name):
            _raise_continent(clerk, check_name(name), continent)
    problems.refuse("the world cannot be made:")
    for id_, given in kingdoms.items():
        kingdom = clerk.game.kingdom(id_)
        with problems.at("kingdoms", kingdom.name):
            _create_kingdom(clerk, kingdom, given)
    for place, size in world.fights.items():
        with _at(clerk, problems, "fights", place):
            zones.open_fight(clerk, naming.location(clerk).read(place), size)
    problems.refuse("the set-up cannot be used:")
    sight.look_around(clerk)


def join(clerk: Clerk, kingdom: Kingdom, given: KingdomKeys) -> None:
    _create_kingdom(clerk, kingdom, given)
    sight.look_around(clerk)


def _start_the_clock(clerk: Clerk, world: WorldKeys, problems: Problems) -> None:
    start, year = world.start, clerk.tables(Tables).calendar.season * SEASONS_A_YEAR
    if len(world.seasons) != SEASONS_A_YEAR:
        problems.add(f"a year has three seasons, and this one has {len(world.seasons)}", "seasons")
    if start.day > year:
        problems.add(f"a year has {year} days", "start", "day")
    for name in world.seasons:
        with problems.at("seasons", name):
            check_name(name)
    seasons = tuple(Season(name, *structs.astuple(each)) for name, each in world.seasons.items())
    now = ((start.year - 1) * year + start.day - 1) * A_DAY
    clock = Clock(seasons, now, start.tech, tuple(dict.fromkeys(start.invented)))
    clerk.add(clerk.game.world, clock, rules.SEASONS, f"{clock}.", to=EVERYONE)


def _raise_continent(clerk: Clerk, name: str, given: ContinentKeys) -> None:
    tables, problems = clerk.tables(Tables), Problems()
    continent = discovery.find_continent(clerk, name, given.size)
    waters = {"none": ""} | {kind: kind for kind in tables.rolls.water_kind}
    for region, facts in given.regions.items():
        with _at(clerk, problems, "regions", region):
            biome = facts.biome and _known("biome", facts.biome, tables.biomes)
            water = look_up("kind of water", facts.water, waters)[1] if facts.water else None
            if (facts.locations or 0) > tables.world.most_locations:
                raise Refused(f"a region has at most {tables.world.most_locations} locations")
            discovery.find_region(
                clerk, continent, check_name(region), biome, water, facts.locations
            )
    problems.refuse(f"{name} cannot be made:")


def _known(what: str, name: str, ids: Iterable[str]) -> str:
    return look_up(what, slug(name).removeprefix("the-"), dict.fromkeys(ids))[0]


def _create_kingdom(clerk: Clerk, kingdom: Kingdom, given: KingdomKeys) -> None:
    problems, home = Problems(), None
    clerk.post(kingdom, POWER, rules.POWER, "Starting Power", term("set up", given.power))
    with _at(clerk, problems, "capital"):
        home = _settle(clerk, kingdom, given.capital, capital=True)
    for number, settlement in enumerate(given.settlements):
        with _at(clerk, problems, "settlements", number):
            _settle(clerk, kingdom, settlement, capital=False)
    scene = Scene.at_present(clerk, kingdom)
    if home:
        for name, character in given.characters.items():
            with _at(clerk, problems, "characters", name):
                _add_character(scene, check_name(name), character, home, given.characters)
    problems.refuse(f"{kingdom.name} cannot be founded:")


def _free_location(clerk: Clerk, name: str) -> str:
    region = clerk.game.world.get(Region, Region(name, "", "").id)
    if region is None:
        return str(naming.location(clerk).read(name))
    taken = atlas.estates(clerk)
    free = [each.id for each in atlas.locations_in(clerk, region) if each.id not in taken]
    if not free:
        raise Refused(f"every location of {region.name} is taken: give it more `locations`")
    return free[0]


def _settle(clerk: Clerk, kingdom: Kingdom, given: SettlementKeys, capital: bool) -> str:
    name, at = check_name(given.name), _free_location(clerk, given.at)
    town = estates.town_site(clerk, kingdom, name, at)
    kinds = clerk.tables(Tables).districts
    districts = tuple(dict.fromkeys(_known("kind of district", d, kinds) for d in given.districts))
    town = structs.replace(town, capital=capital, districts=districts)
    estates.hold(clerk, kingdom, town, rules.SETTLE, f"{town}.")
    return town.at


def _add_character(
    scene: Scene, name: str, given: CharacterKeys, home: str, kin: Iterable[str]
) -> None:
    at = naming.location(scene.clerk).read(given.at) if given.at else home
    scores = {"str": given.str_, "dex": given.dex, "wil": given.wil}
    who = births.make(scene, name, given.stage, at, {s: n for s, n in scores.items() if n})
    others = {slug(each): each for each in kin if slug(each) != slug(name)}
    parent = f"character-{look_up('character', given.parent, others)[0]}" if given.parent else ""
    who = structs.replace(who, spd=given.spd, mounted=given.mounted, parent=parent)
    scene.clerk.add(scene.kingdom, who, rules.CHARACTER, f"{who}.")
    for omen in given.omens:
        bearing.gain(scene, scene.character(who.id), _known("Omen", omen, scene.tables.rolls.omens))
