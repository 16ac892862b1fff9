"""What belongs to no side: the map, the sites of cities, the order of play and the dead."""

from msgspec import field

from ledger.core.base.names import listed, title
from ledger.core.state.game import Holding
from ledger.rulesets.erf.holdings.units import Design


class Map(Holding, frozen=True):
    kind = "erf.map/1"
    on_sheet = False
    rows: tuple[str, ...]  # a terrain's letter for each hex

    @property
    def id(self) -> str:
        return "map"

    def __str__(self) -> str:
        return f"A map of {len(self.rows[0])} by {len(self.rows)} hexes"


class Site(Holding, frozen=True):
    """What everyone knows of a city."""

    kind = "erf.site/1"
    name: str
    at: str
    owner: str = ""
    levels: dict[str, int] = field(default_factory=dict)  # kept here while nobody holds it

    @property
    def id(self) -> str:
        return f"site-{self.at.lower()}"

    def __str__(self) -> str:
        return f"{self.name} at {self.at}"


class TurnOrder(Holding, frozen=True):
    kind = "erf.turn-order/1"
    sides: tuple[str, ...]

    @property
    def id(self) -> str:
        return "turn-order"

    def __str__(self) -> str:
        return f"The sides act in this order: {listed(map(title, self.sides))}"


class Corpse(Holding, frozen=True):
    kind = "erf.corpse/1"
    number: int
    design: Design
    at: str
    turn: int

    @property
    def id(self) -> str:
        return f"corpse-{self.number}"

    def __str__(self) -> str:
        return f"A dead {self.design.name} at {self.at}"
