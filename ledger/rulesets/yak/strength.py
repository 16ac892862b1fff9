"""How strong units are, here and now. `battle` and `calc` both call this."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct

from ledger.core.amounts import ZERO, Term, exact, parse_amount, total, working
from ledger.core.errors import Refused
from ledger.core.names import look_up, match, slug, unknown
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import Stack, Stance, full_hp, is_mounted


class Situation(Struct, frozen=True):
    stance: Stance
    terrain: str | None
    fort: Fraction
    enemy: Sequence[Stack]
    strategy: int  # the leader's tiers in the skill for this stance


def read_terrain(tables: Tables, name: str | None) -> str | None:
    return None if name is None else look_up("terrain", name, tables.terrain)[0]


def fort_bonus(tables: Tables, fort: str) -> Fraction:
    """A fort is named, or given as its bonus. `yes` is plain walls."""
    if slug(fort) in ("no", "none", "false"):
        return ZERO
    if name := match("walls" if slug(fort) in ("yes", "true") else fort, tables.forts):
        return tables.forts[name]
    if not fort.strip()[:1].isdigit():
        raise Refused(unknown("fort", fort, tables.forts) + ", or give its bonus as a number")
    return parse_amount(fort)


def _parts(tables: Tables, stack: Stack, here: Situation) -> Iterator[Term]:
    defending = here.stance == "defensive"
    in_fort = defending and here.fort > 0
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
            (
                here.terrain == "hills" and defending and not in_fort,
                " on hills",
                row.defending_open_hills,
            ),
            (
                any(is_mounted(tables, foe) for foe in here.enemy),
                " against cavalry",
                row.against_mounted,
            ),
        ):
            if applies:
                yield Term(name + when, bonus * tier)
        if tier == row.tiers and is_mounted(tables, stack):
            yield Term(f"{name} mounted", row.mounted_at_top_tier)


def stack_strength(tables: Tables, stack: Stack, here: Situation) -> Term:
    parts = [part for part in _parts(tables, stack, here) if part.amount]
    share, hp = Fraction(1), full_hp(tables, stack)
    if stack.wounds:
        halved = tables.options.wounded_strength == "half"
        share = tables.exchange.wounded_share if halved else Fraction(hp - stack.wounds, hp)
    label = f"{stack} ({working(parts)})" + f" x {exact(share)}" * (share != 1)
    return Term(label, total(parts) * share * stack.count)


def army_strength(tables: Tables, stacks: Sequence[Stack], here: Situation) -> tuple[Term, ...]:
    terms = [stack_strength(tables, stack, here) for stack in stacks]
    if here.strategy:
        bonus = total(terms) * here.strategy * tables.exchange.strategy_share
        terms.append(Term(f"{here.stance} strategy {here.strategy}", bonus))
    return tuple(terms)


def hit_points(tables: Tables, stacks: Sequence[Stack]) -> tuple[Term, ...]:
    return tuple(
        Term(str(stack), Fraction(stack.count * (full_hp(tables, stack) - stack.wounds)))
        for stack in stacks
    )
