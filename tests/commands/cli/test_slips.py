from pathlib import Path

import pytest

from tests.support import FORD
from tests.tampering import sql


def tracks(sh, kingdom="avalon"):
    return sh.json("show", kingdom)["tracks"]


def test_fifty_for_five_on_a_capped_track_is_undone_exactly(ford):
    ford("rule adjust avalon unrest --by 3 --why riots")
    rows, slip = sql("SELECT * FROM stored_events"), "rule adjust avalon unrest --by 50 --why tax"
    [change] = ford.json(slip)["changes"]
    assert (change["before"], change["after"]) == (3, 12)
    [change] = ford.json("rule undo")["changes"]
    assert (change["before"], change["after"]) == (12, 3)
    ford("rule adjust avalon unrest --by 5 --why tax")
    ford("resolve")
    assert [p["amount"] for p in ford.json("why avalon unrest")["postings"]] == [3, 5]
    assert sql("SELECT * FROM stored_events")[: len(rows)] == rows
    assert "Since struck" in ford("report")
    assert ford.json("verify --as public")["complete"]


def test_undoing_an_earlier_ruling_judges_the_later_ones_again(ford):
    first = ford.json("rule adjust avalon unrest --by 50 --why slip")["id"]
    ford("rule adjust avalon unrest --by 4 --why riots")
    ford("rule undo", first)
    assert tracks(ford)["unrest"] == 4


def test_an_undo_gives_back_what_a_lowered_cap_dropped(ford):
    ford("rule adjust avalon troops --by 3 --why levy")
    before = ford.json("show avalon")
    ford("rule adjust avalon military --by -2 --why slip")
    assert tracks(ford)["troops"] == 1
    ford("rule undo")
    assert ford.json("show avalon") == before


def test_undo_goes_back_one_ruling_at_a_time_and_no_further_than_the_open_turn(ford):
    ford("rule adjust avalon wealth --by 1 --why old")
    ford("resolve")
    for by in (10, 100):
        ford(f"rule adjust avalon wealth --by {by} --why new")
    assert [ford.json("rule undo")["changes"][0]["after"] for _ in range(2)] == [26, 16]
    assert "--strike" in ford.refused("rule undo")


def test_an_undone_answer_is_asked_again(ford):
    ford.post("brim", "attempt dig")
    ford("resolve", status=3)
    ford("rule answer t1-brim-attempt-dig Gold --why luck --do 'adjust Brim wealth by 50'")
    ford("rule undo")
    assert [q["id"] for q in ford.json("resolve", status=3)["questions"]] == ["t1-brim-attempt-dig"]


def test_undoing_a_secret_ruling_keeps_its_secret(ford):
    ford("rule adjust brim wealth --by 7 --secret --why firstmarker")
    ford("rule undo --why secondmarker")
    ford("resolve")
    assert "marker" not in ford("export - --as brim")
    assert ford.json("verify --as brim")["complete"]


def test_a_ruling_that_rolled_leaves_no_gap_when_undone(ford):
    ford("rule check avalon stability --why riots")
    ford("rule undo")
    assert ford.json("roll d6 --for omens")["address"] == "turn/1/free/2"
    ford("resolve")
    assert ford.json("verify --as public")["complete"]


@pytest.mark.parametrize("fog", ["false", "true"])
@pytest.mark.parametrize("closed", [False, True], ids=["open", "closed"])
def test_a_misfiled_post_reaches_no_byte_of_the_wrong_kingdom(sh, fog, closed):
    sh.found(f"fog = {fog}\n{FORD}")
    own = sh.post("avalon", "claim D2")
    brims = "storymarker\n[orders]\nsecret attempt poison ordermarker\n[/orders]"
    wrong = sh.post("avalon", brims)
    sh("publish site")
    if closed:
        [question] = sh.json("resolve", status=3)["questions"]
        sh("rule answer", question["id"], "answermarker", "--why", "reasonmarker")
    assert sh.json("rule misfiled", wrong[:12])["audience"] == ["public"]
    sh.post("brim", brims)
    if closed:
        sh("rule admit brim --why 'My slip'")
    sh("resolve --defaults")
    assert tracks(sh)["size"] == 3
    sh("publish site")
    sh("reports")

    def holds_a_marker(kingdom):
        files = [*Path("site/private", kingdom).rglob("*"), *Path("reports").rglob(f"{kingdom}.*")]
        return any(b"marker" in file.read_bytes() for file in files if file.is_file())

    assert (holds_a_marker("avalon"), holds_a_marker("brim")) == (False, True)
    sh("export avalon.jsonl --as avalon")
    found = sh.json(f"verify avalon.jsonl --expect {own} --expect {wrong}")
    assert found["ok"]
    assert [(r["fate"], r["post"]) for r in found["receipts"]] == [
        ("in force", "claim D2"),
        ("misfiled", None),
    ]
    assert any("misfiled" in each["message"] for each in found["unchecked"])
    assert sh.json("verify")["complete"]


def test_a_receipt_of_no_open_post_is_refused(ford):
    receipt = ford.post("avalon", "pass")
    ford("resolve")
    assert "receipt of no post of turn 2" in ford.refused("rule misfiled", receipt)


def test_a_rule_changes_from_a_named_turn_and_is_told_in_both_reports(ford):
    ford("rule option flat-tax 6 --from-turn 3 --why 'Better roads'")
    for _ in range(3):
        ford("resolve")
    postings = ford.json("why brim wealth")["postings"]
    assert [p["amount"] for p in postings if p["rule"] == "senmir.monthly-income"] == [15, 15, 17]
    assert ["Better roads" in ford(f"report --turn {turn}") for turn in (1, 2, 3)] == [
        True,
        False,
        True,
    ]
    assert ford.json("verify --as public")["complete"]
    assert "is over" in ford.refused("rule option flat-tax 7 --from-turn 2 --why late")


def test_a_change_for_a_later_turn_can_be_undone_before_then(ford):
    ford("rule option flat-tax 9 --from-turn 3 --why slip")
    ford("resolve")
    ford("rule undo")
    ford("resolve")
    ford("resolve")
    assert tracks(ford, "brim")["wealth"] == 15 + 3 * 6
    assert ford.json("verify")["complete"]


def test_orders_already_sent_are_checked_against_a_changed_rule(ford):
    ford.post("avalon", "claim D2")
    [spoilt] = ford.json("rule option costs.claim 99 --why scarcity")["spoilt"]
    assert (spoilt["kingdom"], spoilt["order"]) == ("avalon", "claim D2")
