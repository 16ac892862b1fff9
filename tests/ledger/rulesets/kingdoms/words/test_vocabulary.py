"""Orders of one post that build on each other."""

from tests.ledger.rulesets.kingdoms.worlds import (
    company,
    failed,
    holds,
    person,
    set_up,
    world,
)

FOUNDING = """
explore "Owl Country" with Ada
settle "Hoot" at Owl Country 2
levy 2 units as "First Spears" at Camelot
march First Spears to Hoot
"""


def test_an_order_names_what_an_earlier_one_makes():
    table = world()
    assert failed(table.turn(avalon=FOUNDING)) == []
    assert holds(table, "avalon") == ["Vale 1", "Owl Country 2"]
    assert company(table, "First Spears").where == "at Hoot (Owl Country 2)"


def test_an_order_cannot_name_what_a_later_one_makes():
    post = "march Spears to Vale 2\nlevy 1 unit as Spears at Camelot\nmarch Spaers to Vale 2"
    first, last = world().read("avalon", post).problems
    assert (first.line, last.line) == (1, 3)
    assert "did you mean Spears" in last.message


def test_an_order_fails_if_what_it_names_was_not_made():
    post = "levy 99 units as Spears at Camelot\nmarch Spears to Vale 2"
    post += "\nexplore Owl with Ada\ntravel Wren to Owl 3"
    judged = world().turn(avalon=post, dice={"owl/locations": 1})
    assert failed(judged) == ["war.levy", "character.in-play", "world.common-map"]


def test_a_planned_settlement_does_not_take_the_name_of_a_real_one():
    table = world()
    table.turn(avalon="settle Highgate at Vale 2\ntravel Ada to Highgate")
    assert person(table).at == "at-mere-1"


def test_an_added_order_names_what_the_post_makes(sh):
    sh.found(set_up())
    sh.post("avalon", "levy 1 unit as Spears at Camelot")
    sh("order avalon", "march Spears to Vale 2")
    assert "Spears" in sh.refused("submit avalon -", stdin="march Spears to Vale 2")
    sh("resolve")
    assert "Spears, 1 unit, at Vale 2" in sh("show avalon")


def test_a_region_is_not_taken_for_a_location():
    [problem] = world().read("avalon", "travel Ada to mere").problems
    assert problem.message == "Mere is a region: name one of its locations, such as Mere 1"
