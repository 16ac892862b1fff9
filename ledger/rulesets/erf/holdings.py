"""What a side and the world hold, besides the units and designs of `pieces`."""

from collections import Counter
from fractions import Fraction
from typing import Literal

from msgspec import field

from ledger.core.base.amounts import exact
from ledger.core.base.names import listed, slug, title
from ledger.core.events.envelope import Stored
from ledger.core.state.game import Holding
from ledger.rulesets.erf.pieces import Design, Glimpse, Unit


class Popping(Stored, frozen=True):
    """A unit that is paid for and waits on Pop Points."""

    design: Design
    left: int
    paid: int
    name: str = ""


class Works(Stored, frozen=True):
    building: str
    ready: int  # the turn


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
        """What can be seen of it, which is also what a captor gets."""
        return City(self.name, self.at, self.levels, self.damage)

    def __str__(self) -> str:
        notes = [", ".join(f"{title(name)} {level}" for name, level in self.levels.items())]
        notes += [f"{title(name)} has {hurt} damage" for name, hurt in self.damage.items()]
        if self.works:
            notes.append(f"{title(self.works.building)} is ready in turn {self.works.ready}")
        if self.queue:
            names = Counter(each.name or each.design.name for each in self.queue)
            popping = listed(name + f" x {n}" * (n > 1) for name, n in names.items())
            notes.append(f"popping {popping}, {sum(each.left for each in self.queue)} Pop to go")
        notes += [f"{self.juice} juice stored"] * bool(self.juice)
        return f"{self.name} at {self.at}: {'; '.join(notes)}"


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


class Fallen(Holding, frozen=True):
    kind = "erf.fallen/1"
    turn: int

    @property
    def id(self) -> str:
        return "fallen"

    def __str__(self) -> str:
        return f"Fell in turn {self.turn}"


class Cipher(Holding, frozen=True):
    """Goes into a side's unit numbers, or an enemy could work out from one what made the unit."""

    kind = "erf.cipher/1"
    on_sheet = False
    key: str

    @property
    def id(self) -> str:
        return "cipher"

    def __str__(self) -> str:
        return "The key to its units' numbers"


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


class Loan(Holding, frozen=True):
    kind = "erf.loan/1"
    owed: int
    interest: Fraction  # percent a turn

    @property
    def id(self) -> str:
        return f"loan-{slug(str(exact(self.interest)))}"

    def __str__(self) -> str:
        return f"A loan of {self.owed} Shmuckers at {exact(self.interest)}% a turn"


class Alliance(Holding, frozen=True):
    kind = "erf.alliance/1"
    design: Design
    at: str
    rate: Fraction
    gathered: Fraction

    @property
    def id(self) -> str:
        return f"allies-{slug(self.design.name)}"

    def __str__(self) -> str:
        return f"Natural allies: {exact(self.rate)} {self.design.name} a turn at {self.at}"


class Link(Holding, frozen=True):
    kind = "erf.link/1"
    members: tuple[int, ...]
    rank: int
    since: int

    @property
    def id(self) -> str:
        return "link-" + "-".join(map(str, self.members))

    def __str__(self) -> str:
        return f"A link of casters {listed(map(str, self.members))}"


class Trap(Holding, frozen=True):
    kind = "erf.trap/1"
    at: str
    juice: int
    damage: int
    armed: bool = True

    @property
    def id(self) -> str:
        return f"trap-{self.at.lower()}"

    def __str__(self) -> str:
        return f"Traps at {self.at}: {self.damage} damage, {'armed' if self.armed else 'safe'}"


class Portal(Holding, frozen=True):
    """Two finished portals of one name are a pair."""

    kind = "erf.portal/1"
    name: str
    at: str
    done: Fraction

    @property
    def id(self) -> str:
        return f"portal-{slug(self.name)}-{self.at.lower()}"

    def __str__(self) -> str:
        return f"The portal {self.name} at {self.at}, {_progress(self.done)}"


class Hats(Holding, frozen=True):
    """A pair that is not finished."""

    kind = "erf.hats/1"
    name: str
    done: Fraction

    @property
    def id(self) -> str:
        return f"hats-{slug(self.name)}"

    def __str__(self) -> str:
        return f"The hats {self.name}, {_progress(self.done)}"


def _progress(done: Fraction) -> str:
    return "finished" if done >= 1 else f"{int(done * 100)}% made"


class Ward(Holding, frozen=True):
    """A spell that lies on a hex until its side's next turn."""

    kind = "erf.ward/1"
    on_sheet = False
    spell: Literal["look", "truce"]
    at: str

    @property
    def id(self) -> str:
        return f"{self.spell}-{self.at.lower()}"

    def __str__(self) -> str:
        return f"A {self.spell} at {self.at}"


class Bend(Holding, frozen=True):
    """A spell that waits for a die, until its budget is spent or its side's next turn."""

    kind = "erf.bend/1"
    spell: str
    caster: int
    dice: str
    budget: int
    theirs: bool = False  # the other side's dice
    below: int | None = None
    above: int | None = None
    amount: int = 0  # what it adds or, for a match, the number of its target
    units: tuple[int, ...] = ()  # its side's units that it watches, or all of them
    donors: tuple[int, ...] = ()  # for a swap within the side, those that give up their dice

    @property
    def id(self) -> str:
        dice = f"{'enemy-' * self.theirs}{self.dice}"
        donors = ("with", *self.donors) if self.donors else ()
        return "-".join(map(str, (self.spell, self.caster, dice, *self.units, *donors)))

    def covers(self, face: int) -> bool:
        return (self.below is None or face < self.below) and (not self.above or face > self.above)

    @property
    def purpose(self) -> str:
        if self.spell == "match":
            return f"match blows to unit {self.amount}"
        limits = (("below", self.below), ("above", self.above))
        when = "".join(f" {word} {face}" for word, face in limits if face is not None)
        verb = f"add {self.amount} to" if self.spell == "calculate" else self.spell
        return f"{verb} {'enemy ' * self.theirs}{self.dice} dice{when}"

    def __str__(self) -> str:
        return f"Unit {self.caster} holds {self.budget} juice ready to {self.purpose}"


KINDS = (
    *(Fallen, City, Unit, Design, Loan, Alliance, Link, Bend, Trap, Portal, Hats, Ward),
    *(Map, Site, TurnOrder, Corpse, Glimpse, Cipher),
)
