"""Making the map: as the GM drew it, or from a recorded roll."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from hashlib import sha256
from math import isqrt
from typing import Any

from msgspec import field, structs

from ledger.core.base.amounts import parse_amount
from ledger.core.base.errors import Problems, Refused
from ledger.core.base.names import legible, listed, look_up, match, slug, unknown
from ledger.core.base.shapes import Positive, Shape
from ledger.core.maps.drawings import Drawing
from ledger.core.maps.grid import Grid, Square
from ledger.rulesets.fko.realm.holdings import Ground
from ledger.rulesets.fko.tables import Tables

ROOM = 8  # squares each way, for each kingdom on a map that is given no size
WORLD_DIE = "1d1000000"
_PATCH = 2  # squares each way, of one terrain
_SQUARES_PER_RIVER, _RIVER_LENGTH = 150, 4
# A generated capital's surroundings, row by row, so that nobody starts in a desert.
_HOMELAND = ("pgf", "gph", "fhg")


class MapSetUp(Shape, frozen=True):
    size: str | None = None
    rows: tuple[str, ...] = ()
    goods: dict[str, tuple[str, ...]] = field(default_factory=dict)
    widths: dict[str, Positive] = field(default_factory=dict)
    seeds: dict[str, str] = field(default_factory=dict)
    # Instead of rows: each square's terrain and goods in words. Any other square is plains.
    squares: dict[str, tuple[str, ...]] = field(default_factory=dict)


def survey(drawing: Drawing) -> dict[str, Any]:
    """A map from a spreadsheet. A realm's name marks its land, and with `capital` its seat."""
    seats = {at for at, words in drawing.words.items() if "capital" in map(slug, words)}
    words = {at: [w for w in each if slug(w) != "capital"] for at, each in drawing.words.items()}
    keys: dict[str, Any] = {"map": {"size": drawing.size, "squares": words}}
    for (table, name), squares in drawing.held.items():
        seat = next((at for at in squares if at in seats), squares[0])
        keys.setdefault(table, {})[name] = {"capital": {"at": seat, "squares": squares}}
    return keys


def spelt_out(tables: Tables, given: MapSetUp, grid: Grid) -> MapSetUp:
    """The same map, with the words of its `squares` turned into rows and goods."""
    if not given.squares:
        return given
    if given.rows:
        raise Refused("draw the map by its rows or by its squares, and not by both")
    letters = {row.letter: row.letter for row in tables.terrain.values()}
    letters |= {id_: row.letter for id_, row in tables.terrain.items()}
    rows = [[letters.get("plains", "p")] * grid.columns for _ in range(grid.rows)]
    goods, problems = dict(given.goods), Problems()
    for name, words in given.squares.items():
        with problems.at("squares", name):
            column, row = Square.read(at := grid.square(name))
            for word in words:
                if terrain := match(word, letters):
                    rows[row - 1][column - 1] = letters[terrain]
                    continue
                if not match(word.rstrip("0123456789. "), tables.goods):
                    raise Refused(
                        unknown("terrain or good", word, [*tables.terrain, *tables.goods])
                    )
                goods[at] = (*goods.get(at, ()), word)
    problems.refuse("the map cannot be read:")
    return structs.replace(given, rows=tuple(map("".join, rows)), goods=goods)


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


def drawn_rows(given: MapSetUp) -> list[str]:
    """Spaces between the letters are allowed, and so is one text of many lines."""
    lines = (line for row in given.rows for line in legible(row.replace("\r", "\n")).split("\n"))
    return [row for line in lines if (row := "".join(line.split()).lower())]


def grid_for(given: MapSetUp, kingdoms: int) -> Grid:
    if rows := drawn_rows(given):
        grid = Grid.read(f"{len(rows[0])}x{len(rows)}")
        if given.size and Grid.read(given.size) != grid:
            raise Refused(f"the rows draw a map of {grid.columns}x{grid.rows}, not {given.size}")
        return grid
    across, down = _lattice(kingdoms)
    return Grid.read(given.size or f"{across * ROOM}x{down * ROOM}")


def _lattice(count: int) -> tuple[int, int]:
    across = isqrt(max(count, 1) - 1) + 1
    return across, -(-max(count, 1) // across)


def homes(grid: Grid, count: int) -> list[str]:
    """Places for so many capitals, spread evenly."""
    across, down = _lattice(count)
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
    chances = {
        kind: {id_: good.chance for id_, good in tables.goods.items() if good.suits(kind)}
        for kind in tables.terrain
    }
    goods = {
        str(square): (good,)
        for square, kind in terrain.items()
        if (good := draws.weighted(chances[kind], 100, "goods", square))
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


def read_drawing(tables: Tables, given: MapSetUp, grid: Grid) -> Ground:
    letters, problems = [row.letter for row in tables.terrain.values()], Problems()
    rows = drawn_rows(given)
    for number, row in enumerate(rows, 1):
        if len(row) != grid.columns:
            problems.add(f"row {number} has {len(row)} squares, and the first has {grid.columns}")
        if strange := sorted(set(row).difference(letters)):
            key = ", ".join(f"{row.letter} {id_}" for id_, row in tables.terrain.items())
            problems.add(f"row {number} has {listed(strange)}, and the letters are: {key}")
    problems.refuse("the map cannot be read:")
    return Ground(tuple(rows))


def terrain_at(tables: Tables, ground: Ground, at: str) -> str:
    column, row = Square.read(at)
    letter = ground.rows[row - 1][column - 1]
    return next(id_ for id_, terrain in tables.terrain.items() if terrain.letter == letter)


def check_good(tables: Tables, good: str, terrain: str, output: Fraction | None) -> None:
    if not tables.goods[good].suits(terrain):
        suited = listed(tables.goods[good].terrains, "or")
        raise Refused(f"{good} cannot lie on {terrain}, only on {suited}")
    if output is not None and good in tables.bonus_goods:
        raise Refused(f"{good} is a bonus good, so it takes no amount")


def with_details(tables: Tables, given: MapSetUp, grid: Grid, ground: Ground) -> Ground:
    """The goods and river widths that the GM has placed."""
    goods, outputs, widths = dict(ground.goods), dict[str, dict[str, Fraction]](), {}
    problems = Problems()
    for name, entries in given.goods.items():
        with problems.at("goods", name):
            at, found = grid.square(name), dict(_read_good(tables, entry) for entry in entries)
            for good, output in found.items():
                check_good(tables, good, terrain_at(tables, ground, at), output)
                if output is not None:
                    outputs.setdefault(at, {})[good] = output
            goods[at] = tuple(found)
    for name, feet in given.widths.items():
        with problems.at("widths", name):
            if terrain_at(tables, ground, grid.square(name)) != "river":
                raise Refused(f"{name} is not a river")
            widths[grid.square(name)] = feet
    problems.refuse("the map cannot be used:")
    return Ground(ground.rows, goods, outputs, widths)


def _read_good(tables: Tables, entry: str) -> tuple[str, Fraction | None]:
    """`iron`, or `iron 8` where the square yields other than the table says."""
    name, _, last = entry.strip().rpartition(" ")
    if name and last[0].isdigit():
        return look_up("good", name, tables.goods)[0], parse_amount(last)
    return look_up("good", entry, tables.goods)[0], None
