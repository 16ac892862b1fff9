"""Blocks of squares on a battlefield. North is up, and a diagonal step counts as one."""

from collections.abc import Iterator
from math import isqrt
from typing import Annotated, NamedTuple

from msgspec import Meta

from ledger.core.base.errors import Refused
from ledger.core.maps.grid import Square

Point = tuple[int, int]
_Squares = Annotated[int, Meta(ge=1, le=20_000)]  # past ZZZ9999, the last that can be named
COMPASS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


class Box(NamedTuple):
    """A rectangle, from its north-west square."""

    x: _Squares
    y: _Squares
    wide: _Squares = 1
    deep: _Squares = 1

    @classmethod
    def read(cls, text: str) -> "Box":
        """One square, or two opposite corners such as `C3:F9`."""
        corners = [Square.read(name) for name in text.replace("-", ":").split(":")]
        if len(corners) > 2:
            raise Refused(f"{text!r} is not an area: give two corners, such as C3:F9")
        (west, east), (north, south) = (
            (min(axis), max(axis)) for axis in zip(*corners, strict=True)
        )
        return cls(west, north, east - west + 1, south - north + 1)

    @classmethod
    def holding(cls, squares: int, wide: int = 0) -> "Box":
        """The block for some squares: as wide as asked, or else as near a square as can be."""
        wide = min(wide, squares) or isqrt(squares - 1) + 1
        return cls(1, 1, wide, -(-squares // wide))

    def __str__(self) -> str:
        return str(Square(self.x, self.y))

    @property
    def centre(self) -> Point:
        return self.x + self.wide // 2, self.y + self.deep // 2

    def at(self, x: int, y: int) -> "Box":
        return Box(x, y, self.wide, self.deep)

    def drawn_toward(self, point: Point, within: "Box") -> "Box":
        """The same box, as nearly centred on a point as it can be inside a larger one."""
        x = min(max(point[0] - self.wide // 2, within.x), within.x + within.wide - self.wide)
        y = min(max(point[1] - self.deep // 2, within.y), within.y + within.deep - self.deep)
        return self.at(x, y)

    def squares(self) -> Iterator[Point]:
        for y in range(self.y, self.y + self.deep):
            yield from ((x, y) for x in range(self.x, self.x + self.wide))

    def offset(self, other: "Box") -> Point:
        """How far east and south the other lies, edge to edge: 1 if it touches, 0 if abreast."""
        return (
            max(0, other.x - self.x - self.wide + 1) or min(0, other.x + other.wide - 1 - self.x),
            max(0, other.y - self.y - self.deep + 1) or min(0, other.y + other.deep - 1 - self.y),
        )

    def gap(self, other: "Box") -> int:
        """The squares from one box to another: 0 if they overlap, 1 if they touch."""
        (x, y, wide, deep), (u, v, across, down) = self, other
        return max(u - x - wide, x - u - across, v - y - deep, y - v - down, -1) + 1

    def places_near(self, other: "Box", squares: int = 0) -> "Box":
        """Where its corner may stand, to be within so many squares of the other."""
        west, north = self.wide - 1 + squares, self.deep - 1 + squares
        wide, deep = other.wide + west + squares, other.deep + north + squares
        return Box(other.x - west, other.y - north, wide, deep)

    def bearing(self, other: "Box") -> Point:
        """The point of the compass that the other mostly lies toward. A tie is north or south."""
        east, south = self.offset(other)
        return (_sign(east), 0) if abs(east) > abs(south) else (0, _sign(south))

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x < self.wide and 0 <= point[1] - self.y < self.deep

    def shared(self, other: "Box") -> int:
        """How many squares lie in both."""
        across = min(self.x + self.wide, other.x + other.wide) - max(self.x, other.x)
        down = min(self.y + self.deep, other.y + other.deep) - max(self.y, other.y)
        return max(across, 0) * max(down, 0)

    def within(self, other: "Box") -> bool:
        across = other.x <= self.x <= other.x + other.wide - self.wide
        return across and other.y <= self.y <= other.y + other.deep - self.deep


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def between(start: Point, end: Point) -> Iterator[Point]:
    """The squares on the straight line from one to another, less the two ends."""
    (x, y), east, south = start, end[0] - start[0], end[1] - start[1]
    length = max(abs(east), abs(south))
    for step in range(1, length):
        yield (
            x + (2 * east * step + length) // (2 * length),
            y + (2 * south * step + length) // (2 * length),
        )


def outward(box: Box, field: Box) -> Iterator[Box]:
    """The places on a field for a box, beginning where it stands and then ring by ring."""
    for ring in range(max(field.wide, field.deep) + 1):
        for south in sorted(range(-ring, ring + 1), key=abs):
            easts = sorted(range(-ring, ring + 1), key=abs) if abs(south) == ring else (-ring, ring)
            moved = (box.at(box.x + east, box.y + south) for east in easts)
            yield from (each for each in moved if each.within(field))
