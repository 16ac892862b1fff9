"""Movement. Each march runs down column C, from C1."""

import pytest

from ledger.rulesets.erf.holdings.cities import City
from tests.ledger.rulesets.erf.field import Field, character

ROAD = "move {} to C7 via C2, C3, C4, C5, C6"


def ground(name, places="C2 C3 C4 C5 C6 C7"):
    """A corridor of one terrain, with water on both sides."""
    sea = [f"{column}{row}" for column in "BD" for row in range(1, 8)]
    road = f"{name} = {places.split()}"
    return road if name == "water" else f"{road}, water = {sea}"


@pytest.mark.parametrize(
    ("design", "terrain", "end"),
    [
        *[("Brute", "plains", "C4"), ("Brute", "forest", "C2"), ("Brute", "mountains", "C2")],
        *[("Brute", "water", None), ("Piker", "mountains", None), ("Brute", "tunnel", "C4")],
        *[("Bat", "forest", "C4"), ("Bat", "water", "C4"), ("Bat", "mountains", "C2")],
        *[("Rider", "plains", "C5"), ("Rider", "road", "C5"), ("Rider", "light-forest", "C5")],
        *[("Rider", "hills", "C2"), ("Rider", "mountains", None), ("Rider", "water", None)],
        *[("Ram", "road", "C3"), ("Ram", "hills", None), ("Ranger", "swamp", "C4")],
        *[("Ogre", "tunnel", None), ("Titan", "tunnel", None), ("Mole", "tunnel", "C3")],
    ],
)
def test_e3_e6_to_e9_e32_movement(design, terrain, end):
    field = Field(f"1 {design} C1", terrain=ground(terrain))
    judged = field.turn(red=ROAD.format(design))
    assert judged.failures == ([] if end else [("red", "erf.move")])
    assert field.unit("red", design).at == (end or "C1")


@pytest.mark.parametrize(
    ("traits", "end"),
    [
        ({}, "C3"),
        ({"leadership": 2, "mobility": 2}, "C4"),
        ({"leadership": 4, "mobility": 4}, "C5"),
    ],
)
def test_e33_a_stack_goes_at_the_pace_of_its_slowest_and_mobility_helps(traits, end):
    field = Field("1 Piker C1", warlords=[character("Bram", "C1", level=4, **traits)])
    field.play(ROAD.format("Bram's stack"))
    assert (field.unit("red", "Bram").at, field.unit("red", "Piker").at) == (end, end)


def test_e32_maneuver():
    field = Field(warlords=[character("Bram", "C1", scouting=2, maneuver=2)])
    field.play(ROAD.format("Bram"))
    assert field.unit("red", "Bram").at == "C5"


def test_movement_is_spent_across_orders():
    field = Field("1 Piker C1")
    assert field.fails("move Piker to C2\nmove Piker to C3\nmove Piker to C4") == "move"
    assert field.unit("red", "Piker").at == "C3"


def test_a_march_goes_round_a_foe_in_sight_and_is_stopped_by_one_that_was_not():
    field = Field("1 Brute C1", "1 Piker C2")
    field.play("move Brute to C3")
    assert field.unit("red", "Brute").at == "C3"
    field = Field("1 Brute C1", "1 Sneak C3")
    field.play("move Brute to C4")
    assert (field.unit("red", "Brute").at, field.sees("red")) == ("C2", [("Sneak", "C3")])


def test_entering_an_empty_city_takes_it_without_its_queue():
    field = Field("1 Piker G7", blues={"levels": "walls = 2"})
    field.play(blue="pop Titan\nmove Ruler to I5")
    field.play("move Piker to Bluehold")
    assert field["red"].all(City)[1] == City("Bluehold", "I7", {"center": 1, "walls": 2})
    assert field["blue"].all(City) == []
