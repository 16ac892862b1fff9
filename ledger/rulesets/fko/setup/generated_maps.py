"""A map that is made from one recorded roll, and room on it for each kingdom."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from ledger.core.kit.bots import lattice_side
from ledger.core.maps.grid import Grid, Square
from ledger.rulesets.fko.holdings.land import Ground
from ledger.rulesets.fko.tables import Tables

ROOM = 8  # squares each way, for each kingdom on a map that is given no size
WORLD_DIE = "1d1000000"
_PATCH = 2  # squares each way, of one terrain
_SQUARES_PER_RIVER, _RIVER_LENGTH = 150, 4
# A generated capital's surroundings, row by row, so that nobody starts in a desert.
_HOMELAND = ("pgf", "gph", "fhg")


class Draws:
    """Any number of choices from one roll. Each has a name, so none depends on another."""

    def __init__(self, roll: int) -> None:
        self.roll = roll

    def below(self, limit: int, *name: object) -> int:
        digest = sha256("/".join(map(str, (self.roll, *name))).encode()).digest()
        return int.from_bytes(digest, "big") * limit >> 256

    def weighted(self, weights: Mapping[str, int], out_of: int, *name: object) -> str | None:
        left = self.below(out_of, *name)
        for key, weight in weights.items():
            if (left := left - weight) < 0:
                return key
        return None


def lattice(count: int) -> tuple[int, int]:
    across = lattice_side(count)
    return across, -(-max(count, 1) // across)


def homes(grid: Grid, count: int) -> list[str]:
    """Places for so many capitals, spread evenly."""
    across, down = lattice(count)
    columns = [(2 * n + 1) * grid.columns // (2 * across) + 1 for n in range(across)]
    rows = [(2 * n + 1) * grid.rows // (2 * down) + 1 for n in range(down)]
    return [str(Square(column, row)) for row in rows for column in columns][:count]


def generate(tables: Tables, grid: Grid, draws: Draws, capitals: Sequence[str]) -> Ground:
    terrain = _patches(tables, grid, draws)
    for river in range(grid.columns * grid.rows // _SQUARES_PER_RIVER):
        column = draws.below(grid.columns, "river", river, "column") + 1
        source = draws.below(grid.rows, "river", river, "row") + 1
        course = (Square(column, source + step) for step in range(_RIVER_LENGTH))
        terrain |= {square: "river" for square in course if square in terrain}
    letters = {row.letter: id_ for id_, row in tables.terrain.items()}
    for column, row in map(Square.read, capitals):
        for down, line in enumerate(_HOMELAND, -1):
            for across, letter in enumerate(line, -1):
                if (square := Square(column + across, row + down)) in terrain:
                    terrain[square] = letters.get(letter, "plains")
    for square in [square for square, kind in terrain.items() if kind == "ocean"]:
        near = (terrain[Square.read(at)] for at in grid.neighbours(str(square), corners=False))
        if not all(tables.terrain[kind].water for kind in near):
            terrain[square] = "shore"
    odds = {
        kind: {id_: good.chance for id_, good in tables.goods.items() if good.suits(kind)}
        for kind in tables.terrain
    }
    goods = {
        str(square): (good,)
        for square, kind in terrain.items()
        if (good := draws.weighted(odds[kind], 100, "goods", square))
    }
    columns = range(1, grid.columns + 1)
    rows = (
        "".join(tables.terrain[terrain[Square(column, row)]].letter for column in columns)
        for row in range(1, grid.rows + 1)
    )
    return Ground(tuple(rows), dict(goods))


def _patches(tables: Tables, grid: Grid, draws: Draws) -> dict[Square, str]:
    """Blocks of one terrain, whose squares stray a little into the next block."""
    shares = {id_: row.share for id_, row in tables.terrain.items()}
    terrain = {}
    for row in range(1, grid.rows + 1):
        for column in range(1, grid.columns + 1):
            across, down = divmod(draws.below(4, "stray", column, row), 2)
            patch = (column + across) // _PATCH, (row + down) // _PATCH
            kind = draws.weighted(shares, sum(shares.values()), "patch", *patch)
            terrain[Square(column, row)] = kind or "plains"
    return terrain
