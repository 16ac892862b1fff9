"""Wars that are fought with yak."""

import pytest

from ledger.core.events import outcomes
from ledger.rulesets.yak.holdings import Army
from ledger.testing import check_rules
from tests.ledger.rulesets.kingdoms.worlds import dice_of, failed, holds, told, world


def with_a_host(at="Camelot", **keys):
    table = world(rules=["kingdoms", "yak"], **keys)
    table.decree(f"muster 30 infantry for Avalon at {at} as Host")
    return table


def host_at(table):
    return table["avalon"].all(Army)[0].at


def test_the_mix_keeps_the_contract():
    check_rules("kingdoms", "yak", turns=3)


def test_yak_keeps_the_armies():
    assert failed(with_a_host().turn(avalon="levy 1 unit as Bows at Camelot")) == ["war.levy"]


def test_an_army_rolls_its_days_and_enters_by_the_border():
    table, dice = with_a_host(districts=["border"]), {"to/mere-1": 6, "to/mere-3": 3}
    judged = table.turn(avalon="march Host to Mere 3", dice=dice)
    assert (dice_of(judged, "to/mere-1"), dice_of(judged, "to/mere-3")) == ([6], [3])
    assert host_at(table) == "at-mere-1"
    table.turn()
    assert host_at(table) == "at-mere-3"


@pytest.mark.parametrize("fog", [False, True])
def test_a_battle_takes_the_place_of_the_war_roll(fog):
    table = with_a_host(fog=fog)
    judged = table.turn(avalon="declare war on Brim\nmarch Host to Highgate", defaults=True)
    assert [ended.winner for ended in judged.facts(outcomes.BattleEnded)] == ["avalon"]
    assert (holds(table, "avalon"), told(judged, "war.roll")) == (["Vale 1", "Mere 1"], [])


def test_an_army_follows_a_sea_lane_once_a_voyage_has_found_it():
    table = with_a_host("Mere 2", invented=["boats"])
    table.decree("put Ada at Mere 2")
    table.decree("skip months")
    dice = {"months": 1, "size": 1, "exit": 10}
    table.turn(avalon="sail Ada to Strand 1", dice=dice, defaults=True)
    table.decree("next 59 days")
    table.turn(avalon="march Host to Strand 2", dice={"to/strand-2": 2})
    assert host_at(table) == "at-mere-2"
    table.turn()
    assert host_at(table) == "at-strand-2"


@pytest.mark.parametrize(
    ("time", "lifesteps"),
    [("next 12 months", 0), ("skip years", 1), ("skip ages for 2 lifesteps", 2)],
)
def test_war_payday_comes_once_a_lifestep(time, lifesteps):
    table = world(rules=["kingdoms", "yak"], income=5)
    table.decree("muster 2 infantry for Avalon at Camelot as Host")
    table.decree(time)
    table.turn()
    bill = 2 * 1 * 2  # two units, at 1d each and 2 Power to the d
    assert table["avalon"]["power"] == 20 + lifesteps * (5 - bill)


def test_recruits_train_through_a_skip():
    table = world(rules=["kingdoms", "yak"])
    table.decree("skip months")  # 120 days, and training takes 90
    table.turn(avalon="recruit 2 infantry")
    assert [army.at for army in table["avalon"].all(Army)] == ["at-vale-1"]
