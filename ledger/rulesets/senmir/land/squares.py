"""The squares of the map: who holds them, and which touch."""

from ledger.core.maps.grid import Grid, in_order
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir.holdings import Land, Map, Obstacle
from ledger.rulesets.senmir.tables import Tables


def grid(scope: Scope) -> Grid:
    return scope.game.world.one(Map).grid


def owner(scope: Scope, square: str) -> Kingdom | None:
    id_ = Land(square).id
    return next((kingdom for kingdom in scope.game.kingdoms if id_ in kingdom.holdings), None)


def obstacle_at(scope: Scope, square: str) -> Obstacle | None:
    return scope.game.world.get(Obstacle, Obstacle(square).id)


def squares_of(kingdom: Kingdom) -> tuple[str, ...]:
    return in_order(land.at for land in kingdom.all(Land))


def neighbours(scope: Scope, square: str) -> tuple[str, ...]:
    return grid(scope).neighbours(square, _corners_touch(scope))


def touches(scope: Scope, kingdom: Kingdom, square: str) -> bool:
    return any(Land(near).id in kingdom.holdings for near in neighbours(scope, square))


def border(scope: Scope, kingdom: Kingdom) -> list[str]:
    """The squares that touch a kingdom's land from outside."""
    own = {land.at for land in kingdom.all(Land)}
    return sorted(grid(scope).with_neighbours(own, _corners_touch(scope)) - own)


def _corners_touch(scope: Scope) -> bool:
    return scope.tables(Tables).options.adjacency == 8
