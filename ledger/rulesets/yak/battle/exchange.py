"""One exchange of blows: the dice that two strengths give, what the rolls mean, and who is hit."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor, lcm
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from ledger.core.base.rules import Rule
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units.picks import Picks
from ledger.rulesets.yak.units.profiles import SIEGE
from ledger.rulesets.yak.units.stacks import Stack, headcount, hit
from ledger.rulesets.yak.units.strength import Situation, Troop, Troops, strength


class Dice(NamedTuple):
    sides: tuple[int, int]
    scale: int


class Result(NamedTuple):
    winner: int | None  # 0 for the first side, 1 for the second
    damage: int
    rule: Rule


class Casualty(NamedTuple):
    victim: Stack
    left: Troops
    rule: Rule


DRAW = Result(None, 0, rules.DRAW)


@lru_cache(maxsize=4096)
def dice_for(tables: Tables, first: Fraction, second: Fraction) -> Dice:
    scale = _scale(tables, first, second)
    one, other = (max(1, floor(each * scale + Fraction(1, 2))) for each in (first, second))
    if one == other == 1:  # they would tie for ever, so a side that is not the weaker gets a d2
        one, other = 1 + (first >= second), 1 + (second >= first)
    return Dice((one, other), scale)


def _scale(tables: Tables, first: Fraction, second: Fraction) -> int:
    smallest = lcm(first.denominator, second.denominator)
    match tables.options.die_scaling:
        case "as-needed":
            return tables.exchange.scale if smallest > 1 or first == second == 1 else 1
        case "always":
            return tables.exchange.scale
        case "smallest":
            return smallest
        case unknown:
            assert_never(unknown)


def _victories(tables: Tables, dice: Dice, winner: int) -> list[tuple[int, Result]]:
    """A side's critical win and its plain one, each with the least lead that earns it."""
    numbers = tables.exchange
    match tables.options.draw_margin:
        case "stronger":
            margin = ceil(numbers.draw_share * max(dice.sides))
        case "second":
            margin = ceil(numbers.draw_share * dice.sides[1])
        case "half-strength":
            margin = ceil(Fraction(dice.scale, 2))
        case "ties":
            margin = 1
        case unknown:
            assert_never(unknown)
    # The widest gap is never a draw, or the battle could not end.
    plain = max(1, min(margin, max(dice.sides) - 1))
    critical = max(plain, ceil(numbers.critical_share * dice.sides[winner]))
    return [
        (critical, Result(winner, numbers.critical_damage, rules.CRITICAL)),
        (plain, Result(winner, numbers.damage, rules.EXCHANGE)),
    ]


def judge(tables: Tables, dice: Dice, rolls: Sequence[int]) -> Result:
    lead, winner = abs(rolls[0] - rolls[1]), int(rolls[1] > rolls[0])
    return next((won for least, won in _victories(tables, dice, winner) if lead >= least), DRAW)


@lru_cache(maxsize=4096)
def results(tables: Tables, dice: Dice) -> tuple[tuple[Result, int], ...]:
    """Each result, with how many pairs of rolls give it."""
    found = []
    for winner in (0, 1):
        better = 0
        for least, result in _victories(tables, dice, winner):
            pairs = pairs_ahead(dice.sides[winner], dice.sides[1 - winner], least)
            found.append((result, pairs - better))
            better = pairs
    draws = dice.sides[0] * dice.sides[1] - sum(pairs for _, pairs in found)
    return (*found, (DRAW, draws))


def pairs_ahead(die: int, other: int, lead: int) -> int:
    """The pairs of rolls in which the first die leads the other by so much or more."""

    def beaten(top: int) -> int:
        """The sum of min(n, other) for n up to `top`."""
        top = max(0, top)
        ramp = min(top, other)
        return ramp * (ramp + 1) // 2 + (top - ramp) * other

    return beaten(die - lead) - beaten(-lead)


@lru_cache(maxsize=4096)
def casualty(tables: Tables, troops: Troops, offered: Picks, here: Situation) -> Casualty:
    """The unit that takes a point of damage, and those that are left.

    It is of the first kind that the side has named and still has; within that, the least loss.
    Siege weapons add little or nothing, and would always go first: unless named, they go last.
    """
    named = next((pick for pick in offered if any(pick.names(t.stack) for t in troops)), None)
    ordinary = [troop for troop in troops if troop.stack.unit != SIEGE] or troops
    candidates = [troop for troop in troops if named.names(troop.stack)] if named else ordinary
    rule = rules.CASUALTY if named else rules.LEAST_LOSS

    def worth(outcome: Casualty) -> tuple[Fraction, int]:
        # Of two equal losses, the one that leaves more units on their feet.
        standing = headcount(troop.stack for troop in outcome.left)
        return strength(tables, outcome.left, here).value, standing

    return max((Casualty(t.stack, _struck(tables, troops, t), rule) for t in candidates), key=worth)


def _struck(tables: Tables, troops: Troops, victim: Troop) -> Troops:
    at = troops.index(victim)
    after = (replace(victim, stack=stack) for stack in hit(tables, [victim.stack], victim.stack))
    return (*troops[:at], *after, *troops[at + 1 :])
