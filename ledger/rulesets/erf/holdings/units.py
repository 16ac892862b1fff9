"""Designs, the units made to them, and what other sides see of those."""

from typing import Literal

from msgspec import field, structs

from ledger.core.base.names import counted, slug
from ledger.core.events.envelope import Stored
from ledger.core.state.game import Holding
from ledger.rulesets.erf.tables import Gait
from ledger.rulesets.erf.traits.ranks import spelt
from ledger.rulesets.erf.traits.trees import named

Role = Literal["warlord", "caster"]
Office = Literal["ruler", "heir"]
ATTRIBUTES = ("hits", "attack", "defense", "move", "juice")
SPECIALS = ("ranged", "tunneler", "mindless")


class Stats(Stored, frozen=True):
    """Attribute points, by where they are spent."""

    hits: int = 0
    attack: int = 0
    defense: int = 0
    move: int = 0
    juice: int = 0

    def __add__(self, other: "Stats") -> "Stats":
        return Stats(*map(int.__add__, structs.astuple(self), structs.astuple(other)))

    @property
    def total(self) -> int:
        return sum(structs.astuple(self))

    @property
    def gains(self) -> str:
        return ", ".join(f"{n} {name}" for name, n in structs.asdict(self).items() if n)

    def __str__(self) -> str:
        return f"{self.hits}/{self.attack}/{self.defense}/{self.move}"


NO_POINTS = Stats()


class Knighthood(Stored, frozen=True):
    """What makes a design a city's knight."""

    base: str  # the id of the design that it is the elite of
    at: str  # the one city that pops it
    earned: Stats  # the points of its levels
    free: Stats


class Design(Holding, frozen=True):
    """The pattern that units are made to."""

    kind = "erf.design/1"
    name: str
    gait: Gait
    stats: Stats
    specials: tuple[str, ...] = ()
    natural: dict[str, int] = field(default_factory=dict)
    path: tuple[str, ...] = ()  # the trait of each level
    subtype: str = ""
    surcharge: int = 0  # in Pop, for its specials
    knight: Knighthood | None = None
    role: Role | None = None  # a character has a design of its own
    granted: bool = False  # by the GM, outside the side's limit

    @property
    def id(self) -> str:
        return f"design-{slug(self.name)}"

    def __str__(self) -> str:
        notes = [*self.specials, self.subtype.replace("-", " ")]
        if self.natural:
            notes.append(f"natural {spelt(self.natural)}")
        if self.path:
            notes.append(f"learns {', '.join(map(named, self.path))}")
        if knight := self.knight:
            notes.append(f"knight of {knight.at}, with {(knight.earned + knight.free).gains}")
        return "; ".join(filter(None, [f"Design {self.name}: {self.gait} {self.stats}", *notes]))


CharmName = Literal[
    "quickened",
    "phased",
    "given",
    "stripped",
    "redoubled",
    "duped",
    "dominated",
    "veiled",
    "illusion",
    "pacified",
    "stunned",
    "poisoned",
    "amplified",
    "screening",
]


class Charm(Stored, frozen=True):
    """A spell that lies on a unit until the start of its caster's side's turn `until`."""

    name: CharmName
    by: str
    until: int
    amount: int = 0  # Movement, percent, or the juice that a veil or an illusion took
    rank: int = 0
    hits: int = 0  # that the veil or illusion covers in all
    of: str = ""  # a special, or the side that a dominated unit goes back to
    heir: bool = False  # whether it was the heir there

    def __str__(self) -> str:
        if self.name in ("given", "stripped"):
            return f"{self.of} {self.name}"
        return f"dominated until turn {self.until}" if self.name == "dominated" else self.name


class Item(Stored, frozen=True):
    name: str
    gains: Stats = NO_POINTS
    pair: str = ""  # of hats

    def __str__(self) -> str:
        return f"{self.name} ({self.gains.gains})" if self.gains.total else self.name


class Glimpse(Holding, frozen=True):
    """A unit as other sides see it. It is only ever stored in a sighting."""

    kind = "erf.glimpse/1"
    number: int
    title: str
    at: str
    gait: Gait
    size: str
    hits: int
    pierced: Literal["veiled", "illusion"] | None = None

    @property
    def id(self) -> str:
        return f"unit-{self.number}"

    @property
    def label(self) -> str:
        return f"{self.title} {self.number}"

    def __str__(self) -> str:
        notes = [f"{self.size} {self.gait}", counted(self.hits, "hit"), self.pierced]
        return f"{self.label} at {self.at} ({', '.join(filter(None, notes))})"


class Unit(Holding, frozen=True):
    """A troop or a character. It carries its design, so it stays itself if it changes sides."""

    kind = "erf.unit/1"
    number: int
    design: Design
    at: str
    name: str = ""  # known only to its side
    office: Office | None = None
    level: int = 1
    xp: int = 0
    traits: dict[str, int] = field(default_factory=dict)
    lessons: int = 0  # trait points not yet spent
    grown: Stats = NO_POINTS  # with the points of its levels
    schooled: Stats = NO_POINTS  # with the points of its traits
    wounds: int = 0
    juice: int = 0
    items: tuple[Item, ...] = ()
    charms: tuple[Charm, ...] = ()
    guise: "Unit | None" = None  # what other sides take it for

    @property
    def id(self) -> str:
        return f"unit-{self.number}"

    @property
    def title(self) -> str:
        return self.office.title() if self.office else self.design.name

    @property
    def label(self) -> str:
        return self.name or f"{self.title} {self.number}"

    @property
    def shown(self) -> int:
        """The number that other sides know it by."""
        return self.guise.number if self.guise else self.number

    @property
    def stats(self) -> Stats:
        """The unit's stats before any trait, leader or spell."""
        free = self.design.knight.free if self.design.knight else NO_POINTS
        gains = (self.grown, self.schooled, free, *(item.gains for item in self.items))
        return sum((each for each in gains if each is not NO_POINTS), self.design.stats)

    @property
    def level_points(self) -> int:
        return max(0, self.level - 1 - self.grown.total)

    @property
    def trait_points(self) -> int:
        """The attribute points that a character's traits have earned, and that are not spent."""
        return sum(self.traits.values()) - self.schooled.total if self.design.role else 0

    def charm(self, name: CharmName) -> Charm | None:
        return next((charm for charm in self.charms if charm.name == name), None)

    @property
    def real(self) -> bool:
        """Whether it is no illusion."""
        return not (self.charms and self.charm("illusion"))

    @property
    def lasting(self) -> bool:
        """Whether it is its side's for good: no illusion, no dupe, and not merely dominated."""
        return not any(charm.name in ("illusion", "duped", "dominated") for charm in self.charms)

    def __str__(self) -> str:
        return self.described(str(self.stats))

    def described(self, stats: str) -> str:
        what = f"{self.title} {self.number}, " if self.name else ""
        notes = [f"{what}level {self.level} {self.design.gait} {stats}", spelt(self.traits)]
        counts = {"wound": self.wounds, "trait point": self.lessons}
        counts["attribute point"] = self.level_points + self.trait_points
        notes += [counted(count, noun) for noun, count in counts.items() if count]
        notes += [f"{n} {noun}" for noun, n in (("XP", self.xp), ("juice", self.juice)) if n]
        notes += map(str, (*self.items, *self.charms))
        if self.guise:
            notes.append(f"seen as {self.guise.label}")
        return f"{self.label} at {self.at}: {'; '.join(filter(None, notes))}"
