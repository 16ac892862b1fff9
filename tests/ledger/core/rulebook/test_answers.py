"""The GM's answers to questions."""

import pytest

from ledger.core.base.audience import EVERYONE
from ledger.core.base.errors import Refused
from ledger.core.events.record import Question
from ledger.core.rulebook.questions import chosen, read_answer

SQUARES = ("D1", "E1", "Oak Ford")


def answer(kind, choices, typed):
    return read_answer(Question("q", "avalon", "?", kind, choices, "", "", "", EVERYONE), typed)


@pytest.mark.parametrize(
    ("kind", "choices", "typed", "read"),
    [
        ("choice", ("yes", "no"), " Y ", "yes"),
        ("choice", ("n", "s"), "N", "n"),
        ("number", ("no",), "04.50", "4.5"),
        ("number", ("no",), "No.", "no"),
        ("text", ("no",), " No ferry comes. ", "No ferry comes."),
        ("some", SQUARES, "e1 and d1", "D1, E1"),
        ("some", SQUARES, "oak ford, d1", "D1, Oak Ford"),
        ("some", SQUARES, "ALL", "D1, E1, Oak Ford"),
        ("some", SQUARES, "no", "none"),
        ("some", (), "all", "none"),
    ],
)
def test_an_answer_has_one_spelling(kind, choices, typed, read):
    assert answer(kind, choices, typed) == read


@pytest.mark.parametrize(
    ("kind", "typed"),
    [("choice", "F1"), ("number", "-1"), ("number", "4,5"), ("text", " "), ("some", "D1 F1")],
)
def test_a_wrong_answer_is_told_what_is_taken(kind, typed):
    with pytest.raises(Refused, match=r"q takes .*D1"):
        answer(kind, SQUARES, typed)


def test_the_chosen_are_listed():
    assert [chosen("none"), chosen("D1, Oak Ford")] == [[], ["D1", "Oak Ford"]]
