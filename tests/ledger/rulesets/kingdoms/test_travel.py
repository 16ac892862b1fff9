"""Journeys by land and by sea."""

import pytest

from ledger.rulesets.kingdoms.holdings import Continent, Lane, Voyage
from tests.ledger.rulesets.kingdoms.worlds import (
    dice_of,
    failed,
    person,
    region,
    today,
    told,
    world,
)

ALL = ["roads", "boats", "trains"]
TOWNS = "settle Ford at Vale 2\nsettle Crag at Peaks 1"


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


@pytest.mark.parametrize(
    ("at", "invented", "order", "rule"),
    [
        ("Peaks 1", ["boats"], "to Strand 1", "sea.coast"),
        ("Mere 2", ["boats"], "to Inland 1", "sea.coast"),
        ("Mere 2", [], "to Strand 1", "sea.leg"),
        ("Mere 2", ["boats"], "to Mere 3", "sea.region"),
        ("Mere 2", ["boats"], "in search of Far", "sea.landfall"),
    ],
)
def test_a_voyage_is_refused(at, invented, order, rule):
    assert failed(world(at=at, invented=invented).turn(avalon=f"sail Ada {order}")) == [rule]


def voyage(order="sail Ada in search of Ysmar", turn="skip years", **dice):
    table = world(at="Mere 2", invented=["boats"])
    table.decree(turn)
    dice = {key.replace("_", "/"): face for key, face in dice.items()}
    dice |= {end: face for end, face in {"visit": 2, "days": 3}.items() if end not in dice}
    return table, table.turn(avalon=order, dice=dice, defaults=True)


@pytest.mark.parametrize(("months", "days"), [(1, 36), (2, 60)])
def test_sea_crossing_visits_every_location_and_takes_the_longer_time(months, days):
    table, judged = voyage(months=months, size=6, sea_1_exit=7, sea_2_exit=8)
    assert (dice_of(judged, "size"), dice_of(judged, "visit")) == ([6, 6, 10], [10] * 12)
    assert (dice_of(judged, "exit"), person(table).since / 3) == ([10, 10], days)
    assert person(table).at == "at-ysmar-landing-1"
    assert region(table, "Ysmar Landing").water == "coast"
    assert table.game.world.get(Continent, "continent-ysmar").size == 16
    assert [lane.by_water for lane in table.game.world.all(Lane)] == [True]
    assert table["avalon"].all(Voyage) == []


@pytest.mark.parametrize(
    ("face", "sight"),
    [(1, "a sight"), (2, "flat"), (5, "flat"), (6, "island"), (7, "island"), (8, "hazard")],
)
def test_sea_visit(face, sight):
    table, judged = voyage("sail Ada to Strand 2", size=1, exit=10, visit=face)
    [text] = told(judged, "sea.visit")
    assert sight in text
    assert person(table).at == "at-strand-2"


def test_sea_visit_is_rolled_again_on_a_revisit_which_brings_the_shore_no_nearer():
    table, _ = voyage(turn="next 3 days", size=3)
    table.decree("next 9 days")
    dice = {"days": 3, "days/2": 3, "visit": 2, "exit": 10}
    judged = table.turn(avalon="revisit 3 with Ada\nrevisit 1 with Ada", dice=dice)
    assert failed(judged) == ["sea.region"]
    stops = [text.split("location ")[1][0] for text in told(judged, "sea.visit")]
    assert (stops, dice_of(judged, "exit"), today(table)) == (["2", "1", "3"], [10], 12)


def test_a_ship_past_the_last_sea_says_when_it_is_due():
    table, _ = voyage(turn="next 3 days", size=1, exit=10, months=2)
    assert str(table["avalon"].one(Voyage)).endswith("due on day 61 of Thaw, year 1")


def test_a_voyage_ends_with_its_last_hand():
    table, _ = voyage(turn="next 3 days", size=3)
    table.decree("bury Ada")
    assert table["avalon"].all(Voyage) == []
