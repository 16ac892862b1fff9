"""Espionage: the six outcomes, and who learns of each."""

import pytest

from ledger.core.events.envelope import visible
from ledger.rulesets.fko.holdings.land import Works
from ledger.rulesets.fko.holdings.realm import Captive, Riot
from ledger.rulesets.fko.land.atlas import Atlas
from tests.ledger.rulesets.fko.gent import CAMPAIGN, Gent, heard, moved, reasons

STOCK = "stock = { wealth = 200, iron = 40 }"


def mission(post, margin=50, answers=None, brim="", **parts):
    """Brim's guard shows 50, and the spy's die is so much more."""
    gent = Gent(avalon=STOCK, brim=f"{STOCK}\n{parts.pop('has', '')}", **parts)
    turn = gent.turn(answers, {"/guard": 50, "/1": 50 + margin}, avalon=post, brim=brim or "pass")
    return gent, turn


@pytest.mark.parametrize("fog", [True, False])
@pytest.mark.parametrize(
    ("margin", "succeeds", "fate"),
    [
        (11, True, "unseen"),
        (10, True, "seen"),
        (5, True, "seen"),
        (4, True, "caught"),
        (1, True, "caught"),
        (0, False, "unseen"),
        (-5, False, "unseen"),
        (-6, False, "seen"),
        (-10, False, "seen"),
        (-11, False, "caught"),
    ],
)
def test_spy_mission(fog, margin, succeeds, fate):
    gent, turn = mission("spy on Brim", margin, fog=fog)
    assert ("Brim's papers" in heard(turn, "avalon")) == succeeds
    assert ("is caught" in heard(turn, "avalon")) == (fate == "caught")
    assert "noticed" not in heard(turn, "avalon")
    assert ("spy" in heard(turn, "brim")) == (fate != "unseen")
    assert ("spy of Avalon" in heard(turn, "brim")) == (fate == "caught")
    assert gent["brim"].all(Captive) == [Captive("Avalon")] * (fate == "caught")
    onlookers = ["public", *["brim"] * (fate == "unseen")]
    assert not any("spy" in repr(e) for who in onlookers for e in visible(turn.events, who))


@pytest.mark.parametrize(("stake", "succeeds"), [(30, False), (31, True)])
def test_spy_protection(stake, succeeds):
    _, turn = mission(f"spy on Brim with {stake} wealth", 0, brim="protect with 10")
    assert ("Brim's papers" in heard(turn, "avalon")) == succeeds
    assert moved(turn, "wealth", "spy.protection", "brim") == -10
    assert moved(turn, "wealth", "spy.mission") == -stake
    assert "Protection" not in heard(turn, "avalon")


def test_spy_spoils():
    post = "steal iron from Brim\nincite riot in Brim\nsabotage fortress of Brim at L3"
    gent, turn = mission(post, has='works = { L3 = "fortress" }')
    assert (gent["avalon"]["iron"], gent["brim"]["iron"]) == (50, 30)
    assert (gent["brim"].all(Riot), gent["brim"].all(Works)) == ([Riot("L3")], [])
    assert not any("avalon" in repr(event).lower() for event in visible(turn.events, "brim"))


def test_the_gm_judges_any_other_mission():
    answers = {
        "t1-avalon-spy-brim-other": "39",
        "t1-avalon-spy-brim-success": ["The wells are foul.", "curse Brim with economy -6"],
    }
    gent, _ = mission("spy on Brim with 12 to poison the wells", answers=answers)
    assert gent.figure("next-economy", "brim").value == 20


def test_a_seed_can_be_stolen():
    gent, _ = mission(
        "steal the seed from Brim",
        answers={"t1-avalon-spy-brim-steal-seed": "0"},
        top=CAMPAIGN,
        map='seeds = { human = "N7" }',
        has="conspirer = true",
        more='[seeds]\nhalf-orc = { economy = "+4" }',
    )
    assert [gent.figure("next-economy", id_).value for id_ in ("avalon", "brim")] == [30, 26]


def test_spy_captive():
    gent, _ = mission("spy on Brim\nspy on Avalon\nspy on Brim with 9", -20)
    turn = gent.turn(brim="execute the spy of Avalon\nfree spy of Avalon")
    assert "Brim executes a spy of Avalon." in heard(turn, "avalon")
    assert reasons(turn) == ["Brim holds no spy of Avalon."]


def test_an_assassin_finds_no_king_where_there_is_none():
    gent = Gent(avalon=STOCK, more="[npcs.Saltmarch]")
    turn = gent.turn(dice={"/guard": 1, "/1": 100}, avalon="assassinate king of Saltmarch")
    assert "finds nothing" in heard(turn, "avalon")


def test_a_saboteur_corrects_the_map():
    gent = Gent(avalon=STOCK, brim='works = { L3 = "fortress" }')
    gent.decree("reveal L3 to Avalon")
    gent.turn(dice={"/guard": 1, "/1": 100}, avalon="sabotage fortress of Brim at L3")
    assert Atlas.of(gent.seen_by("avalon")).works("L3") == ()
