"""Difficulties, prices and logistics, through `calc`."""

import pytest

from ledger.core.base.amounts import exact
from ledger.core.base.errors import Refused
from ledger.turns.calc import calculate


def calc(name, units, **keys):
    found = calculate("yak", name, {"units": units} | {key: str(v) for key, v in keys.items()})
    return tuple(each.value if isinstance(each.value, str) else exact(each.value) for each in found)


@pytest.mark.parametrize(
    ("name", "units", "keys", "difficulty", "chance"),
    [
        ("flank", "3 infantry", {}, 4, "1/2"),
        ("flank", "3 heavy", {}, 4, "1/2"),
        ("flank", "3 archers", {}, 4, "1/2"),
        ("flank", "5 infantry", {}, 6, "1/6"),
        ("flank", "6 infantry", {}, 7, 0),
        ("flank", "4 cavalry, 2 tacticians", {}, 1, "5/6"),
        ("flank", "tactician cavalry", {}, 0, "5/6"),
        ("flank", "2 tactician cavalry", {}, -1, 1),
        ("flank", "infantry", {"tactics": 2}, 0, "5/6"),
        ("flank", "infantry", {"tactics": 3}, -1, 1),
        ("conceal", "2 infantry", {}, 4, "1/2"),
        ("conceal", "scout, ambush, scout ambush", {}, 3, "2/3"),
        ("conceal", "2 infantry", {"early": "yes"}, 2, "5/6"),
        ("conceal", "9 scouts, 9 ambushers", {"early": "yes"}, 0, "5/6"),
        ("ambush", "5 ambushers, 2 scouts", {}, 3, "2/3"),
        ("split", "pikemen", {"stance": "offensive", "against": "infantry"}, 1, "5/6"),
        ("split", "pikemen", {"stance": "offensive", "against": "cavalry"}, 4, "1/2"),
        ("split", "cavalry", {"stance": "offensive"}, 3, "2/3"),
        ("split", "cavalry", {"stance": "offensive", "terrain": "plains"}, 4, "1/2"),
        ("split", "2 siege weapons", {"stance": "offensive"}, 4, "1/2"),
        ("split", "tactician", {"stance": "offensive"}, 2, "5/6"),
        ("split", "tactician cavalry", {"stance": "offensive"}, 4, "1/2"),
        ("split", "wounded cavalry", {"stance": "offensive", "terrain": "plains"}, "2.5", "2/3"),
    ],
)
def test_difficulty_and_chance(name, units, keys, difficulty, chance):
    assert calc(name, units, **keys) == (difficulty, chance)


@pytest.mark.parametrize(
    ("unit", "cost", "upkeep", "needs"),
    [
        ("infantry", 1, 1, "nothing"),
        ("heavy", 2, 2, "nothing"),
        ("heavy-2", 3, 3, "iron"),
        ("heavy-3", 4, 4, "iron, arms"),
        ("cavalry", 3, 3, "horses"),
        ("tactician", "1.5", "1.5", "nothing"),
        ("ambush", 2, 2, "nothing"),
        ("scout", "1.5", "1.5", "nothing"),
        ("archer", 2, "1.5", "nothing"),
        ("archer-2", 3, 2, "timber"),
        ("archer-3", 4, "2.5", "timber"),
        ("pikemen, berserker", 4, 3, "nothing"),
        ("2 siege weapons", 6, 2, "nothing"),
    ],
)
def test_prices(unit, cost, upkeep, needs):
    assert calc("price", unit)[:3] == (cost, upkeep, needs)


@pytest.mark.parametrize(
    ("unit", "traits"), [("heavy", "none"), ("archer cavalry", "mounted, ranged, fights at sea")]
)
def test_the_price_tells_what_a_unit_may_do(unit, traits):
    assert calc("price", unit)[3] == traits


@pytest.mark.parametrize(
    ("units", "keys", "speed", "days"),
    [
        ("infantry", {"roll": 4}, 4, 28),
        ("infantry", {"roll": 1}, 1, 7),
        ("infantry", {"roll": 1, "logistics": 2}, 3, 21),
        ("2 cavalry", {"roll": 4}, 5, 21),
        ("2 cavalry", {"roll": 1}, 2, 7),
        ("cavalry, infantry", {"roll": 4}, 4, 28),
        ("infantry, 2 siege weapons", {"roll": 4}, 3, 28),
        ("infantry, siege weapon", {"roll": 1}, 1, 7),
        ("infantry", {"roll": 1, "ships": 8, "laden": 3}, 1, 30),
        ("infantry", {"roll": 1, "ships": 8, "laden": 4}, 1, 15),
        ("infantry", {"roll": 1, "ships": 8, "laden": 6}, 1, 15),
        ("infantry", {"roll": 1, "ships": 8, "laden": 8}, 1, 10),
    ],
)
def test_speed_and_supply(units, keys, speed, days):
    assert calc("logistics", units, **keys) == (speed, days)


@pytest.mark.parametrize(
    ("name", "units", "keys", "says"),
    [
        ("flank", "siege weapon", {}, "siege weapons cannot"),
        ("logistics", "infantry", {"roll": 7}, "on a d6"),
        ("logistics", "infantry", {"roll": 1, "laden": 1}, "cannot have 1 laden"),
    ],
)
def test_what_the_rules_forbid_is_refused(name, units, keys, says):
    with pytest.raises(Refused, match=says):
        calc(name, units, **keys)


def test_a_chance_is_a_fraction_in_json(sh):
    answer = sh.json("calc yak flank 'units=3 infantry'")
    assert (answer["difficulty"], answer["chance"]) == (4, "1/2")
