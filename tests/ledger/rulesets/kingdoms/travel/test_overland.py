"""Journeys over land, and what is met on them."""

import pytest

from tests.ledger.rulesets.kingdoms.worlds import (
    dice_of,
    failed,
    person,
    told,
    world,
)

ALL = ["roads", "boats", "trains"]
TOWNS = "settle Ford at Vale 2\nsettle Crag at Peaks 1"


def test_world_encounter_comes_from_the_gms_list_or_the_gm():
    post = "travel Ada to Vale 2\nsearch with Ada"
    table = world(more='[lists]\n"Wild Grass" = ["a hare", "a tinker"]')
    judged = table.turn(avalon=post, dice={"encounter-ada": 2})
    assert told(judged, "world.encounter") == ["At Vale 2, Ada comes on a tinker."]
    assert list(world().turn(avalon=post).questions) == ["t1-avalon-encounter-ada"]
    assert told(world().turn(avalon=post, defaults=True), "world.encounter") == []
    assert failed(world().turn(avalon="search with Ada")) == ["world.encounter"]


@pytest.mark.parametrize(
    ("rule", "invented", "mounted", "start", "end", "die", "face", "days"),
    [
        ("foot", [], False, "Vale 1", "Vale 2", [3], 3, 3),
        ("mount", [], True, "Vale 1", "Vale 3", [3], 3, 2),
        ("mount", [], True, "Vale 1", "Vale 3", [3], 2, 1),
        ("mount", [], True, "Vale 1", "Vale 3", [3], 1, 1),
        ("road", ["roads"], True, "Vale 1", "Vale 2", [], 3, 1),
        ("foot", ALL, False, "Vale 1", "Vale 3", [3], 2, 2),
        ("boat", ["boats"], False, "Mere 2", "Mere 3", [], 3, 1),
        ("foot", ["roads"], False, "Mere 2", "Mere 3", [3], 3, 3),
        ("regions", [], True, "Vale 1", "Mere 1", [6], 6, 6),
        ("train", ["trains"], True, "Vale 1", "Mere 1", [2], 2, 2),
        ("regions", ALL, False, "Vale 1", "Mere 2", [6], 4, 4),
        ("boat-between", ["boats"], False, "Peaks 1", "Mere 1", [2], 2, 2),
        ("regions", ["boats"], False, "Peaks 2", "Mere 1", [6], 5, 5),
        ("regions", ["boats"], False, "Vale 1", "Mere 1", [6], 5, 5),
    ],
)
def test_travel_days(rule, invented, mounted, start, end, die, face, days):
    table = world(mounted=mounted, at=start)
    for invention in invented:
        table.decree(f"invent {invention}")
    to = end.lower().replace(" ", "-")
    judged = table.turn(avalon=f"{TOWNS}\ntravel Ada to {end}", dice={f"to/{to}": face})
    assert (dice_of(judged), len(told(judged, f"travel.{rule}"))) == (die, 1)
    assert (person(table).at, person(table).since / 3) == (f"at-{to}", days)


def test_travel_party_rolls_once_and_rides_only_if_all_do():
    table = world(mounted=True)
    judged = table.turn(avalon="send ada and wren to vale 3", dice={"vale-3": 3})
    assert told(judged, "travel.foot") == ["It will take Ada and Wren 3 days on foot."]
    table.decree("mount Wren")
    assert told(table.turn(avalon="go to Camelot with Ada, Wren"), "travel.mount")


def test_a_rider_who_is_dismounted_takes_the_whole_time():
    table = world(mounted=True)
    table.decree("dismount Ada")
    judged = table.turn(avalon="travel Ada to Vale 3", dice={"vale-3": 3})
    assert told(judged, "travel.foot") == ["It will take Ada 3 days on foot."]


def test_travel_party_leaves_from_one_place():
    assert failed(world(at="Vale 2").turn(avalon="travel Ada, Wren to Vale 3")) == ["travel.party"]


def test_a_journey_outlasts_the_turn_and_a_later_order_waits_for_it():
    table = world()
    table.decree("next 4 days")
    post = "travel Ada to Mere 2\ntravel Ada to Mere 3"
    assert failed(table.turn(avalon=post, dice={"mere-2": 6})) == ["travel.party"]
    assert person(table).where == "on the way to Mere 2, due on day 7 of Thaw, year 1"
    table.turn(avalon="travel Ada to Mere 3", dice={"mere-3": 3})
    assert (person(table).at, person(table).since / 3) == ("at-mere-3", 6 + 3)


def test_travel_continents_over_the_mountains_takes_months():
    table = world(at="Peaks 1")
    assert failed(table.turn(avalon="travel Ada to Inland 1")) == ["travel.continents"]
    table.decree("range from Peaks to Inland")
    assert list(table.turn(avalon="travel Ada to Inland 1").questions) == ["t2-avalon-dangers-ada"]
    table.turn(avalon="travel Ada to Inland 1", dice={"inland-1": 4}, defaults=True)
    assert person(table).due / 3 == 7 + 4 * 30
