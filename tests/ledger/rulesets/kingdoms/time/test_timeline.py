"""When an order is carried out."""

import pytest

from tests.ledger.rulesets.kingdoms.worlds import (
    failed,
    person,
    told,
    world,
)


def test_a_deed_waits_for_the_journey_written_before_it():
    table = world(omens="listening", at="Vale 2")
    post = "travel Ada to Camelot\nsave Ada wil\nchild Tam of Ada\ntravel Ada to Vale 3"
    judged = table.turn(avalon=post, dice={"wil": 1, "again": 20}, defaults=True)
    assert told(judged, "character.save") == ["Ada fails a WIL save: 20 against 12."]
    assert (person(table, "Tam").at, person(table).at) == ("at-vale-1", "at-vale-3")


def test_a_deed_is_done_on_the_way_if_the_turn_ends_first():
    table = world()
    table.decree("next 1 phase")
    judged = table.turn(avalon="travel Ada to Mere 2\nhave Ada speak near a bell")
    assert told(judged, "character.deed") == ["Ada speaks near a bell."]


@pytest.mark.parametrize(
    ("time", "order", "rule"),
    [
        ("next 7 days", "have Ada sacrifice her harp", "time.skip"),
        ("next 7 days", "child Tam of Ada in lifestep 1", "time.skip"),
        ("skip years", "have Ada sacrifice her harp", "omen.hunger"),
        ("skip years", "child Tam of Ada in lifestep 2", "character.birth"),
        ("skip none", "travel Ada to Vale 2\nsearch with Ada", "travel.party"),
    ],
)
def test_an_order_whose_moment_never_comes_says_why(time, order, rule):
    table = world()
    table.decree(time)
    assert failed(table.turn(avalon=order)) == [rule]
