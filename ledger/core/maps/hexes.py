"""Hex maps, named like square ones. They lie as a `Chart` draws them: flat-topped, in columns,
with B, D, F and so on half a hex lower.
"""

from functools import lru_cache

from ledger.core.maps.grid import Grid, Square


@lru_cache(maxsize=65_536)
def _axial(name: str) -> tuple[int, int]:
    """The column, and the row counted along the line that slopes down to the right."""
    column, row = Square.read(name)
    return column, row - (column - 1) // 2


def distance(one: str, other: str) -> int:
    (column, slope), (to_column, to_slope) = _axial(one), _axial(other)
    across, down = to_column - column, to_slope - slope
    return max(abs(across), abs(down), abs(across + down))


@lru_cache(maxsize=65_536)
def within(grid: Grid, centre: str, radius: int) -> tuple[str, ...]:
    """The hexes of a map no further than `radius` from one, itself included, column by column."""
    column, row = Square.read(centre)
    box = (
        str(Square(across, down))
        for across in range(max(1, column - radius), min(grid.columns, column + radius) + 1)
        for down in range(max(1, row - radius), min(grid.rows, row + radius) + 1)
    )
    return tuple(name for name in box if distance(centre, name) <= radius)


def neighbours(grid: Grid, name: str) -> list[str]:
    return [other for other in within(grid, name, 1) if other != name]
