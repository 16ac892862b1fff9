"""The map with all that stands on it: the truth, or what one kingdom knows."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from ledger.core import grid as grids
from ledger.core.audience import GM
from ledger.core.game import Kingdom
from ledger.core.grid import Grid
from ledger.core.scope import Scope
from ledger.rulesets.fko.realm.holdings import (
    City,
    Explored,
    Ground,
    Map,
    Square,
    Works,
    domain_of,
)
from ledger.rulesets.fko.tables import Tables

place = lru_cache(maxsize=65_536)(grids.Square.read)


@lru_cache(maxsize=65_536)
def _neighbours(grid: Grid, at: str, corners: bool) -> tuple[str, ...]:
    return tuple(grid.neighbours(at, corners))


def distance(one: str, other: str) -> int:
    """In steps, where a diagonal is one."""
    a, b = place(one), place(other)
    return max(abs(a.column - b.column), abs(a.row - b.row))


def in_order(squares: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(squares), key=place))


def nearest_city(kingdom: Kingdom, at: str) -> City | None:
    return min(kingdom.all(City), key=lambda city: distance(city.at, at), default=None)


def map_of(scope: Scope) -> Map:
    return scope.game.world.get(Map, "map") or Map(1, 1, campaign=False)


class Atlas:
    """A snapshot. Make another after land, cities or works have changed."""

    def __init__(self, grid: Grid, look: Callable[[str], Square | None]) -> None:
        self.grid = grid
        self._look = look
        self._squares: dict[str, Square | None] = {}

    @staticmethod
    def of(scope: Scope) -> "Atlas":
        """The truth or, under fog, as much of it as the viewer knows."""
        if ground := scope.game.world.get(Ground, "ground"):
            return Atlas(map_of(scope).grid, _surveyor(scope, ground, scope.game.kingdoms))
        viewer = next((each for each in scope.realms if scope.viewer != GM), None)
        return Atlas(map_of(scope).grid, _recollection(viewer) if viewer else lambda _: None)

    @staticmethod
    def known_to(scope: Scope, kingdom: Kingdom) -> "Atlas":
        if not scope.game.world.fog:
            return Atlas.of(scope)
        return Atlas(map_of(scope).grid, _recollection(kingdom))

    def get(self, at: str) -> Square | None:
        """None where it is unexplored."""
        if at not in self._squares:
            self._squares[at] = self._look(at)
        return self._squares[at]

    def owner(self, at: str) -> str | None:
        square = self.get(at)
        return square.owner if square else None

    def works(self, at: str) -> tuple[str, ...]:
        square = self.get(at)
        return square.works if square else ()

    def around(self, at: str) -> tuple[str, ...]:
        """The eight neighbours that count for moving and seeing."""
        return _neighbours(self.grid, at, True)

    def beside(self, at: str) -> tuple[str, ...]:
        """The four that count for borders."""
        return _neighbours(self.grid, at, False)

    def known(self) -> Iterator[tuple[str, Square]]:
        for row in range(1, self.grid.rows + 1):
            for column in range(1, self.grid.columns + 1):
                if square := self.get(at := str(grids.Square(column, row))):
                    yield at, square


def _surveyor(scope: Scope, ground: Ground, kingdoms: list[Kingdom]) -> Callable[[str], Square]:
    terrains = {row.letter: id_ for id_, row in scope.tables(Tables).terrain.items()}
    owners = {at: kingdom.id for kingdom in kingdoms for at in domain_of(kingdom).squares}
    cities = {city.at: city for kingdom in kingdoms for city in kingdom.all(City)}
    works = {each.at: each.built for kingdom in kingdoms for each in kingdom.all(Works)}

    def look(at: str) -> Square:
        (column, row), city = place(at), cities.get(at)
        return Square(
            terrain=terrains.get(ground.rows[row - 1][column - 1], "plains"),
            goods=ground.goods.get(at, ()),
            outputs=ground.outputs.get(at, {}),
            width=ground.widths.get(at),
            owner=owners.get(at),
            city=city.name if city else None,
            capital=bool(city and city.capital),
            works=works.get(at, ()),
        )

    return look


def _recollection(kingdom: Kingdom) -> Callable[[str], Square | None]:
    """What it last saw, brought up to date with what its own sheet says."""
    rows = {each.row: each.squares for each in kingdom.all(Explored)}
    own = set(domain_of(kingdom).squares)
    cities = {city.at: city for city in kingdom.all(City)}
    works = {each.at: each.built for each in kingdom.all(Works)}

    def look(at: str) -> Square | None:
        seen = rows.get(place(at).row, {}).get(at)
        if seen is None or not (at in own or at in works or seen.owner == kingdom.id):
            return seen
        city = cities.get(at)
        owner = kingdom.id if at in own else None
        name, capital = (city.name, city.capital) if city else (None, False)
        built = works.get(at, ())
        return Square(
            seen.terrain, seen.goods, seen.outputs, seen.width, owner, name, capital, built
        )

    return look
