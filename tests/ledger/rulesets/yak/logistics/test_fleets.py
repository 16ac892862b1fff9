"""Ships, and the sea that only they cross."""

import pytest

from ledger.rulesets.yak.holdings import Army
from tests.ledger.rulesets.yak.road import WAR, strengths
from tests.ledger.rulesets.yak.support import armies, told
from tests.support import Table


def strait(ships, units="2 infantry", bill='at = "Upland", units = "infantry"'):
    """Adamant and the Strand face each other across the Sound, and Upland lies inland."""
    return Table(f"""
        name = "The Strait"
        rules = ["yak"]
        [places]
        Adamant = {{ owner = "Adam", settlement = "capital", roads = {{ Sound = 10 }} }}
        Sound = {{ terrain = "sea", roads = {{ Strand = 10 }} }}
        Strand = {{ roads = {{ Upland = 10 }} }}
        Upland = {{ owner = "Bill", settlement = "capital" }}
        [kingdoms.Adam]
        armies = [{{ name = "Armada", units = "{units}", ships = {ships} }}]
        [kingdoms.Bill]
        armies = [{{ name = "Guard", {bill} }}]
    """)


@pytest.mark.parametrize(
    ("ships", "goal", "says"),
    [
        (0, "Strand", "each unit needs a ship, and Armada has 0 ships for 2 units"),
        (1, "Strand", "Armada has 1 ship for 2 units"),
        (2, "Upland", "The ships of Armada cannot reach Upland"),
    ],
)
def test_units_need_ships_at_sea_and_ships_cannot_go_inland(ships, goal, says):
    turn = strait(ships).turn(adam=f"march Armada to {goal}")
    assert (turn.failures, says in told(turn, "adam")) == ([("adam", "yak.fleets")], True)


def test_a_fleet_lands_an_army_and_waits_on_the_shore():
    table = strait(2)
    table.turn(adam="march Armada to Strand")
    table.turn(adam="form Landing with all from Armada\nmarch Landing to Upland")
    assert armies(table, "adam") == {
        "Armada": ("strand", "no units"),
        "Landing": ("upland", "2 infantry units"),
    }


def test_nobody_leaves_the_ships_at_sea():
    table = strait(2)
    table.turn(adam="march Armada to Sound")
    assert table.turn(adam="form Swimmers with all from Armada").failures == [
        ("adam", "yak.fleets")
    ]


def test_only_archers_fight_at_sea():
    table = strait(5, "2 archers, 3 heavy", bill='at = "Sound", units = "archer, heavy", ships = 2')
    assert strengths(table.turn(adam=WAR + "march Armada to Sound"))[0] == {"adam": 2, "bill": 2}


def test_an_army_with_no_ships_does_not_fall_back_into_the_sea():
    table = strait(0, bill='at = "Strand", units = "30 heavy"')
    table.decree("race Adam Armada against 1 to Strand", rolled=(6,))
    turn = table.turn(adam=WAR + "plan Armada: flee", dice={"chase/adam": 6, "chase/bill": 1})
    assert "Armada has nowhere to fall back to." in told(turn, "adam")


@pytest.mark.parametrize(
    ("units", "roll", "ships", "left"),
    [
        ("", 3, 2, "no units"),
        ("2 infantry", 3, 2, "2 infantry units"),
        ("2 infantry", 1, 1, "1 infantry unit"),
    ],
)
def test_a_storm_sinks_the_empty_ships_first(units, roll, ships, left):
    table = strait(4, units)
    table.decree("hazard Adam Armada against 5", rolled=(roll,))
    assert (table["adam"].all(Army)[0].ships, armies(table, "adam")["Armada"][1]) == (ships, left)


def test_a_battle_fleet_starves_too():
    table = strait(10, "")
    table.decree("cut off Adam Armada", rolled=(2,))
    table.turn()  # 30 days past its 2 months are 4 weeks
    assert table["adam"].all(Army)[0].ships == 6
