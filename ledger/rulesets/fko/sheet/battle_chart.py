"""A battle's map, as its viewer knows it: the ground, and each unit's number and formation."""

from msgspec.structs import replace

from ledger.core.maps.charts import Chart, Mark, Place, Symbol
from ledger.core.maps.grid import LARGEST_SIDE, Square
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Battle
from ledger.rulesets.fko.battle.field import Field
from ledger.rulesets.fko.holdings.battle import Battlefield, Hideout

_SYMBOLS: dict[str, Symbol] = {"king": "leader", "wizard": "leader", "ship": "fleet"}


def draw_battle(scope: Scope, battle: Battle) -> Chart | None:
    """A battle's chart, or None if it has no field or one that is too large to draw."""
    if not any(max(each.columns, each.rows) <= LARGEST_SIDE for each in battle.all(Battlefield)):
        return None
    field, places = Field(scope, battle), dict[str, Place]()
    ground, terrain = field.ground, field.tables.terrain.get(field.ground.terrain)
    open_ground = (
        terrain.tint if terrain and terrain.tint in ("water", "desert", "snow") else "plain"
    )

    def at(x: int, y: int) -> Place:
        name = str(Square(x, y))
        return places.get(name) or Place(name, tint=open_ground)

    for patch in ground.patches:
        tint = field.tables.grounds[patch.ground].tint
        for point in filter(patch.box.holds, ground.bounds.squares()):
            place = replace(at(*point), ground=patch.ground, tint=tint)
            places[place.id] = place
    for troop in (troop for troop in field.troops.values() if troop.hp):
        lost = troop.hidden and Hideout(troop.id, troop.box).id not in battle.holdings
        for point in () if lost else troop.box.squares():
            place = replace(at(*point), owner=troop.side)
            places[place.id] = place
        mark = Mark(_SYMBOLS.get(troop.profile.role, "army"), str(troop), troop.side, stale=lost)
        place = at(*troop.box.centre)
        places[place.id] = replace(place, marks=(*place.marks, mark))
    corner = at(1, 1)
    places[corner.id] = replace(corner, marks=(*corner.marks, Mark("site", str(ground))))
    return Chart("squares", tuple(places.values()), ground.columns, ground.rows, open_ground)
