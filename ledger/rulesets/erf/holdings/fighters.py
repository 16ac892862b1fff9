"""What a battle holds: its fighters as they seem, and as they are."""

from typing import Annotated

from msgspec import Meta

from ledger.core.base.amounts import Term
from ledger.core.base.names import counted
from ledger.core.base.wording import Prose
from ledger.core.state.game import Holding
from ledger.rulesets.erf.tables import LARGEST_DIE


class Fighter(Holding, frozen=True):
    """A unit or a building as both sides see it. They stand in the order that they were added."""

    kind = "erf.fighter/1"
    side: str
    number: int
    label: Prose
    at: str
    hits: int
    die: Annotated[int, Meta(ge=0, le=LARGEST_DIE)] = 0  # a building rolls none
    attack: tuple[Term, ...] = ()
    defense: tuple[Term, ...] = ()
    siege: bool = False
    phased: bool = False
    walls: int | None = None  # None in the field
    building: str = ""
    illusion: bool = False  # set only in a `Truth`
    blows: int = 0  # that it has struck
    held: int | None = None  # the die of its next blow, if Luckamancy had it thrown early
    damage: int = 0
    soaked: int = 0  # by its walls
    slain_by: int | None = None

    @property
    def id(self) -> str:
        return f"fighter-{self.number}"

    def __str__(self) -> str:
        return f"{self.label} ({counted(max(0, self.hits - self.damage), 'hit')})"


class Truth(Holding, frozen=True):
    """What a disguised or illusory fighter really is. Only its own side holds this."""

    kind = "erf.truth/1"
    number: int
    fighter: Fighter

    @property
    def id(self) -> str:
        return f"truth-{self.number}"

    def __str__(self) -> str:
        return f"Fighter {self.number} is really unit {self.fighter.number}"
