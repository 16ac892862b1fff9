"""The map, and what a kingdom owns or knows of it."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, field

from ledger.core.base.names import counted, listed, slug, title
from ledger.core.events.envelope import Stored
from ledger.core.maps.grid import LARGEST_SIDE, Grid
from ledger.core.state.game import Holding, Kingdom

_Side = Annotated[int, Meta(ge=1, le=LARGEST_SIDE)]


class Map(Holding, frozen=True):
    kind = "fko.map/1"
    columns: _Side
    rows: _Side
    campaign: bool  # whether the Seeds are in play, and each race is taken once

    @property
    def id(self) -> str:
        return "map"

    @property
    def grid(self) -> Grid:
        return Grid(self.columns, self.rows)

    def __str__(self) -> str:
        return f"A map of {self.columns} x {self.rows} squares"


class Ground(Holding, frozen=True):
    """The whole map as nature made it."""

    kind = "fko.ground/1"
    on_sheet = False
    rows: tuple[str, ...]  # a terrain's letter for each square
    goods: dict[str, tuple[str, ...]] = field(default_factory=dict)
    outputs: dict[str, dict[str, Fraction]] = field(default_factory=dict)  # unlike the table's
    widths: dict[str, int] = field(default_factory=dict)  # of rivers, likewise

    @property
    def id(self) -> str:
        return "ground"

    def __str__(self) -> str:
        return "The terrain and its goods"


class Square(Stored, frozen=True):
    """A square with all that stands on it, as it is or as it was last seen."""

    terrain: str
    goods: tuple[str, ...] = ()
    outputs: dict[str, Fraction] = field(default_factory=dict)
    width: int | None = None
    owner: str | None = None
    city: str | None = None
    capital: bool = False
    works: tuple[str, ...] = ()


class Explored(Holding, frozen=True):
    """What a kingdom knows of one row of the map. By rows, so that a discovery rewrites little."""

    kind = "fko.explored/1"
    on_sheet = False
    row: int
    squares: dict[str, Square]

    @property
    def id(self) -> str:
        return f"explored-{self.row}"

    def __str__(self) -> str:
        return f"Explored: {', '.join(self.squares)}"


class Domain(Holding, frozen=True):
    kind = "fko.domain/1"
    squares: tuple[str, ...] = ()
    annexed: dict[str, int] = field(default_factory=dict)  # the latest, each with its turn

    @property
    def id(self) -> str:
        return "domain"

    def __str__(self) -> str:
        return f"{counted(len(self.squares), 'square')}: {', '.join(self.squares)}".rstrip(": ")


def domain_of(kingdom: Kingdom) -> Domain:
    return kingdom.get(Domain, "domain") or Domain()


class City(Holding, frozen=True):
    kind = "fko.city/1"
    name: str
    at: str
    capital: bool = False

    @property
    def id(self) -> str:
        return f"city-{self.at.lower()}"

    def __str__(self) -> str:
        return f"{self.name}, {'the capital' if self.capital else 'a city'}, at {self.at}"


def capital_of(kingdom: Kingdom) -> City | None:
    return next((city for city in kingdom.all(City) if city.capital), None)


class Works(Holding, frozen=True):
    """A square's infrastructure. Outside all borders it belongs to whoever built there first."""

    kind = "fko.works/1"
    at: str
    built: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return f"works-{self.at.lower()}"

    def __str__(self) -> str:
        return f"{listed(map(title, self.built))} at {self.at}"


class Settler(Holding, frozen=True):
    kind = "fko.settler/1"
    name: str  # which its city will bear
    at: str
    people: int = 0
    goal: str | None = None
    founds: bool = False  # on reaching its goal
    claims: tuple[str, ...] = ()
    aboard: str | None = None  # the id of a fleet

    @property
    def id(self) -> str:
        return f"settler-{slug(self.name)}"

    def __str__(self) -> str:
        errand = "to found a city at" if self.founds else "bound for"
        goal = f", {errand} {self.goal}" if self.goal else ""
        where = f"aboard ship at {self.at}" if self.aboard else f"at {self.at}"
        return f"The {self.name} settlers, {where}{goal}"
