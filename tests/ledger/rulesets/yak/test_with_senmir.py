"""yak's armies in senmir's realm."""

import pytest

from ledger.core.events import outcomes
from tests.ledger.rulesets.yak.support import armies, told
from tests.support import Table

SET_UP = """
name = "The Marches"
rules = ["senmir", "yak"]
[map]
size = "6x3"
[kingdoms.Adam]
attributes = {stability = 2, economy = 4, negotiation = 1, military = 7, intrigue = 1, religion = 1}
squares = ["A2", "B2"]
capital = { name = "Adamant", at = "A2" }
resources = ["horses"]
[kingdoms.Bill]
attributes = {stability = 4, economy = 4, negotiation = 2, military = 2, intrigue = 2, religion = 2}
squares = ["D2", "E2"]
capital = { name = "Billton", at = "D2" }
stock = { timber = 1 }
"""


def rich():
    table = Table(SET_UP)
    for kingdom in ("adam", "bill"):
        table.adjust(kingdom, wealth=200)
    return table


def test_troops_are_units_whichever_book_raises_or_disbands_them():
    table = rich()
    turn = table.turn(adam="raise 2 troops\nrecruit 1 cavalry")
    assert ("yak.base-unit-cost", -6) in turn.postings("adam", "wealth")
    assert table["adam"]["troops"] == 3
    table.turn()
    assert armies(table, "adam") == {"Adamant Guard": ("A2", "2 infantry units")}
    table.turn(adam="disband 1 troop")
    assert armies(table, "adam")["Adamant Guard"][1] == "1 infantry unit and 1 cavalry unit"
    table.turn(adam="disband 1 cavalry from Adamant Guard")
    assert table["adam"]["troops"] == 1


def test_military_caps_the_units_and_a_stock_of_goods_serves_as_a_resource():
    table = rich()
    turn = table.turn(bill="recruit 2 archer-2\nrecruit 1 infantry")
    assert (turn.failures, table["bill"]["troops"]) == ([("bill", "yak.troops")], 2)
    assert table["bill"]["timber"] == 1


def test_only_the_upgrades_have_a_yearly_upkeep_since_senmir_charges_for_each_troop():
    table = rich()
    table.decree("muster 2 cavalry, 1 infantry for Adam at A2 as Red Host")
    turns = [table.turn(defaults=True) for _ in range(12)]
    paid = [dict(turn.postings("adam", "wealth")).get("yak.four-seasons") for turn in turns]
    assert paid == [None] * 11 + [-8]
    assert "cavalry" not in " ".join(map(str, turns[-1].facts(outcomes.Posted)))


def test_a_secret_recruitment_shows_its_price_and_not_what_it_bought():
    turn = rich().turn(adam="secret recruit 2 ambushers")
    assert "ambush" in told(turn, "adam")
    assert "ambush" not in " ".join(str(e.fact) for e in turn.events if e.audience == ("public",))


def test_a_war_from_the_levy_to_the_annexation(sh):
    sh.found(SET_UP)
    sh("rule adjust Adam wealth --by 200 --why 'A war chest'")
    sh.post("adam", "recruit 4 heavy cavalry, 3 siege weapons for Red Host")
    sh.post("bill", "raise 1 troop")
    for _ in range(3):
        sh("resolve --defaults")
    sh.post(
        "adam",
        "declare war on Bill\nplan Red Host: flank with 2 heavy cavalry\nmarch Red Host to D2",
    )
    sh("resolve --defaults")
    report = sh("report")
    assert "Bill holds the walls" in report
    assert "Adam holds the field at Billton (D2)." in report
    assert "this result had a chance of" in report
    assert (
        sh.json("show bill")["tracks"] | {"troops": 0, "size": 1} == sh.json("show bill")["tracks"]
    )
    sh.post("adam", "annex Bill")
    sh("resolve", status=3)
    sh("rule answer t5-adam-annex-bill all --why 'Its capital has fallen'")
    sh("resolve --defaults")
    assert sh.json("show adam")["tracks"]["size"] == 4
    assert sh.json("verify")["complete"]
    assert sh.json("verify --as bill")["ok"]


@pytest.mark.parametrize(
    "order",
    [
        "recruit 2 archers, 1 siege weapon, 3 heavy-2 cavalry",
        'secret plan "Red Host": conceal 2 scouts in round 1',
        'secret plan "Red Host": lie in wait with all ambushers',
        'secret plan "Red Host": split 2 siege weapons with 1 berserker of wing Salt-and-Iron',
        'secret plan "Red Host": lose archers, pikemen',
    ],
)
def test_an_order_is_recorded_as_a_player_would_write_it(sh, order):
    sh.found(SET_UP)
    typed = order.removeprefix("secret ").replace('"', "")
    assert sh.json("check adam -", stdin=typed)["orders"] == [order]


@pytest.mark.parametrize("fog", [False, True])
def test_one_who_would_hide_units_is_warned_if_the_count_of_troops_is_public(fog):
    table = Table(f"fog = {str(fog).lower()}" + SET_UP)
    table.decree("muster 2 scouts for Adam at A2 as Red Host")
    turn = table.turn(adam="plan Red Host: lie in wait with 2 scouts")
    assert ("All can read your count of Troops" in told(turn, "adam")) != fog
    assert "count of Troops" not in told(turn, "bill")
