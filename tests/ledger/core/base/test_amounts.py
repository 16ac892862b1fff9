from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.core.base.amounts import (
    exact,
    parse_amount,
    stored_amount,
    term,
    thousandths,
    total,
    working,
)
from ledger.core.base.errors import Refused


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("4", 4),
        (" +4 ", 4),
        ("4.5", Fraction(9, 2)),
        (".5", Fraction(1, 2)),
        ("2/3", Fraction(2, 3)),
        ("\N{MINUS SIGN}4", -4),
        ("\N{EN DASH}4", -4),
        ("\N{FULLWIDTH DIGIT FOUR}\N{ZERO WIDTH SPACE}", 4),
        ("9" * 15, 10**15 - 1),
    ],
)
def test_a_number_is_read_as_typed(typed, value):
    assert parse_amount(typed) == value


@pytest.mark.parametrize("typed", ["", "x", "1e3", "nan", "1/0", "1 000", "2²", "1½", "9" * 16])
def test_what_is_not_a_plain_number_is_refused(typed):
    with pytest.raises(Refused, match="is not a number"):
        parse_amount(typed)


@pytest.mark.parametrize("typed", ["1,000", "4,5"])
def test_a_comma_is_named_and_not_guessed_at(typed):
    with pytest.raises(Refused, match="no comma"):
        parse_amount(typed)


@pytest.mark.parametrize(
    ("value", "written"),
    [("8/2", 4), ("9/2", "4.5"), ("-1/8", "-0.125"), ("2/3", "2/3"), ("201/20", "10.05")],
)
def test_the_json_form_is_whole_or_decimal_or_a_fraction(value, written):
    assert exact(Fraction(value)) == written


@given(st.fractions(-(10**9), 10**9, max_denominator=10**6))
def test_a_stored_amount_reads_back_exactly(amount):
    assert stored_amount(exact(amount)) == amount


@pytest.mark.parametrize("stored", [1.5, True, None, "1e3", "1/0"])
def test_only_exact_numbers_are_taken_from_the_ledger(stored):
    with pytest.raises(ValueError, match="exact"):
        stored_amount(stored)


def test_thousandths_round_toward_zero():
    assert thousandths(Fraction(2, 3)) == Fraction("0.666")
    assert thousandths(Fraction(-2, 3)) == Fraction("-0.666")


def test_a_sum_keeps_its_working():
    terms = [term("Economy", 3), term("Upkeep", Fraction(-9, 2)), term("Tax", 0)]
    assert total(terms) == Fraction(-3, 2)
    assert working(terms) == "Economy: +3; Upkeep: -4.5; Tax: 0"
