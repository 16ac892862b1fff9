"""Continents, regions and locations come into being, by rolls that everyone sees."""

from collections.abc import Mapping

from ledger.core.base.audience import EVERYONE
from ledger.core.base.names import counted, slug
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.actions import Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.holdings import Continent, Lane, Location, Region
from ledger.rulesets.kingdoms.tables import Tables, row_at, sides
from ledger.rulesets.kingdoms.world import atlas


def _roll(clerk: Clerk, dice: str, address: str, rule: Rule, text: str) -> int:
    return max(1, int(dice) if dice.isdecimal() else clerk.roll(dice, address, rule, text).total)


def roll_on(clerk: Clerk, rows: Mapping[str, int], address: str, rule: Rule, text: str) -> str:
    return row_at(rows, _roll(clerk, f"d{sides(rows)}", address, rule, text))


def find_continent(clerk: Clerk, name: str, size: int | None = None) -> Continent:
    if Continent(name, 0).id in clerk.game.world.holdings:
        raise Impossible(rules.CONTINENT, f"There is a continent called {name} already.")
    dice, address = clerk.tables(Tables).world.regions, f"continent/{slug(name)}/size"
    with clerk.because(openly=True):
        size = size or _roll(clerk, dice, address, rules.CONTINENT, f"Regions of {name}")
        found = Continent(name, size)
        clerk.add(clerk.game.world, found, rules.CONTINENT, f"Found: {found}.", to=EVERYONE)
    return found


class NewContinent(Decree, frozen=True):
    """Add a continent, and roll its size."""

    verb = "kingdoms.continent"
    patterns = ("continent <name>",)
    example = "continent Ysmar"

    name: str

    def carry_out(self, clerk: Clerk) -> None:
        find_continent(clerk, self.name)


def is_region(clerk: Clerk, name: str) -> bool:
    return Region(name, "", "").id in clerk.game.world.holdings


def find_region(
    clerk: Clerk,
    continent: Continent,
    name: str,
    biome: str | None = None,
    water: str | None = None,
    size: int | None = None,
) -> Region:
    """Add a region and its locations to the world. Whatever is not given is rolled."""
    tables, known = clerk.tables(Tables), len(atlas.regions_on(clerk, continent.id))
    if is_region(clerk, name):
        raise Impossible(rules.REGION, f"There is a region called {name} already.")
    for _, town in atlas.estates(clerk).values():
        if atlas.is_numbered_in(town.name, name):
            raise Impossible(rules.REGION, f"{town.name} is a settlement: choose another name.")
    if known >= continent.size:
        every = counted(continent.size, "region")
        raise Impossible(rules.CONTINENT, f"{continent.name} has {every}, and all are found.")
    at = f"region/{slug(name)}"
    with clerk.because(openly=True):
        rows = tables.biome_rows(known)
        biome = biome or roll_on(clerk, rows, f"{at}/biome", rules.BIOME, f"Biome of {name}")
        water = _water(clerk, at, name) if water is None else water
        dice, text = tables.world.locations, f"Locations in {name}"
        size = size or _roll(clerk, dice, f"{at}/locations", rules.REGION, text)
        size = min(size, tables.world.most_locations)
        region = Region(name, continent.id, biome, water)
        text = (
            f"Found on {continent.name}: {name}, {region.ground}, of {counted(size, 'location')}."
        )
        clerk.add(clerk.game.world, region, rules.REGION, text, to=EVERYONE)
        for number in range(1, size + 1):
            clerk.add(clerk.game.world, Location.of(region, number), rules.REGION, to=EVERYONE)
    return region


def _water(clerk: Clerk, at: str, name: str) -> str:
    rolls = clerk.tables(Tables).rolls
    if roll_on(clerk, rolls.water, f"{at}/water", rules.WATER, f"Water in {name}") == "dry":
        return ""
    text = f"Kind of water in {name}"
    return roll_on(clerk, rolls.water_kind, f"{at}/water-kind", rules.WATER, text)


class NewRegion(Decree, frozen=True):
    """Add a region, and roll its biome, water and locations."""

    verb = "kingdoms.region"
    patterns = ("region <name> on <continent>",)
    example = 'region "Owl Country" on Oru'

    name: str
    continent: str

    def carry_out(self, clerk: Clerk) -> None:
        find_region(clerk, atlas.continent(clerk, self.continent), self.name)


def join_continents(clerk: Clerk, one: Region, other: Region, by_water: bool) -> None:
    what = "A sea lane" if by_water else "A way over the mountains"
    lane = Lane((one.id, other.id), f"{what} between {one.name} and {other.name}", by_water)
    if lane.id not in clerk.game.world.holdings:
        clerk.add(clerk.game.world, lane, rules.CONTINENTAL, f"{lane} is known.", to=EVERYONE)


class Range(Decree, frozen=True):
    """Join regions of two continents by a way over the mountains."""

    verb = "kingdoms.range"
    patterns = ("range from <region> to <other>",)
    example = "range from Greyvale to Farside"

    region: str
    other: str

    def carry_out(self, clerk: Clerk) -> None:
        one, other = atlas.region(clerk, self.region), atlas.region(clerk, self.other)
        if one.continent == other.continent:
            raise Impossible(rules.CONTINENTAL, "Those regions are on one continent.")
        join_continents(clerk, one, other, by_water=False)
