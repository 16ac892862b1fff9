"""Levies, border districts and the war roll."""

import pytest

from tests.ledger.rulesets.kingdoms.worlds import company, failed, holds, person, told, world

LEVY = "levy 3 units as Spears at Camelot"


def test_war_levy_at_a_military_district():
    table = world()
    table.turn(avalon="build military district at Vale 2\nlevy 2 units as Bows at Vale 2")
    table.turn(avalon="levy 1 unit for Bows at Vale 2")
    assert (company(table, "Bows").units, table["avalon"]["power"]) == (3, 15)
    table.turn(avalon="dismiss Bows")
    assert company(table, "Bows") is None


def test_war_gate_binds_armies_alone_and_only_on_entry():
    table = world(districts=["border"])
    table.turn(avalon=LEVY)
    post = "march Spears to Mere 3\ntravel Ada to Mere 3"
    assert (failed(table.turn(avalon=post)), person(table).at) == (["war.gate"], "at-mere-3")
    table.decree("next 9 days")
    assert failed(table.turn(avalon="march Spears to Highgate\nmarch Spears to Mere 3")) == []
    assert company(table, "Spears").at == "at-mere-3"


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize(
    ("districts", "attack", "defence", "left", "falls"),
    [
        ([], 2, 3, (3, None), True),  # 5 against 4
        (["border"], 2, 3, (2, 1), False),  # 5 against 6
        (["border"], 3, 3, (3, 1), False),  # 6 against 6
    ],
)
def test_war_roll(fog, districts, attack, defence, left, falls):
    table = world(districts=districts, fog=fog)
    table.turn(avalon=LEVY)
    post = "declare war on Brim\nmarch Spears to Highgate\nmarch Spears to Mere 2"
    dice = {"against/avalon": attack, "against/brim": defence}
    judged = table.turn(avalon=post, brim="levy 1 unit as Guard at Highgate", dice=dice)
    guard = company(table, "Guard", "brim")
    assert (company(table, "Spears").units, guard and guard.units) == left
    assert (failed(judged), "Mere 1" in holds(table, "avalon")) == (["war.halt"], falls)


def test_war_gate_of_ones_own_serves_beside_anothers():
    table = world(districts=["border"])
    post = f"settle Quay at Mere 2\nbuild border district at Quay\n{LEVY}\nmarch Spears to Mere 3"
    assert failed(table.turn(avalon=f"{post}\nmarch Spears to Quay")) == ["war.gate"]
    assert company(table, "Spears").at == "at-mere-2"


def test_war_gate_binds_a_ship_that_sailed_before_it_was_built():
    table = world(invented=["boats"], at="Strand 1")
    table.turn(avalon=LEVY)
    table.decree("put Spears at Strand 1")
    table.turn(avalon="sail Spears to Mere 3", defaults=True)
    table.decree("skip years")
    table.turn(brim="build border district at Highgate", defaults=True)
    assert company(table, "Spears").at == "at-mere-1"


def test_nobody_fights_in_peace():
    table = world()
    table.turn(avalon=LEVY)
    assert told(table.turn(avalon="march Spears to Highgate"), "war.roll") == []
    assert company(table, "Spears").at == "at-mere-1"
