from fractions import Fraction

import pytest

from ledger.core.base.amounts import term
from ledger.core.kit.sums import negated, nonzero, rounded_down


def test_terms_of_nothing_are_dropped():
    assert nonzero([term("a", 0), term("b", -1)]) == (term("b", -1),)


def test_negated_terms_keep_their_labels():
    assert negated([term("a", 2), term("b", -1)]) == (term("a", -2), term("b", 1))


@pytest.mark.parametrize(("amount", "rounding"), [("9/4", "-1/4"), ("-9/4", "-3/4")])
def test_rounding_down_is_a_term_of_its_own(amount, rounding):
    part = term("a", Fraction(amount))
    assert rounded_down([part]) == (part, term("rounded down", Fraction(rounding)))


def test_a_whole_sum_is_not_rounded():
    parts = (term("a", Fraction(1, 2)), term("b", Fraction(3, 2)), term("c", 0))
    assert rounded_down(iter(parts)) == parts
