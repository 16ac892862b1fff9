"""The map, as far as the viewer has explored it, with the armies that the viewer knows of."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core.base.audience import GM
from ledger.core.base.names import title
from ledger.core.maps.charts import Chart, Link, Mark, Place
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.fko.holdings.land import Settler, Square
from ledger.rulesets.fko.holdings.realm import Lair, Riot, Seed
from ledger.rulesets.fko.holdings.war import Army
from ledger.rulesets.fko.land.atlas import Atlas, place
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.war import scouting


def draw(scope: Scope, _: Chart | None) -> Chart:
    return _with_armies(scope, _land(scope))


def _land(scope: Scope) -> Chart:
    atlas, terrain = Atlas.of(scope), scope.tables(Tables).terrain
    squares, passing = dict(atlas.known()), _passing_marks(scope)
    places = (
        Place(
            id=at,
            name=square.city or "",
            ground=title(square.terrain),
            tint=terrain[square.terrain].tint,
            owner=square.owner,
            marks=(*_lasting_marks(square), *passing[at]),
        )
        for at, square in squares.items()
    )
    paved = {at: square for at, square in squares.items() if "road" in square.works or square.city}
    roads = (
        Link((at, near), "road")
        for at, square in paved.items()
        for near in atlas.around(at)
        if near in paved and place(at) < place(near)
        if "road" in (*square.works, *paved[near].works)
    )
    return Chart("squares", tuple(places), *atlas.grid, links=tuple(roads))


def _lasting_marks(square: Square) -> Iterator[Mark]:
    if square.city:
        yield Mark("capital" if square.capital else "settlement", square.city, square.owner)
    for work in square.works:
        yield Mark("fort" if work == "fortress" else "site", title(work), square.owner)
    yield from (Mark("goods", title(good)) for good in square.goods)


def _passing_marks(scope: Scope) -> dict[str, list[Mark]]:
    marks = defaultdict(list)
    for seed in scope.game.world.all(Seed):
        marks[seed.at or ""].append(Mark("site", str(seed)))
    for kingdom in scope.realms:
        found: list[Settler | Riot | Lair] = [
            *kingdom.all(Settler),
            *kingdom.all(Riot),
            *kingdom.all(Lair),
        ]
        for each in found:
            marks[each.at].append(Mark("site", str(each), kingdom.id))
    return marks


def _with_armies(scope: Scope, drawn: Chart) -> Chart:
    known = [
        (kingdom.id, scouting.banner(army))
        for kingdom in scope.realms
        for army in kingdom.all(Army)
    ]
    if scope.game.world.fog and scope.viewer != GM:
        known += (seen for kingdom in scope.realms for seen in scouting.strangers(scope, kingdom))
    places = {place.id: place for place in drawn.places}
    for owner, each in known:
        place = places.get(each.at) or Place(each.at, tint=drawn.elsewhere)
        mark = Mark("fleet" if each.ships else "army", str(each), owner)
        places[each.at] = replace(place, marks=(*place.marks, mark))
    return replace(drawn, places=tuple(places.values()))
