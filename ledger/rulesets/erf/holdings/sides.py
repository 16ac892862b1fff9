"""What a side holds as a whole: its debts, its allies, its secret and its fall."""

from fractions import Fraction

from ledger.core.base.amounts import exact
from ledger.core.base.names import slug
from ledger.core.state.game import Holding
from ledger.rulesets.erf.holdings.units import Design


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
    """Natural allies, who join a side at a rate that may be less than one a turn."""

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


class Cipher(Holding, frozen=True):
    """A side's secret salt, without which an enemy could tell from a number what made a unit."""

    kind = "erf.cipher/1"
    on_sheet = False
    key: str

    @property
    def id(self) -> str:
        return "cipher"

    def __str__(self) -> str:
        return "The key to its units' numbers"


class Fallen(Holding, frozen=True):
    kind = "erf.fallen/1"
    turn: int

    @property
    def id(self) -> str:
        return "fallen"

    def __str__(self) -> str:
        return f"Fell in turn {self.turn}"
