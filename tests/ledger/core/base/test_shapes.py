from fractions import Fraction
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import field

from ledger.core.base.errors import Refused
from ledger.core.base.shapes import Natural, Shape, fit


class Fort(Shape, frozen=True):
    name: str
    wall_height: Natural = 0
    moat: bool = False
    price: Fraction | None = None
    stance: Literal["open", "shut"] = "open"
    squares: tuple[str, ...] = ()
    stock: dict[str, Natural] = field(default_factory=dict)


def faults(data):
    try:
        fit(data, Fort)
    except Refused as refusal:
        return {problem.path: problem.message for problem in refusal.problems}
    return {}


def test_keys_and_values_are_read_as_people_write_them():
    data = {"NAME": 1066, "Wall_Height": "4", "moat": "Yes", "price": "0.1", "stance": "SHUT"}
    assert fit(data, Fort) == Fort("1066", 4, True, Fraction(1, 10), "shut")


def test_text_may_stand_for_a_list():
    assert fit({"name": "a", "square": "B2"}, Fort).squares == ("B2",)
    assert fit({"name": "a", "squares": "B2, C2"}, Fort).squares == ("B2", "C2")


@pytest.mark.parametrize(
    ("data", "path", "says"),
    [
        ({"mote": True}, ("mote",), "did you mean moat?"),
        ({"Name": "b"}, ("Name",), "given twice"),
        ({"wall-height": -1}, ("wall-height",), "at least 0"),
        ({"wall-height": "1.5"}, ("wall-height",), "whole number"),
        ({"wall-height": True}, ("wall-height",), "not a number"),
        ({"moat": 3}, ("moat",), "yes or no"),
        ({"price": -1}, ("price",), "not negative"),
        ({"stance": "ajar"}, ("stance",), "open or shut"),
        ({"squares": ["B2", ["C2"]]}, ("squares", 1), "not a list"),
        ({"stock": 3}, ("stock",), "expected a table"),
        ({"stock": {"iron": 1, "Iron": 2}}, ("stock", "Iron"), "cannot be told from iron"),
    ],
)
def test_a_fault_has_its_keys_and_its_cause(data, path, says):
    [(found, message)] = faults({"name": "a"} | data).items()
    assert found == path
    assert says in message


def test_all_faults_come_in_one_pass():
    assert set(faults({"moat": 3, "stock": {"iron": "x"}})) == {(), ("moat",), ("stock", "iron")}


VALUES = st.recursive(
    st.booleans() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@given(st.dictionaries(st.sampled_from(Fort.__struct_encode_fields__), VALUES))
def test_any_values_fit_or_are_faulted_under_their_own_key(data):
    assert all(path[0] in data if path else "name" not in data for path in faults(data))
