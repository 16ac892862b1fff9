"""What a senmir realm, and the world, can hold."""

from msgspec import field

from ledger.core.base.names import listed, title
from ledger.core.events.envelope import Stored
from ledger.core.maps.grid import Grid
from ledger.core.state.game import Holding, Kingdom

HOUSES = "houses"
PLAINS = "plains"


class Map(Holding, frozen=True):
    kind = "senmir.map/1"
    columns: int
    rows: int
    terrain: dict[str, str] = field(default_factory=dict)  # by square

    @property
    def id(self) -> str:
        return "map"

    @property
    def grid(self) -> Grid:
        return Grid(self.columns, self.rows)

    def ground(self, square: str) -> str:
        return self.terrain.get(square, PLAINS)

    def __str__(self) -> str:
        return f"A map of {self.columns} x {self.rows} squares"


class Land(Holding, frozen=True):
    """One square that a realm holds."""

    kind = "senmir.square/1"
    at: str

    @property
    def id(self) -> str:
        return f"square-{self.at.lower()}"

    def __str__(self) -> str:
        return self.at


class Obstacle(Holding, frozen=True):
    """What stands in the way of a simple claim: natives or, with none, somebody's rival title."""

    kind = "senmir.obstacle/1"
    at: str
    natives: str | None = None

    @property
    def id(self) -> str:
        return f"obstacle-{self.at.lower()}"

    def __str__(self) -> str:
        return f"{self.at} is " + (f"home to {self.natives}" if self.natives else "contested")


class Works(Stored, frozen=True):
    """A founding or an upgrade that is paid for and under way."""

    level: str
    due: int  # the turn


class Settlement(Holding, frozen=True):
    kind = "senmir.settlement/1"
    name: str
    at: str
    level: str | None  # None until its founding works are done
    capital: bool = False
    next_capital: bool = False
    buildings: tuple[str, ...] = ()
    works: Works | None = None

    @property
    def id(self) -> str:
        return settlement_id(self.at)

    def __str__(self) -> str:
        parts = [f"{self.name}: {title(self.level or 'building-site')} at {self.at}"]
        if self.capital:
            parts.append("the Capital")
        if self.next_capital:
            parts.append("soon the Capital")
        if self.buildings:
            parts.append(f"with {listed(map(title, self.buildings))}")
        if self.works:
            parts.append(f"to be a {title(self.works.level)} in turn {self.works.due}")
        return ", ".join(parts)


def settlement_id(square: str) -> str:
    return f"settlement-{square.lower()}"


class Want(Holding, frozen=True):
    """An NPC's lack of a good, which raises its price."""

    kind = "senmir.want/1"
    good: str

    @property
    def id(self) -> str:
        return f"want-{self.good}"

    def __str__(self) -> str:
        return f"Wants {title(self.good)}"


class Output(Holding, frozen=True):
    kind = "senmir.output/1"
    good: str
    count: int

    @property
    def id(self) -> str:
        return f"output-{self.good}"

    def __str__(self) -> str:
        return f"Makes {self.count} {title(self.good)} a month"


class Condition(Holding, frozen=True):
    """A state that the GM has been asked about. While it lasts, the question is not repeated."""

    kind = "senmir.condition/1"
    name: str

    @property
    def id(self) -> str:
        return f"condition-{self.name}"

    def __str__(self) -> str:
        return self.name.replace("-", " ").capitalize()


class Annexed(Holding, frozen=True):
    """The mark of a realm that has lost its last square."""

    kind = "senmir.annexed/1"
    by: str

    @property
    def id(self) -> str:
        return ANNEXED_ID

    def __str__(self) -> str:
        return f"Annexed by {self.by}"


ANNEXED_ID = "annexed"
KINDS = (Annexed, Settlement, Land, Want, Output, Condition, Map, Obstacle)


def is_annexed(kingdom: Kingdom) -> bool:
    return ANNEXED_ID in kingdom.holdings
