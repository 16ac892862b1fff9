"""Kinds of unit: what their upgrades let them do, and what they cost."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ledger.core.base.amounts import ZERO
from ledger.core.base.names import slug
from ledger.rulesets.yak.tables import Tables, Upgrade

PLAIN = "infantry"
SIEGE = "siege-weapon"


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
    """The tier of each of a unit's upgrades. One that has left the tables counts for nothing."""
    tiers = {}
    for word in unit.split():
        name, _, tier = word.rpartition("-")
        if word in tables.upgrades:
            tiers[word] = 1
        elif name in tables.upgrades:
            tiers[name] = int(tier)
    return tiers


def unit_with(tables: Tables, tiers: dict[str, int]) -> str:
    """The unit with these upgrades, spelt in the table's order so that each has one spelling."""
    names = (name for name in tables.upgrades if name in tiers)
    return " ".join(f"{name}-{tiers[name]}" if tiers[name] > 1 else name for name in names) or PLAIN


def spoken(unit: str) -> str:
    if unit == SIEGE:
        return "siege weapon"
    return " ".join("ambusher" if word == "ambush" else word for word in unit.split())
