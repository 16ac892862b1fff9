"""Movement, sight and stealth. Each march runs down column C, from C1."""

import pytest

from ledger.core.events import outcomes
from ledger.core.events.envelope import visible
from ledger.rulesets.erf.holdings.cities import City
from tests.ledger.rulesets.erf.field import Field, character

ROAD = "move {} to C7 via C2, C3, C4, C5, C6"


def ground(name, places="C2 C3 C4 C5 C6 C7"):
    """A corridor of one terrain, with water on both sides."""
    sea = [f"{column}{row}" for column in "BD" for row in range(1, 8)]
    return f"{name} = {places.split()}" + f", water = {sea}" * (name != "water")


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
    assert judged.failures == [("red", "erf.move")] * (not end)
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


@pytest.mark.parametrize(("watcher", "seen"), [("Piker", ["C2"]), ("Ranger", ["C2", "C4"])])
def test_e32_scouting_sees_further(watcher, seen):
    field = Field(f"1 {watcher} C1", "1 Piker C2, 1 Piker C4, 1 Piker C5")
    assert [at for _, at in field.sees("red")] == seen


@pytest.mark.parametrize(("scouting", "found"), [(1, False), (2, True)])
def test_e32_stealth_hides_outright_from_lower_scouting(scouting, found):
    field = Field("", "1 Sneak C5", warlords=[character("Bram", scouting=scouting)])
    field.play(dice={"/seek": 6, "/hide": 1})
    assert field.sees("red") == [("Sneak", "C5")] * found


@pytest.mark.parametrize(
    ("design", "seek", "found"),
    [("Piker", 4, False), ("Piker", 5, True), ("Ogre", 2, False), ("Ogre", 3, True)],
)
def test_e15_size_and_cover_against_a_characters_roll(design, seek, found):
    # The level 2 warlord must beat 1 + 2 for the forest + 3 if small, or 1 if large.
    field = Field("", f"1 {design} C5", terrain='forest = ["C5"]', warlords=[character("Bram")])
    field.play(dice={"/seek": seek, "/hide": 1})
    assert field.sees("red") == [(design, "C5")] * found


def test_a_hidden_unit_leaves_no_trace_in_the_other_sides_events():
    def red_view(blue):
        field = Field("", blue, terrain='forest = ["C5"]', warlords=[character("Bram")])
        judged = field.turn(red="attack C5\nmove Bram to C3", dice={"/seek": 1, "/hide": 6})
        events = visible(judged.events, "red")
        return [event.fact for event in events if not isinstance(event.fact, outcomes.Annotated)]

    assert red_view("2 Piker C5") == red_view("")


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        ("Move the pikers at c4 to d4", "move Pikers at C4 to D4"),
        ("march two Pikers and Bram to redhold", "move 2 Pikers, Bram to A1"),
        ("move Bram\u2019s stack to D4", "move Bram's stack to D4"),
        ("move C4 to D4", "move all at C4 to D4"),
        ("move all my infantry in Redhold to D4", "move Infantry at A1 to D4"),
        ("move a piker, red king to D4", "move 1 Piker, Red King to D4"),
    ],
)
def test_the_ways_to_name_units(typed, spelt):
    field = Field("2 Piker C4", warlords=[character("Bram")])
    for text in (typed, spelt):
        assert [line.order.text for line in field.read("red", text).lines] == [spelt]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("move Pikres to D4", "did you mean Piker?"),
        ("move Piker 12345 to D4", "there is no unit of yours"),
        ("move Pikers to D44", "off the map"),
        ("shock Ogres for 3 juice", "there is no unit in sight 'Ogres'"),
        ("design Elf as infantry 2/2/2", "hits/attack/defense/move"),
    ],
)
def test_a_slip_is_named(typed, cause):
    [problem] = Field("2 Piker C4", "1 Ogre G4").read("red", typed).problems
    assert cause in problem.message
