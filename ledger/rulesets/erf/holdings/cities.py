"""A city, with what it is building and popping."""

from collections import Counter

from msgspec import field

from ledger.core.base.names import listed, title
from ledger.core.events.envelope import Stored
from ledger.core.state.game import Holding
from ledger.rulesets.erf.holdings.units import Design


class Popping(Stored, frozen=True):
    """A unit that is paid for and waits on Pop Points."""

    design: Design
    left: int
    paid: int
    name: str = ""


class Works(Stored, frozen=True):
    """A building that is rising by a level."""

    building: str
    ready: int  # the turn

    @property
    def due(self) -> int:
        return self.ready


class City(Holding, frozen=True):
    kind = "erf.city/1"
    name: str
    at: str
    levels: dict[str, int]
    damage: dict[str, int] = field(default_factory=dict)
    works: Works | None = None
    queue: tuple[Popping, ...] = ()
    juice: int = 0

    @property
    def id(self) -> str:
        return f"city-{self.at.lower()}"

    @property
    def outside(self) -> "City":
        """The city as it is seen from outside, which is also what a captor gets."""
        return City(self.name, self.at, self.levels, self.damage)

    def __str__(self) -> str:
        notes = [", ".join(f"{title(name)} {level}" for name, level in self.levels.items())]
        notes += [f"{title(name)} has {hurt} damage" for name, hurt in self.damage.items()]
        if self.works:
            notes.append(f"{title(self.works.building)} is ready in turn {self.works.ready}")
        if self.queue:
            names = Counter(each.name or each.design.name for each in self.queue)
            popping = listed(f"{name} x {n}" if n > 1 else name for name, n in names.items())
            notes.append(f"popping {popping}, {sum(each.left for each in self.queue)} Pop to go")
        if self.juice:
            notes.append(f"{self.juice} juice stored")
        return f"{self.name} at {self.at}: {'; '.join(notes)}"
