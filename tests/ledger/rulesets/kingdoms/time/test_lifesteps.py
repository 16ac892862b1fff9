"""What a lifestep brings."""

import pytest

from ledger.rulesets.kingdoms.holdings import Character
from tests.ledger.rulesets.kingdoms.worlds import (
    failed,
    mapped,
    person,
    places,
    today,
    world,
)

YEAR = 360


def test_ages_outlast_the_present_infants_and_a_line_goes_on():
    table = world(income=2)
    table.turn(avalon="child Tam of Ada", defaults=True)
    table.decree("skip ages")
    post = "child Pip of Tam in lifestep 4\nchild Kit of Tam\n" + "downtime Tam to study\n" * 5
    judged = table.turn(avalon=post, defaults=True)
    assert [(e.name, e.stage) for e in table["avalon"].all(Character)] == [("Pip", "child")]
    assert (today(table), table["avalon"]["power"]) == (7 + 75 * YEAR, 20 + 5 * 2)
    assert failed(judged) == ["character.birth", "character.in-play"]


def test_downtime_allowance_is_one_a_lifestep_and_none_for_infants():
    table = world()
    assert failed(table.turn(avalon="map Vale with Ada\nchild Tam of Ada", defaults=True)) == [
        "time.skip"
    ]
    table.decree("skip years")
    post = "map Vale with Ada\nmap Mere with Ada\nmap Vale with Tam"
    assert failed(table.turn(avalon=post, dice={"mapping": 6})) == ["downtime.allowance"] * 2


@pytest.mark.parametrize(("face", "lives"), [(6, False), (1, True)])
def test_time_old_age_spares_only_the_day_change(face, lives):
    table = world(stage="elder")
    mapped(table, face, dice={"ada/omen": 20})
    assert bool(person(table)) == lives


def test_land_power_is_asked_for_each_lifestep():
    table = world(income="ask")
    table.decree("skip years")
    table.turn(answers={"t1-avalon-power-1": "6", "t1-brim-power-1": "0"})
    assert table["avalon"]["power"] == 26


def test_those_born_in_ages_take_downtime_and_have_children():
    table = world()
    table.decree("skip ages")
    post = "child Tam of Ada\nmap Vale with Tam\nchild Pip of Tam in lifestep 3"
    assert failed(table.turn(avalon=post, dice={"mapping": 6}, defaults=True)) == []
    assert (len(places(table, "Vale")), person(table, "Pip").stage) == (5, "young-adult")
