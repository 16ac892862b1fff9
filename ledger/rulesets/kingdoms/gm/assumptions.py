"""What kingdoms takes for granted of its holdings, which a GM's edit must keep."""

from collections.abc import Iterator
from functools import partial

from ledger.core.base.errors import Refused
from ledger.core.base.names import check_name, listed
from ledger.core.maps.grid import Grid, Square
from ledger.core.rulebook.assumptions import (
    WORDED,
    Assumed,
    Items,
    among,
    between,
    held_by,
    id_in,
    kingdom_in,
    needed,
    only_by_rule,
    or_blank,
    require,
    square_on,
)
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holder
from ledger.rulesets.kingdoms.common.almanac import A_DAY, A_LIFE, SEASONS_A_YEAR
from ledger.rulesets.kingdoms.holdings import (
    STATS,
    Arena,
    Character,
    Clock,
    Company,
    Continent,
    Estate,
    Famine,
    Lane,
    Location,
    Plan,
    Region,
    Roots,
    Span,
    Stranger,
    Voyage,
)
from ledger.rulesets.kingdoms.tables import INVENTIONS, LONGEST_TURN, Tables

_MOST_PLACES = 1_000  # in a continent or a sea
_MOST_UNITS = 1_000_000


def of(scope: Scope, holder: Holder) -> Iterator[Assumed]:
    tables, world = scope.tables(Tables), scope.game.world
    location, region = id_in(world, Location, "location"), id_in(world, Region, "region")
    biome, zones = among("biome", tables.biomes), between(1, tables.zones.most_across)
    yield from _time()
    yield held_by("world", Continent, name=check_name, size=between(1, _MOST_PLACES))
    yield held_by(
        "world",
        Region,
        partial(_check_has_locations, scope),
        name=check_name,
        continent=id_in(world, Continent, "continent"),
        biome=biome,
        water=or_blank(among("kind of water", tables.rolls.water_kind)),
    )
    yield held_by(
        "world",
        Location,
        key=require(lambda key: key.startswith("at-"), "a location's key begins with `at-`"),
        name=WORDED,
        region=region,
        biome=biome,
        passage_finder=or_blank(kingdom_in(scope.game)),
        passage_to=or_blank(location),
    )
    yield held_by("world", Lane, ends=Items(region, distinct=True))
    yield held_by("world", Arena, _check_foes, at=location, columns=zones, rows=zones)
    yield held_by(
        "kingdom",
        Estate,
        partial(_check_one_owner, scope),
        at=location,
        place=WORDED,
        name=or_blank(check_name),
        districts=Items(among("district", tables.districts), distinct=True),
    )
    yield held_by("kingdom", Roots, region=region)
    yield held_by("kingdom", Famine)
    traveller = {
        "name": check_name,
        "at": location,
        "bound_for": or_blank(location),
        "voyage": or_blank(id_in(holder, Voyage, "voyage")),
    }
    stat = among("stat", STATS)
    yield held_by("kingdom", Company, units=between(1, _MOST_UNITS), **traveller)
    yield held_by(
        "kingdom",
        Character,
        require(lambda who: len(who.twin) in (0, len(STATS)), f"a twin has {listed(STATS)}"),
        stats=Items(keys=stat, least=len(STATS), most=len(STATS)),
        twin=Items(keys=stat),
        omens=Items(keys=among("Omen", tables.rolls.omens)),
        zone=or_blank(Square.read),
        **traveller,
    )
    yield held_by(
        "kingdom",
        Voyage,
        require(
            lambda voyage: max(voyage.visited, voyage.heading, voyage.again) <= voyage.size,
            "its sea has only `size` locations to visit",
        ),
        port=location,
        goal=or_blank(location),
        seeking=WORDED,
        size=between(0, _MOST_PLACES),
    )
    yield held_by("sighting", Stranger, at=location)


def _time() -> Iterator[Assumed]:
    lifesteps = between(0, A_LIFE)
    yield needed(
        held_by(
            "world",
            Clock,
            seasons=Items(least=SEASONS_A_YEAR, most=SEASONS_A_YEAR),
            invented=among("invention", INVENTIONS),
        )
    )
    yield held_by("world", Plan, phases=between(0, LONGEST_TURN * A_DAY), lifesteps=lifesteps)
    span = held_by(
        "world",
        Span,
        require(lambda span: span.start <= span.end, "it cannot end before it starts"),
        lifesteps=lifesteps,
    )
    yield only_by_rule(
        "each turn notes its own span, and `kingdoms.plan` sets the next one's", span
    )


def _check_has_locations(scope: Scope, region: Region) -> None:
    if all(each.region != region.id for each in scope.game.world.all(Location)):
        raise Refused("a region needs a location: the decree `region` makes one with its own")


def _check_one_owner(scope: Scope, estate: Estate) -> None:
    owners = [kingdom.name for kingdom in scope.game.kingdoms if estate.id in kingdom.holdings]
    if len(owners) > 1:
        raise Refused(f"{listed(owners)} cannot both hold one location")


def _check_foes(arena: Arena) -> None:
    for foe in arena.foes:
        square_on(lambda: Grid(arena.columns, arena.rows))(foe.zone)
