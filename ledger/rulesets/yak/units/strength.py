"""How strong units are, here and now. Battles, odds and `calc` all call this."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.base.amounts import ZERO, Term, exact, total
from ledger.core.kit.sums import nonzero
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units.generals import NOBODY, General, Stance
from ledger.rulesets.yak.units.profiles import SIEGE, profile
from ledger.rulesets.yak.units.stacks import Stack, Stacks, hp_left

Mark = Literal["flank", "ambush", "failed flank", "failed ambush", "failed split", "failed reveal"]
Terms = tuple[Term, ...]
SEA = "sea"


class Troop(Struct, frozen=True):
    """A stack as it stands in one round."""

    stack: Stack
    stance: Stance
    general: General = NOBODY
    marks: tuple[Mark, ...] = ()
    apart: bool = False  # in a part that its own side has divided off
    hiding: bool = False

    @property
    def harmless(self) -> bool:
        return self.hiding or self.stack.unit == SIEGE


Troops = tuple[Troop, ...]


class Situation(NamedTuple):
    terrain: str | None
    fort: Fraction = ZERO
    facing_horse: bool = False


class Strength(NamedTuple):
    value: Fraction
    terms: tuple[Term, ...]


def cut_off(troops: Troops) -> Troops:
    """The troops once split off: siege weapons that are caught with no guard defend themselves."""
    if any(troop.stack.unit != SIEGE for troop in troops):
        return troops
    return tuple(replace(troop, stance="defensive") for troop in troops)


@lru_cache(maxsize=4096)
def strength(tables: Tables, troops: Troops, here: Situation) -> Strength:
    """The strength of some troops: flat bonuses first, then wounds, then percentages."""
    sums, shares = list[Term](), dict[str, Fraction]()
    compound = tables.options.percent_stacking == "multiply"
    for troop in troops:
        sums.append(flat := _flat_strength(tables, troop, here))
        so_far = flat.amount
        for label, share in _percentages(tables, troop):
            change = max(-so_far, share * (so_far if compound else flat.amount))
            shares[label], so_far = shares.get(label, ZERO) + change, so_far + change
    terms = (*sums, *(Term(label, change) for label, change in shares.items() if change))
    return Strength(total(terms), terms)


@lru_cache(maxsize=4096)
def _flat_strength(tables: Tables, troop: Troop, here: Situation) -> Term:
    stack, kind = troop.stack, profile(tables, troop.stack.unit)
    if here.terrain == SEA and not kind.at_sea:
        return Term(f"{stack}, which cannot fight at sea", ZERO)
    parts = nonzero(_parts(tables, troop, here))
    if not parts:
        return Term(f"{stack}, of no use in this stance", ZERO)
    if tables.options.wounded_strength == "proportional":
        share = Fraction(hp_left(tables, stack), kind.hp)
    else:
        share = tables.exchange.wounded_share if stack.wounds else Fraction(1)
    each = " + ".join(f"{exact(part.amount)} {part.label}" for part in parts)
    label = f"{stack} x ({each})"
    if share != 1:
        label += f" x {exact(share)}"
    return Term(label, total(parts) * share * stack.count)


def _parts(tables: Tables, troop: Troop, here: Situation) -> Iterator[Term]:
    kind, defending = profile(tables, troop.stack.unit), troop.stance == "defensive"
    in_fort = defending and here.fort > 0
    open_hills = here.terrain == "hills" and defending and not in_fort
    if troop.stack.unit == SIEGE:
        yield Term("defending", tables.siege.defence if defending else ZERO)
    else:
        yield Term("base", tables.unit.strength)
    if defending and here.terrain:
        yield Term(here.terrain, tables.terrain.get(here.terrain, ZERO))
    if in_fort:
        yield Term("fort", here.fort)
    for name, row, tier in kind.upgrades:
        for applies, when, bonus in (
            (True, "", row.strength),
            (not defending, " attacking", row.offensive),
            (defending, " defending", row.defensive),
            (in_fort, " in a fort", row.defending_fort),
            (here.terrain == "plains", " on plains", row.on_plains),
            (here.terrain in ("hills", "mountains"), " on heights", row.on_heights),
            (open_hills, " defending hills", row.defending_open_hills),
            (here.facing_horse, " against cavalry", row.against_mounted),
        ):
            if applies and bonus:
                yield Term(name + when, bonus * tier)
        if tier == row.tiers and kind.mounted:
            yield Term(f"{name} mounted", row.mounted_at_top_tier)


def _percentages(tables: Tables, troop: Troop) -> Iterator[tuple[str, Fraction]]:
    if tier := troop.general.strategy(troop.stance):
        yield f"{troop.stance} strategy {tier}", tier * tables.skills.strategy
    bonuses = {"flank": tables.tactics.flank_bonus, "ambush": tables.tactics.ambush_bonus}
    for mark in troop.marks:
        yield mark, bonuses.get(mark, -tables.tactics.failure_penalty)


def hit_points(tables: Tables, stacks: Sequence[Stack]) -> tuple[Term, ...]:
    return tuple(
        Term(str(stack), Fraction(stack.count * hp_left(tables, stack))) for stack in stacks
    )


def stacks_of(troops: Iterable[Troop]) -> Stacks:
    return tuple(troop.stack for troop in troops)
