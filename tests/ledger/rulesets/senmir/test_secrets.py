"""What fog and secret orders hide. Most tests play two worlds that must look the same."""

from pathlib import Path

import pytest

from ledger.core.events import outcomes
from tests.ledger.rulesets.senmir.realms import crowns, lots, reasons, rolls, set_up, story


@pytest.mark.parametrize(
    ("opened", "hidden"),
    [
        ({"avalon": "claim D2"}, {"brim": "secret claim D2"}),
        ({"avalon": "sell 1 iron to Saltmarch"}, {"brim": "secret sell 1 iron to Saltmarch at 9"}),
        ({"avalon": "sell 9 iron to Corrow"}, {"corrow": "secret buy 9 iron from Avalon"}),
        ({"avalon": "sell 1 iron to Brim"}, {"brim": "secret buy 1 iron from Avalon at 2"}),
        ({"avalon": "check intrigue to spy"}, {"avalon": "secret check intrigue to plot"}),
        ({"avalon": "annex Corrow"}, {"brim": "secret annex Corrow"}),
        ({"avalon": "pass"}, {"avalon": "secret every turn check military to drill"}),
        ({"avalon": "pass"}, {"avalon": "secret build a gallows in Camelot"}),
    ],
)
def test_a_secret_order_that_changes_no_sheet_leaves_no_public_trace(opened, hidden):
    def played(posts):
        table, dice = crowns(corrow=0), lots("avalon", "brim")
        judged = table.turn(dice=dice, **posts)
        if judged.questions:
            judged = table.turn({q.id: q.default for q in judged.questions.values()}, dice, **posts)
        # The place of an order in its post is the table's own numbering.
        return [
            told for told in story(judged, "public") if type(told[2]) is not outcomes.OrderTaken
        ]

    both = opened | {
        kingdom: f"{post}\n{opened.get(kingdom, '')}" for kingdom, post in hidden.items()
    }
    assert played(both) == played(opened)


def test_a_secret_deal_shows_its_amounts_but_not_its_partner():
    judged = crowns().turn(
        avalon="secret sell 4 iron to Brim", brim="secret buy 4 iron from Avalon"
    )
    shown = [fact for _, rule, fact, _ in story(judged, "public") if rule == "senmir.trade.players"]
    assert {(posting.text, posting.track, posting.amount) for posting in shown} == {
        ("Selling Iron", "iron", -4),
        ("Selling Iron", "wealth", 4),
        ("Buying Iron", "iron", 4),
        ("Buying Iron", "wealth", -4),
    }


def test_what_wealth_is_secretly_spent_on_stays_secret():
    answers = {"t1-avalon-secret-spend-wealth": "The poison is bought."}
    judged = crowns().turn(answers, avalon="secret spend 3 wealth on poison")
    assert judged.postings("avalon", "wealth")[-1] == ("senmir.wealth", -3)
    assert "poison" in str(story(judged, "avalon"))
    assert "poison" not in str(story(judged, "brim"))


def test_under_fog_rival_claimants_see_their_own_rolls_and_then_who_won():
    judged = crowns(fog=True).turn(dice=lots("brim", "avalon"), avalon="claim D2", brim="claim D2")
    assert rolls(judged, "avalon") == {"turn/1/rivals/claim/d2/1/avalon": 19}
    named = [told for told in story(judged, "avalon") if "brim" in str(told).lower()]
    assert [rule for _, rule, _, _ in named] == ["senmir.border-sight"]
    assert story(judged, "public") == []


@pytest.mark.parametrize(
    ("post", "ruling", "others"),
    [
        ("claim H6", "grant H6 to Brim", {}),
        ("claim H6", "natives H6 elves", {}),
        ("offer Saltmarch 1 each for H6", "grant H6 to Saltmarch", {}),
        ("offer Saltmarch 1 each for D1", "grant C1 to Brim", {}),
        ("annex Brim", "grant H6 to Brim", {}),
        ("annex Brim", "grant E2, E3 to Corrow", {}),
        ("annex Brim", None, {"corrow": "annex Brim"}),
        ("sell 1 iron to Saltmarch", None, {"brim": "sell 1 iron to Saltmarch"}),
        ("sell 9 iron to Brim", None, {"brim": "raise 3 troops\nbuy 9 iron from Avalon"}),
    ],
)
def test_under_fog_an_order_cannot_be_used_to_spy(post, ruling, others):
    def seen(ruling, others):
        table = crowns(fog=True)
        if ruling:
            table.decree(ruling)
        judged = table.turn(avalon=post, **others)
        if judged.questions:
            assert {question.audience for question in judged.questions.values()} == {("gm",)}
            defaults = {question.id: question.default for question in judged.questions.values()}
            judged = table.turn(defaults, avalon=post, **others)
        return story(judged, "avalon")

    assert seen(ruling, others) == seen(None, {})


@pytest.mark.parametrize(("fog", "holder"), [(False, "Saltmarch"), (True, "another realm")])
def test_fog_hides_who_holds_a_neighbouring_square(fog, holder):
    assert reasons(crowns(fog=fog).turn(avalon="claim C1")) == [f"C1 already belongs to {holder}."]


def test_under_fog_a_victors_export_holds_nothing_of_the_losers_far_land(sh):
    sh.found(set_up(fog=True))
    sh("rule grant H6 to Brim --secret --why colony")
    sh.post("avalon", "annex Brim")
    sh("resolve", status=3)
    sh("rule answer t1-avalon-secret-annex-brim E3 --why terms")
    sh("resolve")
    sh("export avalon.jsonl --as avalon")
    export = Path("avalon.jsonl").read_text(encoding="utf-8")
    assert ("E3" in export, "H6" in export) == (True, False)
    assert sh.json("verify avalon.jsonl")["ok"]
