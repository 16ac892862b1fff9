from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.core.base.errors import Refused
from ledger.core.base.expressions import Expression
from tests.support import case

SHARED = case("dice-expressions.json")
MORE = [
    {"expression": "2xd6", "rolled": [4], "total": 8},
    {"expression": "`2d6 x 10`", "rolled": [1, 2], "total": 30},
    {"expression": "1+2*d4", "rolled": [3], "total": 7},
    {"expression": "(1d4)d6", "rolled": [2, 5, 6], "total": 11},
    {"expression": "(1d4-4)/2", "rolled": [1], "total": -2},
    {"expression": "2d20kh", "rolled": [3, 17], "total": 17},
    {"expression": "\uff12d\uff16\u200b", "rolled": [3, 4], "total": 7},
]


def lowest(text):
    return Expression(text).roll(lambda sides: 1)


@pytest.mark.parametrize("given", [c for c in SHARED + MORE if "total" in c], ids=str)
def test_an_expression_uses_its_dice_in_order(given):
    faces = iter(given["rolled"])
    assert Expression(given["expression"]).roll(lambda sides: next(faces)) == given["total"]
    assert list(faces) == []


@pytest.mark.parametrize("text", [c["expression"] for c in SHARED if "refused" in c])
def test_the_shared_bad_expressions_are_refused(text):
    with pytest.raises(Refused, match="cannot roll"):
        lowest(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d20k1", "kh or kl"),
        ("1d20 please", "no part of a roll"),
        ("1d4.5", "whole"),
        ("1d0", "one face"),
        ("1d1!", "never stop"),
        ("", "a number is needed"),
        ("1 2d6", "out of place"),
        ("2d6²", "out of place"),
        ("2d6 # for luck", "out of place"),
        ("(1d6", "not closed"),
        ("1d6/0", "zero"),
        ("2d6kh3", "keep 3 of 2"),
        ("10001d6", "10,000 dice"),
        ("5000d6+5001d6", "10,000 dice"),
        ("(" * 51 + "1" + ")" * 51, "50 deep"),
        ("1+" * 200 + "1", "400 characters"),
        ("1d" + "9" * 16, "15 digits"),
        ("99999999*99999999", "15 digits"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        lowest(text)


def test_the_limits_themselves_are_allowed():
    assert lowest("10000d6") == 10_000
    assert lowest("(" * 50 + "d6" + ")" * 50) == 1


def test_a_die_that_keeps_exploding_meets_the_limit():
    with pytest.raises(Refused, match="10,000 dice"):
        Expression("1d6!").roll(lambda sides: sides)


def test_means_are_exact():
    best_three = sum(sum(faces) - min(faces) for faces in product(range(1, 7), repeat=4))
    assert Expression("4d6kh3").mean() == Fraction(best_three, 6**4)
    assert Expression("2d6*10+1").mean() == 71
    assert Expression("1d6/2").mean() == Fraction(0 + 1 + 1 + 2 + 2 + 3, 6)
    assert Expression("1d6!").mean() == Fraction(7, 2) / (1 - Fraction(1, 6))
    with pytest.raises(Refused, match="too many ways"):
        Expression("100d100/2").mean()


def outcome(text):
    try:
        return lowest(text), Expression(text).text
    except Refused:
        return None


@given(st.lists(st.sampled_from([*"d12 +-x/()%!²", "2d6", "kh"])).map("".join) | st.text())
def test_any_text_is_refused_or_rolls_as_its_recorded_spelling(text):
    rolled = outcome(text)
    assert rolled is None or outcome(rolled[1]) == rolled
