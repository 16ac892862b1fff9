"""Settlements, districts and their changing hands."""

import pytest

from ledger.rulesets.kingdoms.holdings import Estate
from tests.ledger.rulesets.kingdoms.worlds import failed, holds, world


@pytest.mark.parametrize(
    ("post", "paid"),
    [
        ("settle Ford at Vale 2", [3]),
        ("settle Quay at Mere 2", [5]),
        ("settle Crag at Peaks 1\nfound Scree in Peaks 2", [5, 3]),
        ("build border district at Vale 2\nsettle Ford at Vale 2", [2, 3]),
    ],
)
def test_land_settle(post, paid):
    judged = world().turn(avalon=post)
    assert [-amount for _, amount in judged.postings("avalon", "power")] == paid


@pytest.mark.parametrize(
    ("post", "rule"),
    [
        ("settle Ford at Highgate", "land.occupied"),
        ("settle Ford at Camelot", "land.occupied"),
        ("settle Highgate at Vale 2", "land.settle"),
        ("settle Ford at Strand 1", "land.foothold"),
        ("build border district at Peaks 1", "land.district"),
        ("levy 21 units as Spears at Camelot", "war.levy"),
        ("levy 1 unit as Spears at Vale 2", "war.levy"),
        ("levy 1 unit as Ada at Camelot", "war.levy"),
        ("make Camelot the capital", "land.capital"),
        ("culture roll", "land.culture"),
    ],
)
def test_an_order_that_fails_costs_nothing(post, rule):
    table = world()
    assert (failed(table.turn(avalon=post)), table["avalon"]["power"]) == ([rule], 20)


def test_land_precedence_rotates():
    table = world()
    table.turn(avalon="settle A at Peaks 1", brim="settle B at Peaks 1")
    table.turn(avalon="settle C at Peaks 2", brim="settle D at Peaks 2")
    assert (holds(table, "avalon")[1:], holds(table, "brim")[1:]) == (["Peaks 1"], ["Peaks 2"])


def test_the_gm_is_asked_for_a_price_that_the_set_up_lacks():
    table, post = world(more=""), "build military district at Vale 2"
    assert failed(table.turn(avalon=post, defaults=True)) == ["land.district"]
    table.turn(avalon=post, answers={"t2-avalon-price-military": "4"})
    assert table["avalon"]["power"] == 16


def test_land_culture_offers_only_those_in_a_shared_region():
    table = world()
    table.turn(brim="settle Near at Vale 3\nsettle Far at Peaks 1")
    assert table.turn(avalon="culture roll").questions["t2-avalon-culture"].choices == ("vale-3",)
    table.turn(avalon="culture roll", answers={"t2-avalon-culture": "Vale 3"})
    assert holds(table, "avalon") == ["Vale 1", "Vale 3"]


def test_land_one_owner_is_our_rule_and_not_the_books():
    table = world()
    table.turn(brim="build border district at Mere 2")
    assert failed(table.turn(avalon="settle Quay at Mere 2")) == ["land.one-owner"]
    assert table.scope.rule("kingdoms.land.one-owner").house


def test_land_capital_is_named_again_once_lost():
    table = world()
    table.decree("grant Camelot to Brim")
    table.turn(avalon="settle Ford at Vale 2\nmake Vale 2 the capital")
    assert [(e.name, e.capital) for e in table["avalon"].all(Estate)] == [("Ford", True)]
