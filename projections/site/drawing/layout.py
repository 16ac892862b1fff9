"""Where the places of a chart go on the page."""

from collections.abc import Iterator
from math import cos, dist, pi, sin, sqrt
from typing import NamedTuple

from ledger.core.maps.charts import Chart
from ledger.core.maps.grid import Square

Point = tuple[float, float]
Cell = tuple[int, int]  # a column and a row, from 1

SIZE = 48  # of a square, and from one row of hexes to the next
_RADIUS = SIZE / sqrt(3)
_WHOLE_UP_TO = 20  # a larger grid is cut down to what is known of it
_SPREAD = 2.6  # a graph's regions stand this many hexes apart, which leaves room for their names

SQUARE: list[Point] = [
    (x * SIZE / 2, y * SIZE / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
]
HEX: list[Point] = [(_RADIUS * cos(n * pi / 3), _RADIUS * sin(n * pi / 3)) for n in range(6)]


class Frame(NamedTuple):
    """The part of a grid that is drawn."""

    hexes: bool
    columns: range
    rows: range

    @classmethod
    def of(cls, chart: Chart, known: list[Square]) -> "Frame":
        columns = _span(chart.columns, [square.column for square in known])
        return cls(chart.shape == "hexes", columns, _span(chart.rows, [s.row for s in known]))

    @property
    def corners(self) -> list[Point]:
        return HEX if self.hexes else SQUARE

    def centre(self, cell: Cell) -> Point:
        return hex_centre(cell) if self.hexes else (cell[0] * SIZE, cell[1] * SIZE)

    def around(self, cell: Cell) -> list[Cell]:
        """The neighbour across each edge, where edge n runs from corner n to the next."""
        column, row = cell
        if self.hexes:
            return _hexes_around(cell)
        return [(column, row - 1), (column + 1, row), (column, row + 1), (column - 1, row)]


def _span(length: int, known: list[int]) -> range:
    if length <= _WHOLE_UP_TO or not known:
        return range(1, min(length, _WHOLE_UP_TO) + 1)
    return range(max(1, min(known) - 2), min(length, max(known) + 2) + 1)


def hex_centre(cell: Cell) -> Point:
    column, row = cell
    drop = 0.5 if column % 2 == 0 else 0
    return column * _RADIUS * 1.5, (row + drop) * SIZE


def _hexes_around(cell: Cell) -> list[Cell]:
    column, row = cell
    low = row + 1 if column % 2 == 0 else row
    right, left = column + 1, column - 1
    return [
        (right, low),
        (column, row + 1),
        (left, low),
        (left, low - 1),
        (column, row - 1),
        (right, low - 1),
    ]


def spread(chart: Chart) -> dict[str, Point]:
    """A graph's regions, each on the free hex nearest its neighbours, so that none overlap."""
    neighbours: dict[str, list[str]] = {place.id: [] for place in chart.places}
    for one, other in (link.ends for link in chart.links):
        if one in neighbours and other in neighbours:
            neighbours[one].append(other)
            neighbours[other].append(one)
    groups = {place.id: place.group for place in chart.places}
    cells: dict[str, Cell] = {}
    free: dict[Cell, None] = {(0, 0): None}
    for id_ in _outward(neighbours, groups):
        near = [cells[other] for other in neighbours[id_] if other in cells]
        kin = [cell for other, cell in cells.items() if groups[other] == groups[id_]]
        strangers = {cell for other, cell in cells.items() if groups[other] != groups[id_]}
        cells[id_] = chosen = min(free, key=lambda cell: _strain(cell, near, kin[-6:], strangers))
        ring = _hexes_around(chosen)
        free |= dict.fromkeys([*ring, *(far for cell in ring for far in _hexes_around(cell))])
        for taken in cells.values():
            free.pop(taken, None)
    centres = {id_: hex_centre(cell) for id_, cell in cells.items()}
    return {id_: (x * _SPREAD, y * _SPREAD * 0.8) for id_, (x, y) in centres.items()}


def _outward(neighbours: dict[str, list[str]], groups: dict[str, str]) -> Iterator[str]:
    """The regions in the order to place them: breadth first, and a group at a time."""
    seen: set[str] = set()
    first_met = list(dict.fromkeys(groups.values()))
    for start in sorted(neighbours, key=lambda id_: first_met.index(groups[id_])):
        queue = [start]
        for id_ in queue:
            if id_ not in seen and groups[id_] == groups[start]:
                seen.add(id_)
                queue += neighbours[id_]
                yield id_


def _strain(cell: Cell, near: list[Cell], kin: list[Cell], strangers: set[Cell]) -> float:
    """How ill a cell fits. Links pull hard, kin and the middle gently, and strangers push."""
    here = hex_centre(cell)
    links = sum(dist(here, hex_centre(other)) ** 2 for other in near) / SIZE
    group = sum(dist(here, hex_centre(other)) for other in kin) / (len(kin) or 1)
    crowding = 0 if strangers.isdisjoint(_hexes_around(cell)) else SIZE * 8
    return links + group / 4 + dist(here, (0, 0)) / 8 + crowding
