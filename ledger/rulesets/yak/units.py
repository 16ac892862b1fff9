"""Units, as a GM writes them (`2 heavy-2 cavalry`) and as a battle holds them."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from ledger.core.errors import Refused
from ledger.core.game import Holding
from ledger.core.names import counted, listed, look_up, match, slug
from ledger.rulesets.yak.tables import Tables

Stance = Literal["offensive", "defensive"]

PLAIN = "infantry"
MOST_UNITS = 10_000
_TIERS = {"1": 1, "2": 2, "3": 3, "i": 1, "ii": 2, "iii": 3}
_COUNT = re.compile(r"\s*([+-]?[\d.,]+)\s*[x\u00d7]?\s+(.*)", re.DOTALL)


class Stack(Struct, frozen=True, forbid_unknown_fields=True):
    """Units that are alike in their upgrades and their wounds."""

    upgrades: dict[str, int]
    count: int
    wounds: int = 0

    @property
    def name(self) -> str:
        words = (name + f"-{tier}" * (tier > 1) for name, tier in self.upgrades.items())
        return " ".join(words) or PLAIN

    def __str__(self) -> str:
        return f"{self.count} {'wounded ' * (self.wounds > 0)}{self.name}"


class Army(Holding, frozen=True):
    kind = "yak.army/1"
    kingdom: str
    stacks: tuple[Stack, ...]
    stances: tuple[Stance, ...]  # by round; the last holds from then on
    casualties: tuple[str, ...]
    fort: str
    tactics: int
    offensive_strategy: int
    defensive_strategy: int
    nerve_broken: bool = False

    @property
    def id(self) -> str:
        return f"army-{self.kingdom}"

    def planned_stance(self, round_: int) -> Stance:
        return self.stances[min(round_, len(self.stances)) - 1]

    def __str__(self) -> str:
        return listed(map(str, self.stacks)) or "nobody"


class Ground(Holding, frozen=True):
    kind = "yak.ground/1"
    terrain: str | None

    @property
    def id(self) -> str:
        return "ground"

    def __str__(self) -> str:
        return self.terrain or "featureless ground"


def read_unit(tables: Tables, text: str) -> Stack:
    numbered = _COUNT.fullmatch(text)
    count, words = (numbered[1], numbered[2]) if numbered else ("1", text)
    if not (count.isdecimal() and len(count) < 6 and 1 <= int(count) <= MOST_UNITS):
        raise Refused(f"a count of units is a whole number from 1 to {MOST_UNITS:,}, not {count}")
    tiers: dict[str, int] = {}
    for word in slug(words).split("-"):
        if tiers and (word in _TIERS or word.isdecimal()):
            tiers[next(reversed(tiers))] = _TIERS.get(word) or int(word[:3])
        elif not match(word, [PLAIN, "unit", "of"]):
            name, _ = look_up("upgrade", word, tables.upgrades)
            if name in tiers:
                raise Refused(f"{text!r} has {name} twice: for a higher tier write {name}-2")
            tiers[name] = 1
    for name, tier in tiers.items():
        if not 1 <= tier <= (most := tables.upgrades[name].tiers):
            raise Refused(f"{name} has {counted(most, 'tier')}, so there is no {name}-{tier}")
    return Stack({name: tiers[name] for name in tables.upgrades if name in tiers}, int(count))


def read_units(tables: Tables, entries: Iterable[str]) -> tuple[Stack, ...]:
    texts = [text for entry in entries for text in entry.split(",") if text.strip()]
    return merged(read_unit(tables, text) for text in texts)


def merged(stacks: Iterable[Stack]) -> tuple[Stack, ...]:
    alike: dict[tuple[str, int], Stack] = {}
    for stack in stacks:
        known = alike.get((stack.name, stack.wounds))
        count = stack.count + (known.count if known else 0)
        alike[stack.name, stack.wounds] = Stack(stack.upgrades, count, stack.wounds)
    return tuple(stack for stack in alike.values() if stack.count)


def full_hp(tables: Tables, stack: Stack) -> int:
    return tables.unit.hp + sum(tables.upgrades[n].hp * tier for n, tier in stack.upgrades.items())


def is_mounted(tables: Tables, stack: Stack) -> bool:
    return any(tables.upgrades[name].mounted for name in stack.upgrades)
