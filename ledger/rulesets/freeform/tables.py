"""The GM's definitions as they are written and stored. `book` reads the text in them."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from ledger.core.base.errors import Refused
from ledger.core.base.shapes import Natural, Shape

Lines = Any  # a text, or a list of texts. A comma must not part them, as it does in other lists


class Options(Shape, frozen=True):
    turn_names: tuple[str, ...]


class TrackKeys(Shape, frozen=True):
    start: str = "0"
    least: str = field(default="0", name="min")
    most: str = field(default="none", name="max")
    whole: bool = False
    tradable: bool = False
    seen_by: Literal["sheet", "public", "owner", "gm"] = "sheet"


class OrderKeys(Shape, frozen=True):
    write: str = ""
    about: str = ""
    takes: dict[str, Any] = field(default_factory=dict)
    requires: Lines = ""
    costs: dict[str, str] = field(default_factory=dict)
    delay: Annotated[int, Meta(ge=0, le=10_000)] = 0
    limit: Natural = 0
    do: Lines = ""
    repealed: bool = False


class RowKeys(Shape, frozen=True):
    on: str
    do: Lines = ""


class RandomKeys(Shape, frozen=True):
    roll: str
    rows: dict[str, RowKeys]
    seen_by: Literal["sheet", "owner", "gm"] = "sheet"


class TheatreKeys(Shape, frozen=True):
    purse: str
    troops: str
    days: Fraction

    def __post_init__(self) -> None:
        if self.days > 3660:
            raise Refused("a turn has at most 3660 days")


class Tables(Shape, frozen=True):
    options: Options
    tracks: dict[str, TrackKeys]
    values: dict[str, str]
    each_turn: dict[str, Lines]
    orders: dict[str, OrderKeys]
    end_of_turn: dict[str, Lines]
    random: dict[str, RandomKeys]
    theatre: TheatreKeys


SECTIONS = ("tracks", "values", "each-turn", "orders", "end-of-turn", "random", "theatre")
