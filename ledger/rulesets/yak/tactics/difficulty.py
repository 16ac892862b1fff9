"""How hard each tactic is."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil

from ledger.core.base.amounts import term, total
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units.generals import General
from ledger.rulesets.yak.units.profiles import profile
from ledger.rulesets.yak.units.stacks import Stack
from ledger.rulesets.yak.units.strength import Situation, Terms, Troop, Troops, cut_off, strength


def split(tables: Tables, targets: Troops, here: Situation) -> Terms:
    """The difficulty of a split. `here` is the targets' own, facing the units that are sent."""
    bare = tuple(Troop(each.stack, each.stance, each.general) for each in cut_off(targets))
    resistance = sum(t.stack.count * profile(tables, t.stack.unit).split_resistance for t in bare)
    return (*strength(tables, bare, here).terms, term("split resistance", resistance))


def flank(tables: Tables, stacks: Iterable[Stack]) -> Terms:
    costs = (term(str(s), s.count * (1 - profile(tables, s.unit).flank_discount)) for s in stacks)
    return (term("base", tables.tactics.flank_base), *costs)


def conceal(tables: Tables, stacks: Iterable[Stack], early: bool = False) -> Terms:
    each = tables.tactics.early_conceal_cost if early else tables.tactics.conceal_cost
    return tuple(
        term(str(stack), stack.count * max(0, each - profile(tables, stack.unit).stealthy))
        for stack in stacks
    )


def ambush(tables: Tables, stacks: Iterable[Stack]) -> Terms:
    costs = (term(str(s), 0 if profile(tables, s.unit).ambushes else s.count) for s in stacks)
    return (term("base", tables.tactics.ambush_base), *costs)


def led(tables: Tables, terms: Terms, generals: Iterable[General]) -> Terms:
    """The difficulty less the Tactics bonus. Units of several wings have their worst general's."""
    tier = min(general.tactics for general in generals)
    return (*terms, term(f"Tactics {tier}", -tier * tables.skills.tactics)) if tier else terms


def roll_needed(tables: Tables, terms: Terms) -> int:
    """The least face that succeeds. 1 needs no roll, and one above the die is out of reach."""
    numbers, difficulty = tables.tactics, total(terms)
    if difficulty <= -numbers.automatic_under:
        return 1
    return min(max(ceil(difficulty), numbers.least_roll), numbers.die + 1)


def chance(tables: Tables, terms: Terms) -> Fraction:
    return Fraction(tables.tactics.die + 1 - roll_needed(tables, terms), tables.tactics.die)


def with_bonus(die: int, bonus: int) -> str:
    return f"d{die}{bonus:+}" if bonus else f"d{die}"
