"""What a battle holds. These are stored, so a released field keeps its name and its meaning."""

from fractions import Fraction
from math import ceil

from ledger.core.base.amounts import ZERO, exact
from ledger.core.base.errors import Refused
from ledger.core.base.names import counted
from ledger.core.events.envelope import Stored
from ledger.core.state.game import Holding
from ledger.rulesets.yak.plans import Moves
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import NOBODY, General, Stacks, Stance, headcount, roster

LARGEST_HOST = 1_000_000


def _check_size(stacks: Stacks) -> None:
    """Searches and losses are worked out a unit at a time."""
    if headcount(stacks) > LARGEST_HOST or any(stack.count < 0 for stack in stacks):
        raise Refused(f"a side in a battle has from 0 to {LARGEST_HOST:,} units")


class Fort(Stored, frozen=True):
    name: str
    bonus: Fraction
    hp: int

    @classmethod
    def whole(cls, tables: Tables, name: str, bonus: Fraction) -> "Fort":
        return cls(name, bonus, ceil(bonus * tables.siege.fort_hp_per_bonus))

    def __str__(self) -> str:
        if not self.hp:
            return f"the breached {self.name}"
        worth = f"worth {exact(self.bonus)} to each defender"
        return f"the {self.name}, {worth}, with {counted(self.hp, 'hit point')}"


class Host(Holding, frozen=True):
    """A side, as all on the field know it."""

    kind = "yak.host/1"
    kingdom: str
    stacks: Stacks  # in sight
    stance: Stance
    general: General
    fort: Fort | None = None
    lurking: Stacks = ()  # seen to go into hiding
    suspected: bool = False  # a search has shown that it hid units before the battle
    shaken: Stacks = ()  # they failed in a search, and have not fought since
    nerve_broken: bool = False  # it attacks against its plan

    def __post_init__(self) -> None:
        _check_size(self.stacks + self.lurking)

    @property
    def id(self) -> str:
        return f"army-{self.kingdom}"

    @property
    def cover(self) -> Fraction:
        return self.fort.bonus if self.fort and self.fort.hp else ZERO

    def __str__(self) -> str:
        units = roster(self.stacks) if self.stacks else "no units in sight"
        led = f", under {self.general}" * (self.general != NOBODY)
        hidden = f", with {roster(self.lurking)} in hiding" * bool(self.lurking)
        return f"{units}, on the {self.stance}{led}{hidden}"


class Unseen(Holding, frozen=True):
    """Units that hid before the battle. Only their own side knows of them."""

    kind = "yak.unseen/1"
    kingdom: str
    stacks: Stacks

    def __post_init__(self) -> None:
        _check_size(self.stacks)

    @property
    def id(self) -> str:
        return f"unseen-{self.kingdom}"

    def __str__(self) -> str:
        return f"{roster(self.stacks)} lying in wait"


class Plan(Holding, frozen=True):
    """What a side means to do. It is held apart from the host, which the enemy can see."""

    kind = "yak.plan/1"
    kingdom: str
    moves: Moves
    in_the_field: bool = False  # orders given round by round, which override the plan

    @property
    def id(self) -> str:
        return f"{'orders' if self.in_the_field else 'plan'}-{self.kingdom}"

    def __str__(self) -> str:
        return "; ".join(map(str, self.moves)) or "no plan"


class Ground(Holding, frozen=True):
    kind = "yak.ground/1"
    terrain: str | None
    place: str = ""  # on the campaign's map

    @property
    def id(self) -> str:
        return "ground"

    def __str__(self) -> str:
        return self.terrain or "featureless"


KINDS = (Ground, Host, Unseen, Plan)
