"""What a battle holds. These are stored, so a released field keeps its name and its meaning."""

from fractions import Fraction
from typing import Literal

from ledger.core.amounts import exact
from ledger.core.events import Stored
from ledger.core.game import Holding
from ledger.core.names import counted, listed, title

Stance = Literal["offensive", "defensive"]
Upgrades = dict[str, int]  # each with its tier

PLAIN = "infantry"


def kind_of(upgrades: Upgrades) -> str:
    words = (name + f"-{tier}" * (tier > 1) for name, tier in upgrades.items())
    return " ".join(words) or PLAIN


class Stack(Stored, frozen=True):
    """Units that are alike in their upgrades and their wounds."""

    upgrades: Upgrades
    count: int
    wounds: int = 0

    def __str__(self) -> str:
        if self.wounds > 1:
            return f"{Stack(self.upgrades, self.count)} with {self.wounds} wounds"
        return counted(self.count, f"{'wounded ' * self.wounds}{kind_of(self.upgrades)} unit")


class Victim(Stored, frozen=True):
    """A kind of unit that a side offers up: any of that kind, or only a wounded one."""

    upgrades: Upgrades
    wounded: bool = False

    def fits(self, stack: Stack) -> bool:
        return stack.upgrades == self.upgrades and (stack.wounds > 0 or not self.wounded)

    def __str__(self) -> str:
        return "wounded " * self.wounded + kind_of(self.upgrades)


class General(Stored, frozen=True):
    """Tiers in each skill. An army with no general has none in any."""

    tactics: int = 0
    offensive_strategy: int = 0
    defensive_strategy: int = 0

    def strategy(self, stance: Stance) -> int:
        return self.offensive_strategy if stance == "offensive" else self.defensive_strategy

    def __str__(self) -> str:
        tiers = {skill.replace("_", "-"): getattr(self, skill) for skill in self.__struct_fields__}
        return listed(f"{title(skill)} {tier}" for skill, tier in tiers.items() if tier)


class Army(Holding, frozen=True):
    kind = "yak.army/1"
    kingdom: str
    stacks: tuple[Stack, ...]
    stance: Stance
    general: General
    nerve_broken: bool = False  # it attacks against its plan

    @property
    def id(self) -> str:
        return f"army-{self.kingdom}"

    def __str__(self) -> str:
        led = f", under a general with {self.general}" * (self.general != General())
        return f"{listed(map(str, self.stacks)) or 'no units'}, on the {self.stance}{led}"


class Plan(Holding, frozen=True):
    """What a side means to do. It is held apart from the army, which the enemy can see."""

    kind = "yak.plan/1"
    kingdom: str
    stances: tuple[Stance, ...]  # by round; the last holds from then on
    casualties: tuple[Victim, ...]

    @property
    def id(self) -> str:
        return f"plan-{self.kingdom}"

    def stance(self, round_: int) -> Stance:
        return self.stances[min(round_, len(self.stances)) - 1]

    def __str__(self) -> str:
        losses = f"; gives up {', then '.join(map(str, self.casualties))}" * bool(self.casualties)
        return ", then ".join(self.stances) + losses


class Fort(Holding, frozen=True):
    kind = "yak.fort/1"
    kingdom: str
    name: str | None  # its row in the table, unless the GM gave only a bonus
    bonus: Fraction

    @property
    def id(self) -> str:
        return f"fort-{self.kingdom}"

    def __str__(self) -> str:
        return f"the {self.name or 'fort'}, worth {exact(self.bonus)} to each defender"


class Ground(Holding, frozen=True):
    kind = "yak.ground/1"
    terrain: str | None

    @property
    def id(self) -> str:
        return "ground"

    def __str__(self) -> str:
        return self.terrain or "featureless"
