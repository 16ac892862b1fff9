import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.core.base.errors import Refused
from ledger.core.maps.grid import Grid, Square, distance, in_order


@pytest.mark.parametrize(
    ("name", "square"),
    [
        ("A1", (1, 1)),
        (" d02 ", (4, 2)),
        ("Z9", (26, 9)),
        ("AA10", (27, 10)),
        ("SF500", (19 * 26 + 6, 500)),
        ("\N{FULLWIDTH LATIN CAPITAL LETTER D}\N{FULLWIDTH DIGIT TWO}", (4, 2)),
    ],
)
def test_a_square_is_a_column_and_a_row(name, square):
    assert Square.read(name) == square


@given(st.integers(1, 500), st.integers(1, 500))
def test_a_square_reads_back_from_its_name(column, row):
    assert Square.read(str(Square(column, row))) == (column, row)


@pytest.mark.parametrize("name", ["", "D", "2D", "D0", "D-2", "D2²"])
def test_what_is_no_square_is_refused(name):
    with pytest.raises(Refused, match="is not a square"):
        Square.read(name)


@pytest.mark.parametrize("size", ["8x6", " 8 X 6 ", "8\N{MULTIPLICATION SIGN}6", "8*6"])
def test_a_size_is_columns_by_rows(size):
    assert Grid.read(size) == (8, 6)


def test_a_map_has_at_most_500_squares_a_side():
    assert Grid.read("500x500") == (500, 500)
    for size in ("501x1", "1x501", "0x5"):
        with pytest.raises(Refused, match="1 to 500"):
            Grid.read(size)


def test_a_square_off_the_map_is_told_the_edges():
    assert Grid(8, 6).square("h6") == "H6"
    with pytest.raises(Refused, match="I6 is off the map, which runs from A1 to H6"):
        Grid(8, 6).square("i6")


def test_neighbours_stop_at_the_edge():
    assert set(Grid(8, 6).neighbours("A1", corners=True)) == {"B1", "A2", "B2"}
    assert set(Grid(8, 6).neighbours("B2", corners=False)) == {"B1", "A2", "C2", "B3"}


def test_neighbours_come_row_by_row():
    assert Grid(3, 2).neighbours("B1", corners=True) == ("A1", "C1", "A2", "B2", "C2")


def test_squares_with_their_neighbours_include_themselves():
    beside = {"A1", "B1", "C1", "A2", "B2"}
    assert Grid(8, 6).with_neighbours(["A1", "B1"], corners=False) == beside
    assert Grid(8, 6).with_neighbours(["A1", "B1"], corners=True) == {*beside, "C2"}


def test_a_diagonal_is_one_step_only_where_corners_count():
    assert distance("B5", "E1", corners=True) == 4
    assert distance("B5", "E1", corners=False) == 7


def test_squares_are_ordered_by_column_and_row_and_not_by_spelling():
    assert in_order(["AA1", "A10", "Z1", "A2", "Z1"]) == ("A2", "A10", "Z1", "AA1")
