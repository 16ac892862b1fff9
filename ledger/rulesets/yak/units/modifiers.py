"""What an army adds to a Logistics roll for speed or supply, and how long its stores last."""

from collections.abc import Sequence
from fractions import Fraction

from ledger.core.base.amounts import Term, term
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units.generals import General
from ledger.rulesets.yak.units.profiles import SIEGE
from ledger.rulesets.yak.units.stacks import Stack, all_mounted
from ledger.rulesets.yak.units.strength import Terms

WEEK = 7


def logistics_term(tables: Tables, general: General) -> Term:
    return term(f"Logistics {general.logistics}", general.logistics * tables.skills.logistics)


def speed_terms(tables: Tables, stacks: Sequence[Stack], commander: General) -> Terms:
    """The modifiers to a roll for speed. An army goes at the pace of its worst-led wing."""
    numbers, generals = tables.logistics, [stack.led_by(commander) for stack in stacks]
    hauls_weapons = any(stack.unit == SIEGE for stack in stacks)
    return (
        logistics_term(tables, min(generals, key=lambda each: each.logistics, default=commander)),
        term("all cavalry", numbers.cavalry_speed if all_mounted(tables, stacks) else 0),
        term("siege weapons", -numbers.siege_speed_penalty if hauls_weapons else 0),
    )


def supply_terms(tables: Tables, stacks: Sequence[Stack], general: General) -> Terms:
    penalty = tables.logistics.cavalry_supply_penalty if all_mounted(tables, stacks) else 0
    return logistics_term(tables, general), term("all cavalry", -penalty)


def days_of_supply(tables: Tables, roll: int, ships: int = 0, laden: int = 0) -> Term:
    numbers, roll = tables.logistics, max(1, roll)
    if not ships:
        return term(f"{roll} x {WEEK} days", roll * WEEK)
    share, month = Fraction(laden, ships), tables.campaign.month
    divisor = numbers.half_laden_divisor if share >= numbers.half_laden else 1
    divisor = numbers.heavily_laden_divisor if share > numbers.heavily_laden else divisor
    label = f"{roll} x {month} days"
    if divisor > 1:
        label += f" / {divisor} for a laden fleet"
    return Term(label, Fraction(roll * month, divisor))
