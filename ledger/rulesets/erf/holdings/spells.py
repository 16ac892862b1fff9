"""What magic leaves standing: links, traps, portals, hats, and spells that wait."""

from fractions import Fraction
from typing import Literal

from ledger.core.base.names import listed, slug
from ledger.core.state.game import Holding


class Link(Holding, frozen=True):
    """Casters who pool their juice."""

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
    """One end of a portal. Two finished ends of one name are a pair."""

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
    """A pair of hats that is not finished."""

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
        dice = f"enemy-{self.dice}" if self.theirs else self.dice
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
        dice = f"enemy {self.dice}" if self.theirs else self.dice
        return f"{verb} {dice} dice{when}"

    def __str__(self) -> str:
        return f"Unit {self.caster} holds {self.budget} juice ready to {self.purpose}"
