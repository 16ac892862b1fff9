"""Units: reading them as a GM writes them (`2 heavy-2 cavalry`), and their hit points."""

import re
from collections.abc import Iterable

from ledger.core.errors import Refused
from ledger.core.names import counted, match, slug, unknown
from ledger.rulesets.yak.holdings import PLAIN, Stack, Upgrades, Victim, kind_of
from ledger.rulesets.yak.tables import Tables

MOST_UNITS = 10_000
_ROMAN = {"i": 1, "ii": 2, "iii": 3}
_COUNT = re.compile(r"\s*([+-]?[\d.]+)\s*[x\u00d7]?\s+(.*)", re.DOTALL)


def read_units(tables: Tables, entries: Iterable[str]) -> tuple[Stack, ...]:
    return merged(_read_stack(tables, text) for text in _items(entries))


def read_victims(tables: Tables, entries: Iterable[str]) -> tuple[Victim, ...]:
    victims = []
    for text in _items(entries):
        if _COUNT.fullmatch(text):
            raise Refused(f"name a kind of unit with no count, not {text.strip()!r}")
        stack = _read_stack(tables, text)
        victims.append(Victim(stack.upgrades, stack.wounds > 0))
    return tuple(victims)


def _items(entries: Iterable[str]) -> list[str]:
    return [text for entry in entries for text in entry.split(",") if text.strip()]


def _read_stack(tables: Tables, text: str) -> Stack:
    numbered = _COUNT.fullmatch(text)
    count, rest = numbered.groups() if numbered else ("1", text)
    if not (count.isdecimal() and len(count) < 6 and 1 <= int(count) <= MOST_UNITS):
        raise Refused(f"a count of units is a whole number from 1 to {MOST_UNITS:,}, not {count}")
    words = slug(rest).split("-")
    wounded = words[0] == "wounded"
    stack = Stack(_read_upgrades(tables, words[wounded:]), int(count), int(wounded))
    if stack.wounds >= full_hp(tables, stack):
        raise Refused(f"{kind_of(stack.upgrades)} units have 1 hp, so they cannot be wounded")
    return stack


def _read_upgrades(tables: Tables, words: list[str]) -> Upgrades:
    """In the table's order, so that each kind of unit has one spelling."""
    tiers: Upgrades = {}
    while words:
        name, words = _take_name(tables, words)
        if name is None:
            continue
        if name in tiers:
            raise Refused(f"{name} is named twice in one unit: put a comma between units")
        tiers[name] = 1
        if words and (words[0] in _ROMAN or (words[0].isdecimal() and len(words[0]) < 6)):
            tiers[name], words = _ROMAN.get(words[0]) or int(words[0]), words[1:]
        most = tables.upgrades[name].tiers
        if not 1 <= tiers[name] <= most:
            raise Refused(f"{name} has {counted(most, 'tier')}: there is no {name}-{tiers[name]}")
    return {name: tiers[name] for name in tables.upgrades if name in tiers}


def _take_name(tables: Tables, words: list[str]) -> tuple[str | None, list[str]]:
    """The upgrade that the words begin with, or None for a word that adds nothing; and the rest."""
    longest = max((name.count("-") + 1 for name in tables.upgrades), default=1)
    for length in range(longest, 0, -1):
        if name := match("-".join(words[:length]), tables.upgrades):
            return name, words[length:]
    if match(words[0], [PLAIN, "unit", "of"]):
        return None, words[1:]
    if words[0].isdecimal() or words[0] == "and":
        raise Refused("write each unit as a count and its upgrades, such as 2 heavy-2 cavalry")
    raise Refused(unknown("unit or upgrade", words[0], [PLAIN, *tables.upgrades]))


def merged(stacks: Iterable[Stack]) -> tuple[Stack, ...]:
    alike: dict[tuple[str, int], Stack] = {}
    for stack in stacks:
        key = kind_of(stack.upgrades), stack.wounds
        count = stack.count + (alike[key].count if key in alike else 0)
        alike[key] = Stack(stack.upgrades, count, stack.wounds)
    return tuple(stack for stack in alike.values() if stack.count)


def full_hp(tables: Tables, stack: Stack) -> int:
    return tables.unit.hp + sum(tables.upgrades[n].hp * tier for n, tier in stack.upgrades.items())


def hp_left(tables: Tables, stack: Stack) -> int:
    # A ruling that lowers hit points in mid-battle kills nobody.
    return max(1, full_hp(tables, stack) - stack.wounds)


def is_mounted(tables: Tables, stack: Stack) -> bool:
    return any(tables.upgrades[name].mounted for name in stack.upgrades)
