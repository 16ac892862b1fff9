from fractions import Fraction

import pytest

from ledger.core.base.errors import Refused
from ledger.core.events import outcomes
from ledger.rulesets.freeform.language.formulas import read_formula
from tests.ledger.rulesets.freeform.games import game, told, working

SHEET = """
tracks.out.min = "none"
tracks.people.start = 450
tracks."War Chest".start = 7
tracks.nothing = {}
values.tax-rate = "5%"
values.taxes = "tax_rate * people"
"""


def posting(formula, dice=None):
    table = game(f"{SHEET}each-turn.sum = 'out += {formula}'")
    return table, table.turn(dice=dice)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("1 / 3 * 3", 1),
        ("0.1 + 0.2 = 0.3", 1),
        ("2 + 3 * 4", 14),
        ("(2 + 3) * 4", 20),
        ("10 - 3 - 2", 5),
        ("10 - (3 - 2)", 9),
        ("24 / 4 / 2", 3),
        ("2 ^ 3 ^ 2", 512),
        ("-2 ^ 2", -4),
        ("2 ** -2", "0.25"),
        ("2 / 3", "0.666"),
        ("-2 / 3", "-0.666"),
        ("100 * 1.05 ^ 100", "13150.125"),
        ("10% * people", 45),
        ("taxes", "22.5"),
        ("WAR_CHEST + me.people", 457),
        ("ceil(people / 100)", 5),
        ("floor(-1.5)", -2),
        ("round(2.5) * 10 + round(-2.5)", 27),
        ("abs(-4)", 4),
        ("mod(-1, 4)", 3),
        ("min(3, 1, 2) + max(3, 10)", 11),
        ("if(nothing, 1 / nothing, 8)", 8),
        ("nothing and 1 / nothing", 0),
        ("people or 1 / nothing", 1),
        ("1 or 1 and 0", 1),
        ("not 1 = 2", 1),
        ("(1 < 2) + (2 <= 2) + (1 <> 2) + (1 != 1) + (2 >= 3) + (3 > 2)", 4),
        ("turn + land + wars", 1),
        ("dice(0, 6) + dice(-1, 6)", 0),
        ("6 \u00d7 2 \u00f7 4 \u2212 1", 2),
        ("3\u00a0\u2013 1 \u2265 2", 1),
    ],
)
def test_arithmetic(formula, value):
    assert posting(formula)[0]["avalon"]["out"] == Fraction(value)


@pytest.mark.parametrize(
    ("formula", "expression", "value"),
    [
        ("2d6 + 1", "2d6", 9),
        ("d%", "1d100", 4),
        ("4D6kh3", "4d6kh3", 12),
        ("1d6!", "1d6!", 4),
        ("1d6!=4", "1d6", 0),
        ("dice(people / 100, war_chest)", "4d7", 16),
    ],
)
def test_dice_that_all_show_4(formula, expression, value):
    table, judged = posting(formula, dice={"avalon/each-turn/sum/out": 4})
    assert [roll.expression for roll in judged.facts(outcomes.Rolled, "avalon")] == [expression]
    assert table["avalon"]["out"] == value


def test_each_part_of_a_sum_is_a_term_with_its_inputs():
    _, judged = posting("war_chest + 2d6 - ceil(people / 100) + 1", dice={"/out": 3})
    assert working(judged, "avalon", "out") == [
        [("war_chest", 7), ("2d6", 6), ("ceil(people / 100) with people = 450", -5), ("fixed", 1)]
    ]


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("", "it ends where a number or a name is needed"),
        ("(1 + 2", "a bracket is not closed"),
        ("1 + 2)", "')' is out of place"),
        ("2 gold", "a sign is missing before 'gold'"),
        ("1 < x < 3", "join two comparisons"),
        ("max(1,000)", "1,000 could be one number or two"),
        ("ciel(2)", "there is no function 'ciel'"),
        ("min(1)", "write it as min(a, b, ...)"),
        ("if(1, 2)", "write it as if(condition, then, otherwise)"),
        ("1001d6", "at most 1,000 dice"),
        ("1" * 16, "at most 15 digits"),
        ("(" * 21 + "1" + ")" * 21, "nests at most 20 deep"),
        ("1+" * 200 + "1", "at most 400 characters"),
        ("__import__('os')", "there is no function"),
        ("gold.real.imag", "'.' is out of place"),
        ("gold[0]", "'[' is out of place"),
    ],
)
def test_a_formula_that_cannot_be_read(formula, cause):
    with pytest.raises(Refused) as refused:
        read_formula(formula)
    assert cause in str(refused.value)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("1 / nothing", "it divides by zero"),
        ("mod(1, nothing)", "it divides by zero"),
        ("nothing ^ -1", "it divides by zero"),
        ("people ^ 0.5", "a power must be a whole number"),
        ("people ^ 9 ^ 9", "more than 15 digits"),
        ("(1 / people) ^ 999", "too fine to keep exact"),
        ("dice(people * 3, 6)", "at most 1,000 dice"),
        ("dice(1, people ^ 3)", "at most 1,000,000 sides"),
    ],
)
def test_a_formula_with_no_value_stops_its_own_rule_and_no_other(formula, cause):
    rules = f"each-turn.one = 'out += 1; out += {formula}; out += 10'\neach-turn.two = 'out += 100'"
    table = game(SHEET + rules)
    for_avalon, _ = told(table.turn())
    assert cause in for_avalon
    assert table["avalon"]["out"] == 101
