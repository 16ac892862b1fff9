import tomllib
from fractions import Fraction
from types import SimpleNamespace

import pytest

from ledger.core.kit.bots import Bot, Budget, lattice_side, other_kingdoms, quoted, sometimes


@pytest.mark.parametrize(("face", "happens"), [(1, True), (2, False), (6, False)])
def test_one_in_six_is_a_one_on_a_die_of_six_sides(clerk, adam, face, happens):
    rng = SimpleNamespace(randint=lambda low, high: range(low, high + 1)[face - 1])
    assert Bot(clerk, adam, rng).one_in(6) is happens


@pytest.mark.parametrize(("draw", "happens"), [(0, True), (0.24, True), (0.25, False)])
def test_a_thing_happens_when_the_draw_is_below_its_chance(draw, happens):
    assert sometimes(SimpleNamespace(random=lambda: draw), 0.25) is happens


def test_a_budget_sets_aside_only_what_it_can_afford():
    budget = Budget(Fraction(5))
    assert [budget.spend(price) for price in (3, 3, 2, 1)] == [True, False, True, False]


def test_the_others_include_npcs(clerk, adam):
    assert [each.id for each in other_kingdoms(clerk, adam)] == ["bill", "crows"]


@pytest.mark.parametrize("name", ["Avalon", 'The "Free" Isles', "a.b\\c", "Ærø \N{CROWN}"])
def test_a_quoted_name_reads_back_from_toml(name):
    assert tomllib.loads(f"{quoted(name)} = {quoted(name)}") == {name: name}


def test_a_lattice_grows_only_when_it_is_full():
    assert [lattice_side(count) for count in (0, 1, 2, 4, 5, 9, 10)] == [1, 1, 2, 2, 3, 3, 4]
