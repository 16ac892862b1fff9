"""Units, the generals who lead them, and what a kind of unit can do."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ledger.core.base.amounts import ZERO
from ledger.core.base.names import counted, listed, slug, title
from ledger.core.events.envelope import Stored
from ledger.rulesets.yak.tables import Tables, Upgrade

Stance = Literal["offensive", "defensive"]

PLAIN = "infantry"
SIEGE = "siege-weapon"
_COUNTABLE = ("tactician", "ambusher", "scout", "archer", "berserker", "weapon")
SKILLS = ("tactics", "logistics", "offensive-strategy", "defensive-strategy")


class General(Stored, frozen=True):
    """Tiers in each skill. An army with no general has none in any."""

    tactics: int = 0
    logistics: int = 0
    offensive_strategy: int = 0
    defensive_strategy: int = 0
    name: str = ""

    def strategy(self, stance: Stance) -> int:
        return self.offensive_strategy if stance == "offensive" else self.defensive_strategy

    def __str__(self) -> str:
        tiers = {skill: getattr(self, skill.replace("-", "_")) for skill in SKILLS}
        skills = listed(f"{title(skill)} {tier}" for skill, tier in tiers.items() if tier)
        return (self.name or "a general") + f" ({skills})" * bool(skills)


NOBODY = General()


class Wing(Stored, frozen=True):
    name: str
    general: General | None = None  # None if it is subordinate to the army's

    @classmethod
    def under(cls, name: str, general: General, subordinate: bool) -> "Wing":
        """A wing with no general of its own follows the commander."""
        return cls(name, None if subordinate or general == NOBODY else general)


def _spoken(unit: str) -> str:
    if unit == SIEGE:
        return "siege weapon"
    return " ".join("ambusher" if word == "ambush" else word for word in unit.split())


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
        noun = _spoken(self.unit) + " unit" * (self.unit != SIEGE)
        wounds = f" with {self.wounds} wounds" * (self.wounds > 1)
        wing = f" of {self.wing.name}" if self.wing else ""
        return counted(self.count, "wounded " * (self.wounds == 1) + noun) + wounds + wing


Stacks = tuple[Stack, ...]


class Pick(Stored, frozen=True):
    """Some units as an order names them. With no `count` it is all of that kind."""

    unit: str = ""  # empty for any kind
    count: int | None = None
    wounded: bool = False
    wing: str = ""  # empty for any

    def _admits(self, stack: Stack) -> bool:
        if self.wing and not (stack.wing and name_key(stack.wing.name) == name_key(self.wing)):
            return False
        return stack.wounds > 0 or not self.wounded

    def names(self, stack: Stack) -> bool:
        return self.unit in ("", stack.unit) and self._admits(stack)

    def fits(self, stack: Stack) -> bool:
        """`cavalry` fits heavy cavalry too, and `archer` any tier."""
        return _is_a(stack.unit, self.unit) and self._admits(stack)

    @property
    def kind(self) -> str:
        noun = _spoken(self.unit)
        noun += "s" * (self.count != 1 and noun.rpartition(" ")[2] in _COUNTABLE)
        words = "wounded" * self.wounded, noun, self.wing and f"of wing {self.wing}"
        return " ".join(filter(None, words))

    def __str__(self) -> str:
        return f"{self.count or 'all'} {self.kind}".strip()


@lru_cache(maxsize=1024)
def _is_a(unit: str, kind: str) -> bool:
    words = unit.split()
    return {*words, *(re.sub(r"-\d+$", "", word) for word in words)}.issuperset(kind.split())


Picks = tuple[Pick, ...]
ALL: Picks = (Pick(),)


class Profile(NamedTuple):
    """What a kind of unit is, whatever the ground."""

    upgrades: tuple[tuple[str, Upgrade, int], ...]  # each with its row and tier
    hp: int
    cost: Fraction
    upkeep: Fraction
    needs: tuple[str, ...] = ()
    mounted: bool = False
    flank_discount: int = 0
    split_resistance: int = 0
    scouting: int = 0
    stealthy: bool = False
    ambushes: bool = False
    reveals: bool = False
    at_sea: bool = False
    ranged: bool = False


@lru_cache(maxsize=1024)
def profile(tables: Tables, unit: str) -> Profile:
    if unit == SIEGE:
        return Profile((), tables.siege.hp, tables.siege.cost, tables.siege.upkeep)
    tiers = tiers_of(tables, unit)
    rows = [(tables.upgrades[name], tier) for name, tier in tiers.items()]
    return Profile(
        upgrades=tuple((name, tables.upgrades[name], tier) for name, tier in tiers.items()),
        hp=tables.unit.hp + sum(row.hp * tier for row, tier in rows),
        cost=tables.unit.cost + sum((row.cost * tier for row, tier in rows), ZERO),
        upkeep=tables.unit.upkeep + sum((row.upkeep * tier for row, tier in rows), ZERO),
        needs=tuple(dict.fromkeys(slug(n) for row, tier in rows for n in row.needs[:tier] if n)),
        mounted=any(row.mounted for row, _ in rows),
        flank_discount=sum(row.flank_discount * tier for row, tier in rows),
        split_resistance=sum(row.split_resistance * tier for row, tier in rows),
        scouting=sum(row.scouting * tier for row, tier in rows),
        stealthy=any(row.stealthy for row, _ in rows),
        ambushes=any(row.ambushes for row, _ in rows),
        reveals=any(row.reveals for row, _ in rows),
        at_sea=any(row.at_sea for row, _ in rows),
        ranged=any(row.ranged for row, _ in rows),
    )


def tiers_of(tables: Tables, unit: str) -> dict[str, int]:
    """An upgrade that has since left the tables counts for nothing."""
    tiers = {}
    for word in unit.split():
        name, _, tier = word.rpartition("-")
        if word in tables.upgrades:
            tiers[word] = 1
        elif name in tables.upgrades:
            tiers[name] = int(tier)
    return tiers


def unit_with(tables: Tables, tiers: dict[str, int]) -> str:
    """In the table's order, so that each kind of unit has one spelling."""
    names = (name for name in tables.upgrades if name in tiers)
    return " ".join(name + f"-{tiers[name]}" * (tiers[name] > 1) for name in names) or PLAIN


def hp_left(tables: Tables, stack: Stack) -> int:
    # A ruling that lowers hit points in mid-battle kills nobody.
    return max(1, profile(tables, stack.unit).hp - stack.wounds)


def headcount(stacks: Iterable[Stack]) -> int:
    return sum(stack.count for stack in stacks)


def can_fight(stacks: Iterable[Stack]) -> bool:
    return any(stack.unit != SIEGE for stack in stacks)


def all_mounted(tables: Tables, stacks: Sequence[Stack]) -> bool:
    return bool(stacks) and all(profile(tables, stack.unit).mounted for stack in stacks)


def merged(stacks: Iterable[Stack]) -> Stacks:
    """Kinds stay in the order of their first mention, each with its healthiest units first."""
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


def _allot(stacks: Sequence[Stack], picks: Picks) -> tuple[list[int], list[int]]:
    """What each stack gives and each pick gets. Those of the very kind named are taken first."""
    given, got = [0] * len(stacks), [0] * len(picks)
    vagueness = [(not pick.count, not pick.wounded, not pick.wing) for pick in picks]
    choosiest = sorted(range(len(picks)), key=vagueness.__getitem__)
    for suits, n in product((Pick.names, Pick.fits), choosiest):
        for at, stack in enumerate(stacks):
            if suits(picks[n], stack):
                spare, count = stack.count - given[at], picks[n].count
                more = spare if count is None else min(spare, count - got[n])
                given[at], got[n] = given[at] + more, got[n] + more
    return given, got


def quotas(stacks: Sequence[Stack], picks: Picks) -> list[int]:
    """How many of each stack some picks take: no more than there are."""
    return _allot(stacks, picks)[0]


def picked(stacks: Sequence[Stack], picks: Picks) -> Stacks:
    return merged(replace(s, count=n) for s, n in zip(stacks, quotas(stacks, picks), strict=True))


def lacking(stacks: Sequence[Stack], picks: Picks) -> Pick | None:
    """The first pick that the units cannot meet in full."""
    pairs = zip(picks, _allot(stacks, picks)[1], strict=True)
    return next((pick for pick, got in pairs if got < (pick.count or 1)), None)


def roster(stacks: Iterable[Stack]) -> str:
    return listed(map(str, merged(stacks))) or "no units"
