"""Random events."""

import pytest

from ledger.rulesets.fko.holdings.land import Works
from ledger.rulesets.fko.holdings.realm import Riot
from ledger.rulesets.fko.land.atlas import Atlas
from tests.ledger.rulesets.fko.gent import Gent, heard, moved, reasons


def befall(gent, row, answers=None, post="pass", **dice):
    """Camelot, on its plains, has an event with this d100."""
    return gent.turn(answers, {"c3/chance": 1, "c3/table": row} | dice, avalon=post)


@pytest.mark.parametrize(("squares", "most"), [(19, 1), (20, 2), (39, 2), (40, 3), (80, 4)])  # W31
def test_event_chance(squares, most):
    gent = Gent()
    atlas = Atlas.of(gent.scope)
    free = [at for at, square in atlas.known() if not square.owner]
    gent.decree(f"grant {', '.join(free[: squares - 11])} to Avalon")
    for face in (most, most + 1):
        turn = gent.turn(dice={"c3/chance": face, "c3/table": 100})
        assert ("Nothing of note" in heard(turn, "avalon")) == (face == most)


@pytest.mark.parametrize(
    ("face", "gain"), [(3, -5), (4, 0), (8, 0), (9, 5), (13, 5), (14, 10), (19, 10), (20, 10)]
)
def test_event_festival(face, gain):
    gent = Gent(avalon="stock = { wealth = 10 }")
    rumor = {"t1-avalon-rumor-c3": "Brim arms."}
    turn = befall(gent, 6, rumor, "donate 5 to festivals", festival=face)
    assert moved(turn, "wealth", "event.festival") == gain
    assert gent["avalon"]["cultural-production"] == 2
    turn = gent.turn(avalon="redeem point for food")
    assert moved(turn, "food", "event.resource-point") == (face == 20)


def test_a_festival_does_not_pay_for_a_change_of_happiness():
    turn = befall(Gent(), 6, post="keep happiness at 60\ndonate 6 to festivals")
    assert moved(turn, "cultural-production", "event.festival") == 0
    assert reasons(turn) == ["A gift is a whole number from 0 to 5."]


def test_event_riot():
    gent = Gent()
    befall(gent, 16)
    turn = gent.turn(avalon="quell riot at C3")
    assert (gent["avalon"]["economy"], turn.failures) == (16, [("avalon", "fko.event.riot")])
    gent.decree("calm Avalon at C3")
    assert gent.figure("next-economy").value == 26


@pytest.mark.parametrize(("at", "riot"), [("B2", "B2"), ("G3", "C3"), ("H6", "C3")])
def test_a_foretold_riot_breaks_out_where_soldiers_can_reach_it(at, riot):
    gent = Gent(fog=False)
    assert heard(gent.decree(f"foretell riot for Avalon at {at}"), "avalon") == ""
    gent.turn()
    assert gent["avalon"].all(Riot) == [Riot(riot)]


@pytest.mark.parametrize(("levels", "dead"), [(0, 110), (3, 80), (20, 0)])
def test_event_plague(levels, dead):
    gent = Gent(avalon=f"research = {{ bridges = {levels} }}")
    gent.decree("foretell plague for Avalon at C3")
    assert moved(gent.turn(), "population", "event.plague") == -dead


@pytest.mark.parametrize(
    ("option", "row"), [("move-unique", "locusts"), ("shrink-locusts", "unique")]
)
def test_event_open(option, row):
    gent = Gent(more=f'[options]\nplains-event-overlap = "{option}"')
    assert list(befall(gent, 51).questions) == [f"t1-avalon-{row}-c3"]
    befall(gent, 51, {f"t1-avalon-{row}-c3": ["Ruin.", "curse Avalon for 1 turn with economy -6"]})
    assert [gent.turn() and gent["avalon"]["economy"] for _ in range(2)] == [20, 26]


def test_an_event_that_the_set_up_defines_is_not_asked_about():
    fires = """[events.fires]
        text = "The thatch goes up."
        changes = { iron = "-2d6", population = "-10%" }
        effects = { economy = "-3" }
        turns = "1d3"
        ruins = ["watch-post"]"""
    gent = Gent(avalon='stock = { iron = 20 }\nworks = { C3 = "watch post" }', more=fires)
    turn = befall(gent, 31, post="split economy 50/0/50", iron=4, turns=2)
    assert "Fires at Camelot. The thatch goes up." in heard(turn, "avalon")
    avalon = gent["avalon"]
    assert (avalon["iron"], avalon["population"], avalon.all(Works)) == (12, 927, [])
    assert [gent.turn() and gent["avalon"]["economy"] for _ in range(3)] == [23, 23, 26]
