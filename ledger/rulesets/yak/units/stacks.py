"""Stacks of like units, and adding to them, taking from them and wounding them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ledger.core.base.names import counted, listed, slug
from ledger.core.events.envelope import Stored
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units.generals import General, Wing
from ledger.rulesets.yak.units.profiles import SIEGE, profile, spoken


def name_key(name: str) -> str:
    """What the spellings of an army's or a wing's name have in common."""
    return slug(name).removeprefix("the-")


class Stack(Stored, frozen=True):
    """Units that are alike in their upgrades, their wounds and their wing."""

    unit: str  # its upgrades, in the table's order: "heavy-2 cavalry"
    count: int
    wounds: int = 0
    wing: Wing | None = None

    def led_by(self, commander: General) -> General:
        return self.wing.general or commander if self.wing else commander

    def __str__(self) -> str:
        noun = spoken(self.unit) if self.unit == SIEGE else f"{spoken(self.unit)} unit"
        if self.wounds == 1:
            noun = f"wounded {noun}"
        wounds = f" with {self.wounds} wounds" if self.wounds > 1 else ""
        wing = f" of {self.wing.name}" if self.wing else ""
        return counted(self.count, noun) + wounds + wing


Stacks = tuple[Stack, ...]


def hp_left(tables: Tables, stack: Stack) -> int:
    # A ruling that lowers hit points in mid-battle kills nobody.
    return max(1, profile(tables, stack.unit).hp - stack.wounds)


def headcount(stacks: Iterable[Stack]) -> int:
    return sum(stack.count for stack in stacks)


def can_fight(stacks: Iterable[Stack]) -> bool:
    return any(stack.unit != SIEGE for stack in stacks)


def all_mounted(tables: Tables, stacks: Sequence[Stack]) -> bool:
    return bool(stacks) and all(profile(tables, stack.unit).mounted for stack in stacks)


def any_mounted(tables: Tables, stacks: Iterable[Stack]) -> bool:
    return any(profile(tables, stack.unit).mounted for stack in stacks)


def merged(stacks: Iterable[Stack]) -> Stacks:
    """The stacks with like units joined: kinds as first mentioned, and the healthiest first."""
    kinds: dict[tuple[str, Wing | None], dict[int, int]] = {}
    for stack in stacks:
        counts = kinds.setdefault((stack.unit, stack.wing), {})
        counts[stack.wounds] = counts.get(stack.wounds, 0) + stack.count
    return tuple(
        Stack(unit, count, wounds, wing)
        for (unit, wing), counts in kinds.items()
        for wounds, count in sorted(counts.items())
        if count > 0
    )


def without(stacks: Iterable[Stack], gone: Iterable[Stack]) -> Stacks:
    return merged([*stacks, *(replace(stack, count=-stack.count) for stack in gone)])


def hit(tables: Tables, stacks: Iterable[Stack], victim: Stack) -> Stacks:
    """The units after one of a stack has taken one point of damage."""
    wounded = replace(victim, count=int(hp_left(tables, victim) > 1), wounds=victim.wounds + 1)
    return merged([*stacks, replace(victim, count=-1), wounded])


def roster(stacks: Iterable[Stack]) -> str:
    return listed(map(str, merged(stacks))) or "no units"
