"""The map, as far as the viewer has explored it."""

from collections import defaultdict
from collections.abc import Iterator

from ledger.core.base.names import title
from ledger.core.maps.charts import Chart, Link, Mark, Place
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.fko.realm.atlas import Atlas, place
from ledger.rulesets.fko.realm.holdings import Lair, Riot, Seed, Settler, Square
from ledger.rulesets.fko.tables import Tables


def draw(scope: Scope, _: Chart | None) -> Chart:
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
