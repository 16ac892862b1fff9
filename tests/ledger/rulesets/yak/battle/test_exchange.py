"""The dice that two strengths give, and what the rolls mean."""

from fractions import Fraction
from itertools import product

import pytest

from ledger.core.base.errors import Refused
from ledger.rulesets.yak.battle.exchange import Dice, dice_for, judge
from tests.ledger.rulesets.yak.support import BOOK, tables_with

SCALINGS = ["as-needed", "always", "smallest"]
MARGINS = ["stronger", "second", "half-strength", "ties"]
DRAW, HIT, CRITICAL = "yak.exchange.draw", "yak.exchange", "yak.exchange.critical"


@pytest.mark.parametrize(
    ("scaling", "first", "second", "sides"),
    [
        ("as-needed", "6", "5", (6, 5)),
        ("as-needed", "4.5", "5", (45, 50)),
        ("as-needed", "4", "1.5", (40, 15)),
        ("as-needed", "1", "1", (10, 10)),
        ("as-needed", "2", "2", (2, 2)),
        ("as-needed", "1", "2", (1, 2)),
        ("as-needed", "1.125", "1.25", (11, 13)),
        ("as-needed", "0", "3", (1, 3)),
        ("as-needed", "0", "0", (2, 2)),
        ("as-needed", "0.01", "0.1", (1, 2)),
        ("always", "6", "5", (60, 50)),
        ("smallest", "6", "5", (6, 5)),
        ("smallest", "4.5", "5", (9, 10)),
        ("smallest", "4/3", "1.5", (8, 9)),
        ("smallest", "1", "1", (2, 2)),
    ],
)
def test_dice(scaling, first, second, sides):
    tables = tables_with({"options.die-scaling": scaling})
    assert dice_for(tables, Fraction(first), Fraction(second)).sides == sides


@pytest.mark.parametrize(
    ("sides", "rolls", "winner", "damage", "rule"),
    [
        ((6, 5), (4, 5), 1, 1, HIT),
        ((6, 5), (3, 3), None, 0, DRAW),
        ((45, 50), (32, 28), None, 0, DRAW),
        ((45, 50), (33, 28), 0, 1, HIT),
        ((45, 40), (1, 30), 1, 1, HIT),
        ((45, 40), (1, 31), 1, 2, CRITICAL),
        # The first side's own die is larger, so it needs 33.75.
        ((45, 40), (34, 1), 0, 1, HIT),
        ((45, 40), (35, 1), 0, 2, CRITICAL),
        ((3, 3), (3, 1), 0, 1, HIT),
        ((4, 3), (4, 1), 0, 2, CRITICAL),
    ],
)
def test_judging(sides, rolls, winner, damage, rule):
    result = judge(BOOK, Dice(sides, 1), rolls)
    assert (result.winner, result.damage, result.rule.id) == (winner, damage, rule)


@pytest.mark.parametrize(
    ("margin", "narrowest_win"), [("stronger", 9), ("second", 3), ("half-strength", 5), ("ties", 1)]
)
def test_the_draw_margin_at_d85_against_d30(margin, narrowest_win):
    tables = tables_with({"options.draw-margin": margin})
    dice = dice_for(tables, Fraction("8.5"), Fraction(3))
    winners = [judge(tables, dice, (1 + gap, 1)).winner for gap in range(12)]
    assert winners == [None] * narrowest_win + [0] * (12 - narrowest_win)


@pytest.mark.parametrize(("scaling", "margin"), list(product(SCALINGS, MARGINS)))
@pytest.mark.parametrize("numbers", [{}, {"exchange.scale": 1}, {"exchange.draw-share": "0.99"}])
def test_any_two_strengths_can_draw_blood(scaling, margin, numbers):
    tables = tables_with({"options.die-scaling": scaling, "options.draw-margin": margin} | numbers)
    strengths = map(Fraction, ["0", "0.001", "0.1", "0.15", "1/3", "0.5", "1", "1.1", "2", "500"])
    for first, second in product(strengths, repeat=2):
        dice = dice_for(tables, first, second)
        extremes = (dice.sides[0], 1), (1, dice.sides[1])
        assert any(judge(tables, dice, rolls).damage for rolls in extremes), (first, second)


@pytest.mark.parametrize(
    ("name", "value"), [("draw-share", 10), ("wounded-share", 50), ("nerve-die", 1), ("damage", 0)]
)
def test_numbers_that_make_no_sense_are_refused(name, value):
    with pytest.raises(Refused, match=name):
        tables_with({f"exchange.{name}": value})
