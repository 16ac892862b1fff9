"""Claims, offers and annexations."""

import pytest

from ledger.core.base.rules import Impossible
from ledger.rulesets.senmir.holdings import Annexed, Obstacle
from tests.ledger.rulesets.senmir.realms import crowns, lots, rolls, settlement, squares

CLAIM, OFFER = "senmir.land.claim", "senmir.land.offer"
ANNEX, ANNEXED = "senmir.land.annex", "senmir.land.annexed"


@pytest.mark.parametrize(
    ("option", "post", "gained", "rule"),
    [
        ("", "claim F2", {"F2"}, None),
        ("", "claim F2\nclaim G2", {"F2", "G2"}, None),
        ("", "claim G2\nclaim F2", {"F2"}, CLAIM),
        ("", "claim F2\nclaim F3\nclaim G2", {"F2", "F3"}, CLAIM),  # 11 Wealth buys two
        ("", "claim F2\nclaim F2", {"F2"}, CLAIM),
        ("", "claim E1", set(), CLAIM),
        ("", "claim F4", set(), CLAIM),
        ("options.adjacency = 8", "claim F4", {"F4"}, None),
        ("options.claims-per-turn = 1", "claim F2\nclaim F3", {"F2"}, "senmir.claims-per-turn"),
        ("options.claims-per-turn = 1", "claim H6\nclaim F3", {"F3"}, CLAIM),
        ("options.claims-per-turn = 0", "claim F2", set(), "senmir.claims-per-turn"),
    ],
)
def test_claims(option, post, gained, rule):
    table = crowns(option)
    assert table.turn(brim=post).failures == ([("brim", rule)] if rule else [])
    assert squares(table["brim"]) == {"E2", "E3"} | gained
    assert (table["brim"]["wealth"], table["brim"]["size"]) == (
        11 - 5 * len(gained),
        2 + len(gained),
    )


def test_the_limit_on_claims_starts_again_each_month():
    table = crowns("options.claims-per-turn = 1")
    table.turn(brim="claim F2")
    assert table.turn(brim="claim F3").failures == []


@pytest.mark.parametrize("square", ["B2", "B3"])
@pytest.mark.parametrize("holds", [True, False])
def test_the_gm_decides_on_contested_and_inhabited_land(square, holds):
    table = crowns()
    [question] = table.turn(avalon=f"claim {square}").questions.values()
    assert (question.rule, question.default) == ("senmir.disputed-land", "no")
    judged = table.turn({question.id: "yes" if holds else "no"}, avalon=f"claim {square}")
    assert judged.failures == ([] if holds else [("avalon", "senmir.disputed-land")])
    assert (table["avalon"]["wealth"], square in squares(table["avalon"])) == (
        11 - 5 * holds,
        holds,
    )
    assert len(table.game.world.all(Obstacle)) == 2 - holds


def test_the_gm_can_place_and_clear_obstacles():
    table = crowns()
    for text in ("clear B3", "natives F2 the hill folk", "contest F3"):
        table.decree(text)
    judged = table.turn(avalon="claim B3", brim="claim F2\nclaim F3")
    assert set(judged.questions) == {"t1-brim-claim-f2", "t1-brim-claim-f3"}


@pytest.mark.parametrize(
    "text", ["contest C2", "natives C1 elves", "clear H6", "grant C2 to Avalon"]
)
def test_rulings_on_land_that_make_no_sense(text):
    with pytest.raises(Impossible):
        crowns().decree(text)


def test_a_grant_is_free_and_is_a_house_rule():
    table = crowns()
    judged = table.decree("grant H6, B3 to Avalon")
    assert judged.postings("avalon", "size") == [("senmir.land-grant", 1)] * 2
    assert table.scope.rule("senmir.land-grant").house
    assert table["avalon"]["wealth"] == 11


@pytest.mark.parametrize("sold", [True, False])
def test_an_offer_for_an_npcs_land(sold):
    table, post = crowns(), "offer Saltmarch 4 per square for C1 and D1"
    [question] = table.turn(avalon=post).questions.values()
    assert (question.id, question.default) == ("t1-avalon-offer-c1", "no")
    judged = table.turn({question.id: "yes" if sold else "no"}, avalon=post)
    assert judged.failures == ([] if sold else [("avalon", OFFER)])
    assert (table["avalon"]["wealth"], table["saltmarch"]["size"]) == ((3, 1) if sold else (11, 3))


@pytest.mark.parametrize(
    ("kingdom", "post"),
    [
        ("corrow", "offer Saltmarch 4 each for D1"),
        ("avalon", "offer Saltmarch 4 each for C1, H6"),
        ("avalon", "offer Saltmarch 6 each for C1, D1"),
        ("avalon", "offer Brim 4 each for E2"),
    ],
)
def test_offers_that_never_reach_the_gm(kingdom, post):
    judged = crowns().turn(**{kingdom: post})
    assert (judged.failures, judged.questions) == ([(kingdom, OFFER)], {})


@pytest.mark.parametrize(("first", "second"), [("avalon", "brim"), ("brim", "avalon")])
def test_a_square_is_sold_only_once(first, second):
    table, post = crowns(), "offer Saltmarch 4 each for D1"
    answers = {"t1-avalon-offer-d1": "yes", "t1-brim-offer-d1": "yes"}
    judged = table.turn(answers, lots(first, second), avalon=post, brim=post)
    assert judged.failures == [(second, OFFER)]
    assert (table[first]["wealth"], table[second]["wealth"]) == (7, 11)


def test_by_default_nothing_is_annexed():
    table = crowns()
    [question] = table.turn(avalon="annex Brim").questions.values()
    assert (question.choices, question.default) == (("E2", "E3"), "none")
    assert table.turn({question.id: "none"}, avalon="annex Brim").failures == [("avalon", ANNEX)]


def test_taking_some_land_is_free_and_needs_no_border():
    table = crowns()
    table.turn({"t1-avalon-annex-brim": "e2"}, avalon="annex Brim")
    assert (table["avalon"]["wealth"], squares(table["avalon"])) == (11, {"C2", "C3", "E2"})
    assert not settlement(table["avalon"], "Highgate").capital
    assert table["brim"].all(Annexed) == []
    assert table.turn(brim="move capital to Ford").failures == []
    table.turn()
    assert settlement(table["brim"], "Ford").capital


def test_a_kingdom_with_no_land_is_annexed_until_it_is_granted_some():
    table = crowns()
    table.turn({"t1-avalon-annex-brim": "all"}, avalon="annex Brim", brim="claim F2")
    assert squares(table["avalon"]) == {"C2", "C3", "E2", "E3", "F2"}
    assert table["brim"].all(Annexed) == [Annexed("Avalon")]

    judged = table.turn(brim="raise 1 troop\nrefuse upkeep\nannex Avalon", corrow="annex Brim")
    assert judged.failures == [("brim", ANNEXED)] * 3 + [("corrow", ANNEX)]
    assert judged.postings("brim", "wealth") == []

    table.decree("grant H6 to Brim")
    assert table.turn(brim="raise 1 troop").failures == []


def test_a_taken_settlement_is_renamed_if_its_name_is_in_use():
    table = crowns()
    table.turn(brim="claim F2\nbuild thorpe Camelot at F2")
    table.decree("grant F2 to Avalon")
    assert settlement(table["avalon"], "Camelot F2").at == "F2"


@pytest.mark.parametrize(("first", "second"), [("avalon", "brim"), ("brim", "avalon")])
def test_a_kingdom_that_has_just_been_annexed_annexes_nobody(first, second):
    table = crowns()
    answers = {"t1-avalon-annex-brim": "all", "t1-brim-annex-avalon": "all"}
    judged = table.turn(answers, lots(first, second), avalon="annex Brim", brim="annex Avalon")
    assert (judged.failures, table[first]["size"]) == ([(second, ANNEXED)], 4)


def test_annexations_that_do_not_touch_need_no_roll():
    table = crowns()
    answers = {"t1-avalon-annex-saltmarch": "C1", "t1-brim-annex-corrow": "D4"}
    judged = table.turn(answers, avalon="annex Saltmarch", brim="annex Corrow")
    assert (rolls(judged), table["avalon"]["size"], table["brim"]["size"]) == ({}, 3, 3)


def test_a_kingdom_cannot_annex_itself():
    assert crowns().turn(avalon="annex Avalon").failures == [("avalon", ANNEX)]
