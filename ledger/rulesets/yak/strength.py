"""How strong units are, here and now. `battle` and `calc` both call this."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct

from ledger.core.amounts import ZERO, Term, exact, parse_amount, total
from ledger.core.errors import Refused
from ledger.core.names import look_up, match, slug, unknown
from ledger.rulesets.yak.holdings import General, Stack, Stance
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import full_hp, hp_left, is_mounted


class Situation(Struct, frozen=True):
    stance: Stance
    terrain: str | None
    fort: Fraction
    enemy: Sequence[Stack]
    general: General


def read_terrain(tables: Tables, name: str | None) -> str | None:
    return None if name is None else look_up("terrain", name, tables.terrain)[0]


def read_fort(tables: Tables, fort: str) -> tuple[str | None, Fraction]:
    """A fort's name and bonus, from either. `yes` is plain walls."""
    if slug(fort) in ("no", "none", "false"):
        return None, ZERO
    if name := match("walls" if slug(fort) in ("yes", "true") else fort, tables.forts):
        return name, tables.forts[name]
    if not fort.strip()[:1].isdigit():
        raise Refused(unknown("fort", fort, tables.forts) + " (a bonus such as 2 will do too)")
    return None, parse_amount(fort)


def _parts(tables: Tables, stack: Stack, here: Situation) -> Iterator[Term]:
    defending = here.stance == "defensive"
    in_fort = defending and here.fort > 0
    open_hills = here.terrain == "hills" and defending and not in_fort
    facing_horse = any(is_mounted(tables, foe) for foe in here.enemy)
    yield Term("base", tables.unit.strength)
    if defending and here.terrain:
        yield Term(here.terrain, tables.terrain[here.terrain])
    if in_fort:
        yield Term("fort", here.fort)
    for name, tier in stack.upgrades.items():
        row = tables.upgrades[name]
        for applies, when, bonus in (
            (True, "", row.strength),
            (not defending, " attacking", row.offensive),
            (defending, " defending", row.defensive),
            (in_fort, " in a fort", row.defending_fort),
            (here.terrain == "plains", " on plains", row.on_plains),
            (here.terrain in ("hills", "mountains"), " on heights", row.on_heights),
            (open_hills, " defending hills", row.defending_open_hills),
            (facing_horse, " against cavalry", row.against_mounted),
        ):
            if applies:
                yield Term(name + when, bonus * tier)
        if tier == row.tiers and is_mounted(tables, stack):
            yield Term(f"{name} mounted", row.mounted_at_top_tier)


def stack_strength(tables: Tables, stack: Stack, here: Situation) -> Term:
    parts = [part for part in _parts(tables, stack, here) if part.amount]
    share = _wound_share(tables, stack)
    each = " + ".join(f"{exact(part.amount)} {part.label}" for part in parts) or "0"
    label = f"{stack} x ({each})" + f" x {exact(share)}" * (share != 1)
    return Term(label, total(parts) * share * stack.count)


def _wound_share(tables: Tables, stack: Stack) -> Fraction:
    if tables.options.wounded_strength == "proportional":
        return Fraction(hp_left(tables, stack), full_hp(tables, stack))
    return tables.exchange.wounded_share if stack.wounds else Fraction(1)


def army_strength(tables: Tables, stacks: Sequence[Stack], here: Situation) -> tuple[Term, ...]:
    terms = [stack_strength(tables, stack, here) for stack in stacks]
    if tier := here.general.strategy(here.stance):
        bonus = total(terms) * tier * tables.exchange.strategy_share
        terms.append(Term(f"{here.stance} strategy {tier}", bonus))
    return tuple(terms)


def hit_points(tables: Tables, stacks: Sequence[Stack]) -> tuple[Term, ...]:
    return tuple(
        Term(str(stack), Fraction(stack.count * hp_left(tables, stack))) for stack in stacks
    )
