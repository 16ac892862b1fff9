"""A map as a ruleset hands it to be drawn. It is never stored."""

from typing import Literal

from msgspec import Struct

Tint = Literal[
    "unknown", "plain", "forest", "hill", "mountain", "water", "desert", "swamp", "snow", "rock"
]
Symbol = Literal["capital", "settlement", "fort", "army", "fleet", "leader", "goods", "site"]


class Mark(Struct, frozen=True):
    symbol: Symbol
    text: str
    owner: str | None = None
    stale: bool = False  # seen once, and perhaps no longer there


class Place(Struct, frozen=True):
    id: str  # on a grid, a square's name such as D2
    name: str = ""
    ground: str = ""  # in the ruleset's words
    tint: Tint = "plain"
    owner: str | None = None
    marks: tuple[Mark, ...] = ()
    group: str = ""  # in a graph, such as its continent


class Link(Struct, frozen=True):
    ends: tuple[str, str]
    text: str = ""
    by_water: bool = False


class Chart(Struct, frozen=True):
    """A whole map. Hexes are flat-topped, in columns; B, D, F and so on sit half a hex lower."""

    shape: Literal["squares", "hexes", "graph"]
    places: tuple[Place, ...]
    columns: int = 0
    rows: int = 0
    elsewhere: Tint = "unknown"  # of a grid's cells that are not among the places
    links: tuple[Link, ...] = ()  # a graph's edges, or roads on a grid
