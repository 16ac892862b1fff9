"""The map: yak's own places, and the armies and forts on any realm's."""

from msgspec.structs import replace

from ledger.core.base.amounts import exact
from ledger.core.base.audience import GM
from ledger.core.base.names import title
from ledger.core.maps import charts
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.yak.armies.banners import known_banners
from ledger.rulesets.yak.holdings import Banner, Place, Walls
from ledger.rulesets.yak.realm.own_map import THEATRE, places_of
from ledger.rulesets.yak.realm.theatre import armies, commanded
from ledger.rulesets.yak.units.stacks import roster

_TINTS: dict[str | None, charts.Tint] = {
    "forest": "forest",
    "hills": "hill",
    "mountains": "mountain",
    "marsh": "swamp",
    "desert": "desert",
    "sea": "water",
}


def draw_places(scope: Scope, _: charts.Chart | None) -> charts.Chart | None:
    def drawn(place: Place) -> charts.Place:
        symbol: charts.Symbol = "capital" if place.settlement == "capital" else "settlement"
        marks = (charts.Mark(symbol, place.name, place.owner),) if place.settlement else ()
        ground, tint = title(place.terrain or ""), _TINTS.get(place.terrain, "plain")
        return charts.Place(place.at, place.name, ground, tint, place.owner, marks)

    places = places_of(scope)
    links = (
        charts.Link((at, end), f"{exact(days)} days")
        for at in places
        for end, days in THEATRE.ways(scope, at)
        if at < end
    )
    chart = charts.Chart("graph", tuple(map(drawn, places.values())), links=tuple(links))
    return draw_forces(scope, chart)


def draw_forces(scope: Scope, chart: charts.Chart | None) -> charts.Chart | None:
    if chart is None:
        return None
    marks: dict[str, list[charts.Mark]] = {}
    own = commanded(scope)
    for kingdom, army in armies(scope):
        mark = charts.Mark("fleet" if army.ships else "army", f"{army.name}: {roster(army.stacks)}")
        marks.setdefault(army.at, []).append(replace(mark, owner=kingdom.id))
    others = (realm for realm in scope.game.kingdoms if realm not in own)
    banners = [(realm.id, banner) for realm in others for banner in realm.all(Banner)]
    if scope.game.world.fog and scope.viewer != GM:
        banners = [pair for kingdom in own for pair in known_banners(scope, kingdom)]
    for owner, banner in banners:
        marks.setdefault(banner.at, []).append(charts.Mark("army", banner.name, owner))
    for kingdom in scope.game.kingdoms:
        for walls in kingdom.all(Walls):
            marks.setdefault(walls.at, []).append(charts.Mark("fort", str(walls), kingdom.id))
    places = [replace(p, marks=(*p.marks, *marks.pop(p.id, ()))) for p in chart.places]
    places += [
        charts.Place(at, tint=chart.elsewhere, marks=tuple(left)) for at, left in marks.items()
    ]
    return replace(chart, places=tuple(places))
