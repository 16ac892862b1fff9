"""The map, and who stands where on it."""

from ledger.core.base.rules import Impossible
from ledger.core.kit.wars import war_between
from ledger.core.maps import hexes
from ledger.core.maps.grid import Grid, Square
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Game, Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.cities import City
from ledger.rulesets.erf.holdings.sides import Fallen
from ledger.rulesets.erf.holdings.units import Unit
from ledger.rulesets.erf.holdings.world import Map, Site, TurnOrder
from ledger.rulesets.erf.tables import Tables, Terrain


class Atlas:
    """The map as it stands, read with the table of terrains."""

    def __init__(self, scope: Scope) -> None:
        self._terrain = scope.tables(Tables).terrain
        self._names = {ground.letter: name for name, ground in self._terrain.items()}
        self._rows = scope.game.world.one(Map).rows
        self.grid = Grid(len(self._rows[0]), len(self._rows))

    def terrain(self, at: str) -> str:
        column, row = Square.read(at)
        return self._names.get(self._rows[row - 1][column - 1], "plains")

    def ground(self, at: str) -> Terrain:
        return self._terrain[self.terrain(at)]

    def within(self, at: str, radius: int) -> tuple[str, ...]:
        return hexes.within(self.grid, at, radius)


def stack(side: Kingdom, at: str) -> list[Unit]:
    return [unit for unit in side.all(Unit) if unit.at == at]


def city_at(side: Kingdom, at: str) -> City | None:
    return side.get(City, f"city-{at.lower()}")


def site_at(game: Game, at: str) -> Site | None:
    return game.world.get(Site, f"site-{at.lower()}")


def standing(side: Kingdom) -> bool:
    """Whether a side is played, and has neither retired nor fallen."""
    return not (side.npc or side.retired or side.get(Fallen, "fallen"))


def standing_side(clerk: Clerk, id_: str) -> Kingdom:
    if not standing(side := clerk.game.kingdom(id_)):
        raise Impossible(rules.FALL, f"{side.name} is out of the game.")
    return side


def sides(scope: Scope) -> list[Kingdom]:
    """The sides in play whose sheets are here to be read, in the order that they act."""
    present = {side.id: side for side in scope.realms if standing(side)}
    return [present[id_] for id_ in scope.game.world.one(TurnOrder).sides if id_ in present]


def others(game: Game, side: Kingdom) -> list[Kingdom]:
    return [other for other in game.kingdoms if other is not side]


def besieged(scope: Scope, side: Kingdom, city: City) -> bool:
    near = scope.tables(Tables).war.siege_distance
    enemies = (other for other in scope.game.kingdoms if war_between(scope.game, side.id, other.id))
    return any(
        unit.real and hexes.distance(unit.at, city.at) <= near
        for enemy in enemies
        for unit in enemy.all(Unit)
    )
