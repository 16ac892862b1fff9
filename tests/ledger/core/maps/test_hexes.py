import pytest

from ledger.core.maps.grid import Grid
from ledger.core.maps.hexes import distance, neighbours, within
from ledger.core.maps.paths import routes

GRID = Grid(9, 9)


@pytest.mark.parametrize(
    ("name", "around"),
    [("C3", "B2 B3 C2 C4 D2 D3"), ("B2", "A2 A3 B1 B3 C2 C3"), ("A1", "A2 B1"), ("I9", "H8 H9 I8")],
)
def test_even_columns_sit_lower(name, around):
    assert neighbours(GRID, name) == around.split()


@pytest.mark.parametrize("start", ["A1", "D5", "I2"])
def test_distance_is_the_fewest_steps(start):
    walks = list(routes(start, lambda here: ((onward, 1) for onward in neighbours(GRID, here))))
    assert len(walks) == 81
    assert [distance(start, walk.places[-1]) for walk in walks] == [walk.cost for walk in walks]


def test_each_ring_has_six_more():
    assert [len(within(GRID, "E5", radius)) for radius in range(4)] == [1, 7, 19, 37]
