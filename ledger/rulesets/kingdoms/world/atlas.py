"""Reading the known world, and who is in it."""

from ledger.core.base.names import slug
from ledger.core.base.rules import Impossible
from ledger.core.kit.land import held_anywhere
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import H, Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.holdings import (
    BORDER,
    Character,
    Company,
    Continent,
    Estate,
    Location,
    Member,
    Region,
)


def _place(scope: Scope, kind: type[H], id_: str) -> H:
    """The place of that id. An order can outlive it, if a correction undoes the discovery."""
    found = scope.game.world.get(kind, id_)
    if found is None:
        raise Impossible(rules.COMMON_MAP, f"That {kind.__name__.lower()} has not been found.")
    return found


def location(scope: Scope, id_: str) -> Location:
    return _place(scope, Location, id_)


def region(scope: Scope, id_: str) -> Region:
    return _place(scope, Region, id_)


def continent(scope: Scope, id_: str) -> Continent:
    return _place(scope, Continent, id_)


def region_of(scope: Scope, at: str) -> Region:
    return region(scope, location(scope, at).region)


def regions_on(scope: Scope, continent_: str) -> list[Region]:
    return [each for each in scope.game.world.all(Region) if each.continent == continent_]


def locations_in(scope: Scope, *regions: Region) -> list[Location]:
    ids = {each.id for each in regions}
    return [each for each in scope.game.world.all(Location) if each.region in ids]


def estates(scope: Scope) -> dict[str, tuple[Kingdom, Estate]]:
    """Every kingdom's estates, each with its owner, by location."""
    return {each.at: (owner, each) for owner in scope.game.kingdoms for each in owner.all(Estate)}


def estate_at(scope: Scope, at: str) -> tuple[Kingdom, Estate] | None:
    return held_anywhere(scope.game, Estate, Estate(at, "").id)


def estate_of(kingdom: Kingdom, at: str) -> Estate | None:
    return kingdom.get(Estate, Estate(at, "").id)


def is_settled(scope: Scope, at: str) -> bool:
    held = estate_at(scope, at)
    return bool(held and held[1].name)


def name(scope: Scope, at: str) -> str:
    held, place = estate_at(scope, at), location(scope, at).name
    return f"{held[1].name} ({place})" if held and held[1].name else place


def is_numbered_in(name_: str, region_name: str) -> bool:
    """Whether a location of that region could come to have this name."""
    stem, _, number = slug(name_).rpartition("-")
    return number.isdecimal() and stem == slug(region_name)


def regions_held(scope: Scope, kingdom: Kingdom) -> list[str]:
    return list(dict.fromkeys(location(scope, each.at).region for each in kingdom.all(Estate)))


def gates(scope: Scope, kingdom: Kingdom, region_: str) -> list[str]:
    """The border districts by which a kingdom's armies must enter a region.

    Its own count only beside another's. One that cannot be reached from outside is no gate.
    """
    held = estates(scope)
    borders = (location(scope, at) for at, (_, each) in held.items() if BORDER in each.districts)
    found = [each.id for each in borders if each.region == region_ and not each.hard_to_reach]
    return found if any(held[at][0] is not kingdom for at in found) else []


def members(kingdom: Kingdom) -> list[Member]:
    """A kingdom's characters and companies that are in play."""
    return [*(each for each in kingdom.all(Character) if not each.fate), *kingdom.all(Company)]


def present(kingdom: Kingdom, at: str) -> list[Member]:
    return [each for each in members(kingdom) if each.at == at and not each.under_way]


def companies_at(kingdom: Kingdom, at: str) -> list[Company]:
    return [each for each in present(kingdom, at) if isinstance(each, Company)]


def is_taken(kingdom: Kingdom, name_: str) -> bool:
    """Whether one of a kingdom's characters or companies has this name."""
    return any(f"{kind}-{slug(name_)}" in kingdom.holdings for kind in ("character", "company"))


def continents_reached(scope: Scope, kingdom: Kingdom) -> list[str]:
    places = [each.at for each in kingdom.all(Estate)] + [each.at for each in members(kingdom)]
    return list(dict.fromkeys(region_of(scope, at).continent for at in places))
