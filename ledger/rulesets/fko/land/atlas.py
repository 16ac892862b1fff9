"""The map with all that stands on it: the truth, or what one kingdom knows."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache

from ledger.core.base.audience import GM
from ledger.core.maps import grid as grids
from ledger.core.maps.grid import Grid
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.holdings.land import City, Explored, Ground, Map, Square, Works, domain_of
from ledger.rulesets.fko.tables import Tables


@lru_cache(maxsize=4)
def _every_square(grid: Grid) -> list[str]:
    columns, rows = range(1, grid.columns + 1), range(1, grid.rows + 1)
    return [str(grids.Square(column, row)) for row in rows for column in columns]


# The column and row of a square's name, since `Square` here is what stands on one.
place = grids.Square.read


def by_rows(squares: Iterable[str]) -> list[str]:
    return sorted(squares, key=lambda at: place(at)[::-1])


def distance(one: str, other: str) -> int:
    """The steps between two squares, where a diagonal is one."""
    return grids.distance(one, other, corners=True)


def nearest_city(kingdom: Kingdom, at: str) -> City | None:
    return min(kingdom.all(City), key=lambda city: distance(city.at, at), default=None)


def map_of(scope: Scope) -> Map:
    return scope.game.world.get(Map, "map") or Map(1, 1, campaign=False)


class Atlas:
    """A snapshot of the map. Make another after land, cities or works have changed."""

    def __init__(
        self, grid: Grid, look: Callable[[str], Square | None], extent: Iterable[str] | None = None
    ) -> None:
        """`extent` holds every square that may be known, where that is not the whole map."""
        self.grid = grid
        self.get = cache(look)  # gives None where it is unexplored
        self._extent = extent

    @staticmethod
    def of(scope: Scope) -> "Atlas":
        """The truth or, under fog, as much of it as the viewer knows."""
        if ground := scope.game.world.get(Ground, "ground"):
            return Atlas(map_of(scope).grid, _surveyor(scope, ground, scope.game.kingdoms))
        viewer = next((each for each in scope.realms if scope.viewer != GM), None)
        return (
            _recollection(scope, viewer)
            if viewer
            else Atlas(map_of(scope).grid, lambda _: None, ())
        )

    @staticmethod
    def near(scope: Scope, at: str) -> "Atlas":
        """The atlas of one square and its neighbours, made without reading every kingdom's land."""
        if not (ground := scope.game.world.get(Ground, "ground")):
            return Atlas.of(scope)
        grid = map_of(scope).grid
        squares = grid.with_neighbours([at], corners=True)
        works = {Works(each).id for each in squares}
        present = [
            kingdom
            for kingdom in scope.game.kingdoms
            if squares.intersection(domain_of(kingdom).squares) or kingdom.holdings.keys() & works
        ]
        look = _surveyor(scope, ground, present)
        return Atlas(grid, lambda each: look(each) if each in squares else None, squares)

    @staticmethod
    def known_to(scope: Scope, kingdom: Kingdom) -> "Atlas":
        return _recollection(scope, kingdom) if scope.game.world.fog else Atlas.of(scope)

    def owner(self, at: str) -> str | None:
        square = self.get(at)
        return square.owner if square else None

    def works(self, at: str) -> tuple[str, ...]:
        square = self.get(at)
        return square.works if square else ()

    def around(self, at: str) -> tuple[str, ...]:
        """The eight neighbours that count for moving and seeing."""
        return self.grid.neighbours(at, corners=True)

    def beside(self, at: str) -> tuple[str, ...]:
        """The four neighbours that count for borders."""
        return self.grid.neighbours(at, corners=False)

    def known(self) -> Iterator[tuple[str, Square]]:
        """Every square that is known, row by row."""
        names = _every_square(self.grid) if self._extent is None else by_rows(self._extent)
        return ((at, square) for at in names if (square := self.get(at)))


def _surveyor(scope: Scope, ground: Ground, kingdoms: list[Kingdom]) -> Callable[[str], Square]:
    terrains = {row.letter: id_ for id_, row in scope.tables(Tables).terrain.items()}
    owners = {at: kingdom.id for kingdom in kingdoms for at in domain_of(kingdom).squares}
    cities = {city.at: city for kingdom in kingdoms for city in kingdom.all(City)}
    works = {each.at: each.built for kingdom in kingdoms for each in kingdom.all(Works)}

    def look(at: str) -> Square:
        (column, row), city = place(at), cities.get(at)
        terrain = terrains.get(ground.rows[row - 1][column - 1], "plains")
        nature = (
            terrain,
            ground.goods.get(at, ()),
            ground.outputs.get(at, {}),
            ground.widths.get(at),
        )
        name, capital = (city.name, city.capital) if city else (None, False)
        return Square(*nature, owners.get(at), name, capital, works.get(at, ()))

    return look


def remembered(kingdom: Kingdom) -> dict[str, Square]:
    """The squares that a kingdom has explored, as it last saw them."""
    squares: dict[str, Square] = {}
    for row in kingdom.all(Explored):
        squares.update(row.squares)
    return squares


def _recollection(scope: Scope, kingdom: Kingdom) -> Atlas:
    """What a kingdom last saw, brought up to date with what its own sheet says."""
    explored, own = remembered(kingdom), set(domain_of(kingdom).squares)
    cities = {city.at: city for city in kingdom.all(City)}
    works = {each.at: each.built for each in kingdom.all(Works)}

    def look(at: str) -> Square | None:
        seen = explored.get(at)
        if seen is None or not (at in own or at in works or seen.owner == kingdom.id):
            return seen
        city = cities.get(at)
        owner = kingdom.id if at in own else None
        name, capital = (city.name, city.capital) if city else (None, False)
        built = works.get(at, ())
        return Square(
            seen.terrain, seen.goods, seen.outputs, seen.width, owner, name, capital, built
        )

    return Atlas(map_of(scope).grid, look, explored)
