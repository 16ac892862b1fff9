"""The known world as a graph: regions, the locations in each, and the ways that are worth a line.

Any region can be reached from any other on its continent, so those ways are left undrawn.
"""

from collections import defaultdict
from collections.abc import Iterator

from ledger.core.base.names import title
from ledger.core.kit.sightings import sightings
from ledger.core.maps.charts import Chart, Link, Mark, Place, Symbol, Tint
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.kingdoms.holdings import (
    BORDER,
    Company,
    Estate,
    Lane,
    Region,
    Stranger,
    Voyage,
)
from ledger.rulesets.kingdoms.world import atlas

_TINTS: dict[str, Tint] = {
    "black-mountains": "mountain",
    "marble-flats": "rock",
    "silent-shrublands": "desert",
    "tangled-woods": "forest",
    "frozen-isolation": "snow",
}
_SEA = "The open sea"


def _symbol(estate: Estate) -> Symbol:
    if estate.name:
        return "capital" if estate.capital else "settlement"
    return "fort" if BORDER in estate.districts else "site"


def _marks(scope: Scope) -> Iterator[tuple[str, Mark]]:
    for at, (owner, estate) in atlas.estates(scope).items():
        yield at, Mark(_symbol(estate), str(estate), owner.id)
    for kingdom in scope.realms:
        for who in atlas.members(kingdom):
            at = f"{kingdom.id}-{who.voyage}" if who.voyage else who.at
            if isinstance(who, Company):
                yield at, Mark("army", str(who), kingdom.id)
            else:
                yield at, Mark("leader", f"{who.name}, {who.where}", kingdom.id)
        if scope.viewer == kingdom.id:
            for owner_id, seen, _ in sightings(kingdom, Stranger):
                yield seen.at, Mark("army" if seen.units else "leader", str(seen), owner_id)


def draw(scope: Scope, _: Chart | None) -> Chart:
    world, held = scope.game.world, atlas.estates(scope)
    marks: dict[str, list[Mark]] = defaultdict(list)
    for at, mark in _marks(scope):
        marks[at].append(mark)
    places, links = [], [Link(lane.ends, lane.name, lane.by_water) for lane in world.all(Lane)]
    for region in world.all(Region):
        group = atlas.continent(scope, region.continent).name
        tint = _TINTS.get(region.biome, "plain")
        places.append(Place(region.id, region.name, region.ground, tint, group=group))
        for each in atlas.locations_in(scope, region):
            owner = held[each.id][0].id if each.id in held else None
            here = (*marks[each.id], *(Mark("site", feature) for feature in each.features))
            tint = "swamp" if each.swamp else _TINTS.get(each.biome, "plain")
            name = atlas.name(scope, each.id)
            places.append(Place(each.id, name, title(each.biome), tint, owner, here, group))
            links.append(Link((region.id, each.id)))
            if each.passage_to:
                links.append(Link((each.id, each.passage_to), f"A hidden passage from {each.name}"))
    for kingdom in scope.realms:
        for voyage in kingdom.all(Voyage):
            id_, ship = f"{kingdom.id}-{voyage.id}", Mark("fleet", str(voyage), kingdom.id)
            name = f"Bound for {voyage.seeking}"
            places.append(Place(id_, name, _SEA, "water", None, (ship, *marks[id_]), _SEA))
            links.append(Link((voyage.port, id_), "Under sail", by_water=True))
    return Chart("graph", tuple(places), links=tuple(links))
