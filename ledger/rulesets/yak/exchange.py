"""One exchange of blows: the dice that two strengths give, what the rolls mean, and who is hit."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, lcm
from typing import NamedTuple

from ledger.core.amounts import total
from ledger.core.rules import Rule
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.holdings import Stack, Victim
from ledger.rulesets.yak.strength import Situation, army_strength
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import hp_left, merged


class Dice(NamedTuple):
    sides: tuple[int, int]
    scale: int


class Result(NamedTuple):
    winner: int | None  # 0 for the first side, 1 for the second
    damage: int
    rule: Rule


def dice_for(tables: Tables, first: Fraction, second: Fraction) -> Dice:
    scale = _scale(tables, first, second)
    one, other = (max(1, floor(each * scale + Fraction(1, 2))) for each in (first, second))
    if one == other == 1:  # they would tie for ever, so a side that is not the weaker gets a d2
        one, other = 1 + (first >= second), 1 + (second >= first)
    return Dice((one, other), scale)


def _scale(tables: Tables, first: Fraction, second: Fraction) -> int:
    smallest = lcm(first.denominator, second.denominator)
    needed = smallest > 1 or first == second == 1
    return {
        "as-needed": tables.exchange.scale if needed else 1,
        "always": tables.exchange.scale,
        "smallest": smallest,
    }[tables.options.die_scaling]


def judge(tables: Tables, dice: Dice, rolls: Sequence[int]) -> Result:
    gap, numbers = abs(rolls[0] - rolls[1]), tables.exchange
    margin = {
        "stronger": numbers.draw_share * max(dice.sides),
        "second": numbers.draw_share * dice.sides[1],
        "half-strength": Fraction(dice.scale, 2),
        "ties": Fraction(0),
    }[tables.options.draw_margin]
    widest = Fraction(max(dice.sides) - 1)  # never a draw, or the battle could not end
    if gap == 0 or gap < min(margin, widest):
        return Result(None, 0, rules.DRAW)
    winner = int(rolls[1] > rolls[0])
    if gap >= numbers.critical_share * dice.sides[winner]:
        return Result(winner, numbers.critical_damage, rules.CRITICAL)
    return Result(winner, numbers.damage, rules.EXCHANGE)


def hit(tables: Tables, stacks: Sequence[Stack], victim: Stack) -> tuple[Stack, ...]:
    """The army after one unit of a stack has taken one point of damage."""
    after = [*stacks, Stack(victim.upgrades, -1, victim.wounds)]
    if hp_left(tables, victim) > 1:
        after.append(Stack(victim.upgrades, 1, victim.wounds + 1))
    return merged(after)


def choose_victim(
    tables: Tables, stacks: Sequence[Stack], offered: Sequence[Victim], here: Situation
) -> tuple[Stack, Rule]:
    """The first kind of unit that the side has named and still has; within that, the least loss."""
    first = next((victim for victim in offered if any(map(victim.fits, stacks))), None)
    candidates = filter(first.fits, stacks) if first else stacks

    def left_after(victim: Stack) -> tuple[Fraction, int]:
        # Of two equal losses, the one that leaves more units on their feet.
        after = hit(tables, stacks, victim)
        return total(army_strength(tables, after, here)), sum(stack.count for stack in after)

    return max(candidates, key=left_after), rules.CASUALTY if first else rules.LEAST_LOSS
