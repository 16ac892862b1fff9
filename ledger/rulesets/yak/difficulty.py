"""How hard each tactic is, and how an army stands for speed and supply."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil

from ledger.core.base.amounts import Term, term, total
from ledger.rulesets.yak.strength import Situation, Troop, Troops, cut_off, strength
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import SIEGE, General, Stack, all_mounted, profile

Terms = tuple[Term, ...]
WEEK = 7


def split(tables: Tables, targets: Troops, here: Situation) -> Terms:
    """`here` is the targets' own, facing the units that are sent against them."""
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
    costs = (term(str(s), s.count * (not profile(tables, s.unit).ambushes)) for s in stacks)
    return (term("base", tables.tactics.ambush_base), *costs)


def led(tables: Tables, terms: Terms, generals: Iterable[General]) -> Terms:
    """Bonuses do not nest, so units of several wings have the least of their generals'."""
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


def logistics(tables: Tables, general: General) -> Term:
    return term(f"Logistics {general.logistics}", general.logistics * tables.skills.logistics)


def speed(tables: Tables, stacks: Sequence[Stack], commander: General) -> Terms:
    """An army goes at the pace of its worst-led wing."""
    numbers, generals = tables.logistics, [stack.led_by(commander) for stack in stacks]
    return (
        logistics(tables, min(generals, key=lambda each: each.logistics, default=commander)),
        term("all cavalry", numbers.cavalry_speed * all_mounted(tables, stacks)),
        term("siege weapons", -numbers.siege_speed_penalty * any(s.unit == SIEGE for s in stacks)),
    )


def supply(tables: Tables, stacks: Sequence[Stack], general: General) -> Terms:
    penalty = tables.logistics.cavalry_supply_penalty * all_mounted(tables, stacks)
    return logistics(tables, general), term("all cavalry", -penalty)


def days_of_supply(tables: Tables, roll: int, ships: int = 0, laden: int = 0) -> Term:
    numbers, roll = tables.logistics, max(1, roll)
    if not ships:
        return term(f"{roll} x {WEEK} days", roll * WEEK)
    share, month = Fraction(laden, ships), tables.campaign.month
    divisor = numbers.half_laden_divisor if share >= numbers.half_laden else 1
    divisor = numbers.heavily_laden_divisor if share > numbers.heavily_laden else divisor
    label = f"{roll} x {month} days" + f" / {divisor} for a laden fleet" * (divisor > 1)
    return Term(label, Fraction(roll * month, divisor))


def with_bonus(die: int, bonus: int) -> str:
    return f"d{die}{bonus:+}" if bonus else f"d{die}"
