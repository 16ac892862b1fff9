"""Settling, districts and war."""

import pytest

from ledger.core.events import record
from ledger.rulesets.kingdoms.holdings import Estate
from ledger.rulesets.kingdoms.war.theatre import THEATRE
from tests.ledger.rulesets.kingdoms.worlds import company, failed, holds, person, told, world

LEVY = "levy 3 units as Spears at Camelot"


@pytest.mark.parametrize(
    ("post", "paid"),
    [
        ("settle Ford at Vale 2", [3]),
        ("settle Quay at Mere 2", [5]),
        ("settle Crag at Peaks 1\nfound Scree in Peaks 2", [5, 3]),
        ("build border district at Vale 2\nsettle Ford at Vale 2", [2, 3]),
    ],
)
def test_land_settle(post, paid):
    judged = world().turn(avalon=post)
    assert [-amount for _, amount in judged.postings("avalon", "power")] == paid


@pytest.mark.parametrize(
    ("post", "rule"),
    [
        ("settle Ford at Highgate", "land.occupied"),
        ("settle Ford at Camelot", "land.occupied"),
        ("settle Highgate at Vale 2", "land.settle"),
        ("settle Ford at Strand 1", "land.foothold"),
        ("build border district at Peaks 1", "land.district"),
        ("levy 21 units as Spears at Camelot", "war.levy"),
        ("levy 1 unit as Spears at Vale 2", "war.levy"),
        ("levy 1 unit as Ada at Camelot", "war.levy"),
        ("make Camelot the capital", "land.capital"),
        ("culture roll", "land.culture"),
    ],
)
def test_an_order_that_fails_costs_nothing(post, rule):
    table = world()
    assert (failed(table.turn(avalon=post)), table["avalon"]["power"]) == ([rule], 20)


def test_land_precedence_changes_each_turn():
    table = world()
    table.turn(avalon="settle A at Peaks 1", brim="settle B at Peaks 1")
    table.turn(avalon="settle C at Peaks 2", brim="settle D at Peaks 2")
    assert (holds(table, "avalon")[1:], holds(table, "brim")[1:]) == (["Peaks 1"], ["Peaks 2"])


def test_the_gm_is_asked_for_a_price_that_the_set_up_lacks():
    table, post = world(more=""), "build military district at Vale 2"
    assert failed(table.turn(avalon=post, defaults=True)) == ["land.district"]
    table.turn(avalon=post, answers={"t2-avalon-price-military": "4"})
    assert table["avalon"]["power"] == 16


def test_land_culture_offers_only_those_in_a_shared_region():
    table = world()
    table.turn(brim="settle Near at Vale 3\nsettle Far at Peaks 1")
    assert table.turn(avalon="culture roll").questions["t2-avalon-culture"].choices == ("vale-3",)
    table.turn(avalon="culture roll", answers={"t2-avalon-culture": "Vale 3"})
    assert holds(table, "avalon") == ["Vale 1", "Vale 3"]


def test_downtime_colonize_is_free_but_never_where_land_was_held():
    table = world(stage="young-adult")
    table.decree("skip years")
    table.turn(avalon="colonize Peaks 2 as Crag with Ada")
    assert (holds(table, "avalon"), table["avalon"]["power"]) == (["Vale 1", "Peaks 2"], 20)
    table.turn(avalon="cede Crag to Brim")
    assert holds(table, "brim") == ["Mere 1", "Peaks 2"]
    table.decree("skip years")
    post = "colonize Peaks 3 as Scree with Ada\ncolonize Highgate as Quay with Wren"
    assert failed(table.turn(avalon=post)) == ["downtime.colonize", "land.occupied"]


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


def test_land_one_owner_is_our_rule_and_not_the_books():
    table = world()
    table.turn(brim="build border district at Mere 2")
    assert failed(table.turn(avalon="settle Quay at Mere 2")) == ["land.one-owner"]
    assert table.scope.rule("kingdoms.land.one-owner").house


def test_downtime_colony_price_is_the_gms_to_set():
    table = world(more="[tables.kingdoms]\nsettling.colony = 4")
    table.decree("skip years")
    table.turn(avalon="colonize Peaks 2 as Crag with Ada")
    assert table["avalon"]["power"] == 20 - 4


def test_nobody_fights_in_peace():
    table = world()
    table.turn(avalon=LEVY)
    assert told(table.turn(avalon="march Spears to Highgate"), "war.roll") == []
    assert company(table, "Spears").at == "at-mere-1"


def test_land_capital_is_named_again_once_lost():
    table = world()
    table.decree("grant Camelot to Brim")
    table.turn(avalon="settle Ford at Vale 2\nmake Vale 2 the capital")
    assert [(e.name, e.capital) for e in table["avalon"].all(Estate)] == [("Ford", True)]


def test_an_heir_takes_the_land_and_companies():
    table = world()
    table.turn(avalon="levy 1 unit as Guard at Camelot", brim="levy 2 units as Guard at Highgate")
    table.act(record.Ruled("GM", "a test", record.Retire("brim", "avalon")))
    assert (holds(table, "avalon"), company(table, "Guard of Brim").units) == (
        ["Vale 1", "Mere 1"],
        2,
    )


def test_a_battle_system_is_lent_the_books_days_and_gates():
    table = world(districts=["border"])
    scope, avalon = table.scope, table["avalon"]
    ways = dict(THEATRE.ways(scope, "at-vale-1"))
    assert (ways["at-vale-2"], ways["at-mere-2"], "at-strand-1" in ways) == (2, 3.5, False)
    open_ = [THEATRE.lets(scope, avalon, "at-vale-1", f"at-mere-{n}") for n in (1, 2)]
    assert (open_, THEATRE.days(scope)) == ([True, False], 7)
