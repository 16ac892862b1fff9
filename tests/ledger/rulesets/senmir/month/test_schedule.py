"""How the kingdoms' orders meet."""

from itertools import permutations

import pytest

from tests.ledger.rulesets.senmir.realms import NAMES, crowns, lots, rolls, squares

LOST, CLAIM = "senmir.simultaneous-orders", "senmir.land.claim"
either_wins = pytest.mark.parametrize(("first", "second"), [("avalon", "brim"), ("brim", "avalon")])


@pytest.mark.parametrize("ranking", list(permutations(["avalon", "brim", "corrow"])))
def test_rival_claims_go_to_the_highest_roll_and_only_the_winner_pays(ranking):
    table = crowns()
    judged = table.turn(dice=lots(*ranking), **dict.fromkeys(ranking, "claim D3"))
    assert judged.failures == [(ranking[1], LOST), (ranking[2], LOST)]
    assert [table[kingdom]["wealth"] for kingdom in ranking] == [6, 11, 11]


def test_only_those_who_tie_roll_again():
    table = crowns()
    dice = {"1/avalon": 15, "1/brim": 15, "1/corrow": 3, "2/avalon": 1, "2/brim": 2}
    judged = table.turn(dice=dice, avalon="claim D3", brim="claim D3", corrow="claim D3")
    assert rolls(judged) == {f"turn/1/rivals/claim/d3/{end}": face for end, face in dice.items()}
    assert "D3" in squares(table["brim"])


def test_a_claim_that_could_not_succeed_is_no_rival():
    table = crowns(brim=4)
    judged = table.turn(avalon="claim D2", brim="claim D2", corrow="claim D2")
    assert (judged.failures, rolls(judged)) == ([("brim", CLAIM), ("corrow", CLAIM)], {})
    assert "D2" in squares(table["avalon"])


def test_a_claim_waits_for_a_rival_who_must_first_earn_the_price_and_reach_the_square():
    table, post = crowns(corrow=0), "sell 3 timber to Saltmarch\nclaim D3\nclaim D2"
    judged = table.turn(dice=lots("corrow", "avalon"), avalon="claim D2", corrow=post)
    assert judged.failures == [("avalon", LOST)]


def test_what_rests_on_a_lost_claim_fails_and_the_wealth_is_there_for_the_rest():
    post = "claim D2\nbuild thorpe Wick at D2\nraise 2 troops"
    table = crowns(avalon=5)
    judged = table.turn(dice=lots("brim", "avalon"), avalon=post, brim="claim D2")
    assert judged.failures == [("avalon", LOST), ("avalon", "senmir.one-settlement-per-square")]
    assert table["avalon"]["troops"] == 2


@pytest.mark.parametrize(
    "post",
    [
        "raise 1 troop\nclaim D2\ncheck economy to haggle",
        "check economy to haggle\nclaim C4\nsell 1 iron to Saltmarch\nclaim D2",
        "claim D2\nsell 1 iron to Corrow\nclaim D2\ncheck economy to haggle",
    ],
)
def test_unrelated_orders_move_no_die(post):
    def thrown(post):
        table = crowns('options.flat-tax = "2d4"', avalon=50, brim=50)
        return rolls(table.turn({"t1-avalon-check-economy": "10"}, avalon=post, brim="claim D2"))

    plain = thrown("claim D2\ncheck economy to haggle")
    assert len(plain) >= 3 + 2 + 1
    assert thrown(post) == plain


@either_wins
def test_claims_in_opposite_order_are_both_rolled_for(first, second):
    table = crowns()
    dice = lots(first, second)
    judged = table.turn(dice=dice, avalon="claim D2\nclaim D3", brim="claim D3\nclaim D2")
    assert (judged.failures, table[first]["size"]) == ([(second, LOST)] * 2, 4)


@pytest.mark.parametrize(("first", "square"), [("avalon", "D2"), ("brim", "D3")])
def test_a_roll_says_which_of_two_crossed_claims_comes_first(first, square):
    table, second = crowns(avalon=5, brim=5), "brim" if first == "avalon" else "avalon"
    table.turn(dice=lots(first, second), avalon="claim D2\nclaim D3", brim="claim D3\nclaim D2")
    assert square in squares(table[first])
    assert table[second]["size"] == 3


def test_two_kingdoms_that_march_at_each_other_each_take_the_square_at_their_door():
    table = crowns()
    table.decree("grant A6 to Avalon")
    table.decree("grant D6 to Brim")
    judged = table.turn(avalon="claim B6\nclaim C6", brim="claim C6\nclaim B6")
    assert (sorted(judged.failures), rolls(judged)) == ([("avalon", CLAIM), ("brim", CLAIM)], {})
    assert ("B6" in squares(table["avalon"]), "C6" in squares(table["brim"])) == (True, True)


@pytest.mark.parametrize("names", list(permutations(NAMES)))
def test_a_swap_goes_through_in_the_one_order_that_can_be_paid_for(names):
    poor, rich = names[0].lower(), names[1].lower()
    table = crowns(names=names, **{poor: 0})
    posts = {
        poor: f"sell 5 timber to {rich}\nbuy 5 iron from {rich}",
        rich: f"sell 5 iron to {poor}\nbuy 5 timber from {poor}",
    }
    assert table.turn(**posts).failures == []
    assert (table[poor]["iron"], table[rich]["timber"]) == (15, 15)


def test_a_ring_of_trades():
    table = crowns()
    judged = table.turn(
        avalon="sell 5 timber to Brim\nbuy 3 timber from Corrow",
        brim="sell 4 timber to Corrow\nbuy 5 timber from Avalon",
        corrow="sell 3 timber to Avalon\nbuy 4 timber from Brim",
    )
    assert judged.failures == []
    assert [table[name]["timber"] for name in NAMES] == [8, 11, 11]


@either_wins
def test_a_purchase_is_not_brought_forward_past_the_sale_that_pays_for_it(first, second):
    sell, buy = "sell 2 timber to Saltmarch", "buy 5 grain from Saltmarch"
    table = crowns(avalon=0)
    judged = table.turn(dice=lots(first, second), avalon=f"{sell}\n{buy}", brim=f"{buy}\n{sell}")
    assert (judged.failures, table["avalon"]["wealth"]) == ([], 8 - 5)


def test_a_crossed_trade_does_not_cost_a_kingdom_its_roll_for_a_square():
    judged = crowns(avalon=0).turn(
        dice=lots("avalon", "brim"),
        avalon="sell 5 timber to Brim\nclaim D2",
        brim="claim D2\nbuy 5 timber from Avalon",
    )
    assert judged.failures == [("brim", LOST)]


def test_a_bystander_waits_while_a_knot_is_untied():
    judged = crowns(avalon=0).turn(
        dice=lots("avalon", "corrow"),
        avalon="sell 9 timber to Brim\nbuy 1 iron from Brim\nclaim D3",
        brim="sell 1 iron to Avalon\nbuy 9 timber from Avalon",
        corrow="claim D3",
    )
    assert judged.failures == [("corrow", LOST)]
