"""What-ifs and corrections. In The Ford, Avalon clears 2 a turn from 13, and Brim 6 from 15."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from ledger.core.base.amounts import Term
from ledger.core.base.rules import RULING
from ledger.core.judging.common import COMMON
from tests.support import CASES, FORD
from tests.tampering import forge, sql

BRIM = (CASES / "ford/turns/001/brim.txt").read_text(encoding="utf-8")
NO_REFUSAL = 'upgrade "King\'s Rest"'
DICE_TAX = FORD.replace("[map]", '[options]\nflat-tax = "1d6+3"\n\n[map]')


def changes(result):
    return {(c["kingdom"], c["track"]): (c["recorded"], c["replayed"]) for c in result["changes"]}


def sheets(sh):
    return [sh.json("show", kingdom) for kingdom in ("avalon", "brim")]


def adopt(sh, line, *more, stdin=None):
    return sh.json(f"replay {line} --adopt --why mended", *more, stdin=stdin)


def test_the_ford_without_brims_refusal(ford_played):
    stored = Path("campaign.db").read_bytes()
    result = ford_played.json("replay 1 --orders brim=-", stdin=NO_REFUSAL)
    assert changes(result) == {
        ("brim", "wealth"): (30, 26),
        ("brim", "unrest"): (4, 0),
        ("brim", "prestige"): (-2, 0),
    }
    assert (result["matches"], result["holdings"]) == (False, [])
    assert result["parts_at"] == {"turn": 1, "step": 1}
    assert Path("campaign.db").read_bytes() == stored


def test_a_player_can_ask_what_if_of_their_own_export(ford_played):
    ford_played("export own.jsonl --as brim")
    result = ford_played.json("replay 1 -l own.jsonl --orders brim=-", stdin=NO_REFUSAL)
    assert changes(result)["brim", "wealth"] == (30, 26)
    assert "can only be read" in ford_played.refused("replay 1 -l own.jsonl --adopt --why x")


def test_adopting_only_appends_and_old_hashes_still_verify(ford_played):
    rows = sql("SELECT * FROM stored_events")
    old = ford_played.json("status")["checkpoint"]
    [receipt, _] = ford_played.json("log --turn 1 --topic closed")[0]["fact"]["receipts"].values()
    done = adopt(ford_played, "1 --orders brim=-", stdin=NO_REFUSAL)
    after = sql("SELECT * FROM stored_events")
    assert after[: len(rows)] == rows
    assert [row[0] for row in after[len(rows) :]].count("seals") == 1
    assert ford_played.json("show brim")["tracks"]["wealth"] == 26
    assert (done["old_checkpoint"], done["checkpoint"]) == (
        old,
        ford_played.json("status")["checkpoint"],
    )
    for viewer in ("gm", "public", "avalon"):
        kept = f"--expect {old} --expect {receipt} --expect {done['checkpoint']}"
        found = ford_played.json(f"verify --as {viewer} {kept}")
        assert (found["complete"], len(found["corrections"])) == (True, 1)


def test_a_superseded_turn_stays_readable_and_is_marked(ford_played):
    old = ford_played.json("why brim unrest")["postings"][0]["event"]
    adopt(ford_played, "1 --orders brim=-", stdin=NO_REFUSAL)
    assert ford_played.json("why brim unrest")["postings"] == []
    assert ford_played.json("why", old)["superseded"]
    assert "Upkeep refused: Unrest +4" in ford_played("corrections 1 --superseded")
    assert "Upkeep refused" not in ford_played("report --turn 1")


def test_the_posts_give_the_reason_the_changes_and_who_must_send_again(ford_played):
    # 30 + 15 - 11 pays for all six, and 26 + 4 does not.
    ford_played.post("brim", "claim E4\nclaim E3\nclaim F3\nclaim G3\nclaim H3\nsecret claim H4\n")
    ford_played("rule adjust brim wealth --by -2 --why toll")
    done = adopt(ford_played, "1 --orders brim=-", stdin=NO_REFUSAL)
    assert [each["order"] for each in done["spoilt"]] == ["secret claim H4"]
    posts = {e["audience"]: Path(e["files"][0]).read_text("utf-8") for e in done["letters"]}
    for post in posts.values():
        assert all(part in post for part in ("mended", done["checkpoint"], done["old_checkpoint"]))
    assert [who for who, post in posts.items() if "must send orders again" in post] == ["brim"]
    assert [who for who, post in posts.items() if "H4" in post] == ["brim"]
    assert ford_played("corrections 1 --as brim") == posts["brim"]
    assert ford_played.json("status")["kingdoms"][1]["orders"] == "sent"


def test_later_orders_that_no_longer_work_are_listed_with_the_holdings(ford):
    ford.post("avalon", "claim D2")
    ford("resolve")
    ford.post("avalon", "claim E2")
    ford("resolve")
    result = ford.json("replay 1 --orders avalon=-", stdin="pass")
    [order] = result["orders"]
    assert (order["order"], order["moment"]["turn"], order["now_works"]) == ("claim E2", 2, False)
    assert [(h["recorded"]["text"], h["replayed"]) for h in result["holdings"]] == [
        ("D2", None),
        ("E2", None),
    ]


def test_an_option_or_a_table_value(ford):
    ford.post("avalon", "claim D2")
    ford("resolve")
    assert changes(ford.json("replay 1 --option costs.claim=8")) == {("avalon", "wealth"): (10, 7)}
    # Each has two squares when the tax is taken.
    assert changes(adopt(ford, "1 --option flat-tax=6")) == {
        ("avalon", "wealth"): (10, 12),
        ("brim", "wealth"): (21, 23),
    }
    ford("resolve")
    assert ford.json("show brim")["tracks"]["wealth"] == 23 + 5 + 2 * 6 - 9


def test_a_die_is_changed_alone_and_marked_as_entered(sh):
    sh.found(DICE_TAX)
    sh("resolve")
    sh("resolve")
    before = sh.json("rolls")
    roll = next(each for each in before if (each["turn"], each["kingdom"]) == (1, "brim"))
    face = roll["dice"][0]["face"] % 6 + 1
    [(was, now)] = changes(adopt(sh, f"1 --die {roll['address']}={face}")).values()
    assert now - was == 2 * (face - roll["dice"][0]["face"])
    after = {each["address"]: (each["dice"], each["source"]) for each in sh.json("rolls")}
    assert after.pop(roll["address"]) == ([{"sides": 6, "face": face}], "entered")
    assert after == {e["address"]: (e["dice"], "seeded") for e in before if e is not roll}
    assert sh.json("verify --as public")["complete"]
    assert "cannot show 7" in sh.refused(f"replay 1 --die {roll['address']}=7")
    assert "did you mean" in sh.refused(f"replay 1 --die {roll['address']}x=1")


def test_a_roll_that_a_correction_is_the_first_to_make_is_foreseeable(ford):
    ford("resolve")
    adopt(ford, "1 --option flat-tax=1d6")
    assert ford("rolls").count("foreseeable") == 2
    ford("export public.jsonl")
    assert ford.json("verify public.jsonl")["complete"]
    forge("public.jsonl", lambda event: event["fact"].pop("foreseeable", None))
    assert "new in a correction" in ford("verify public.jsonl", status=1)


def test_so_is_a_new_roll_that_only_the_gm_sees(sh):
    sh.found(f"fog = true\n{FORD}\n[npcs.Fenwick]\n")
    sh("resolve")
    adopt(sh, "1", "--insert", "test Fenwick d20 against 10")
    assert "foreseeable" in sh("rolls")
    assert sh.json("verify")["complete"]


def test_a_slip_in_the_set_up(ford):
    ford("resolve")
    mended = FORD.replace("stability = 2, economy = 5", "stability = 3, economy = 4")
    result = changes(adopt(ford, "0 --setup -", stdin=mended))
    assert (result["brim", "economy"], result["brim", "stability"]) == ((5, 4), (2, 3))
    assert {kingdom for kingdom, _ in result} == {"brim"}
    assert ford.json("verify --as public")["complete"]
    assert "same kingdoms" in ford.refused("replay 0 --setup -", stdin=FORD.replace("Brim", "Bram"))


def test_a_ruling_is_struck_or_inserted(ford):
    ruling = ford.json("rule adjust brim wealth --by 7 --why found")["id"]
    ford("resolve")
    assert changes(adopt(ford, f"1 --strike {ruling}")) == {("brim", "wealth"): (28, 21)}
    inserted = adopt(ford, "1", "--insert", "adjust Avalon wealth by 3")
    assert changes(inserted) == {("avalon", "wealth"): (15, 18)}
    assert [each["struck"] for each in ford.json("rulings wealth")] == [True, False]
    assert ford.json("verify --as public")["complete"]
    assert "no ruling nonesuch" in ford.refused("replay 1 --strike nonesuch")


def test_an_answer_is_changed(sh):
    sh.found(FORD.replace('"8x6"', '"8x6"\ncontested = ["D2"]'))
    sh.post("avalon", "claim D2")
    sh("resolve --defaults")
    result = sh.json("replay 1 --answer t1-avalon-claim-d2=yes")
    assert changes(result) == {("avalon", "wealth"): (15, 10), ("avalon", "size"): (2, 3)}


def test_a_new_question_is_reported_and_takes_its_answer(ford):
    ford("resolve")
    wish = "replay 1 --orders brim=-"
    [question] = ford.json(wish, stdin="attempt dig", status=3)["questions"]
    stored = Path("campaign.db").read_bytes()
    assert not ford.json(f"{wish} --adopt --why x", stdin="attempt dig", status=3)["adopted"]
    assert Path("campaign.db").read_bytes() == stored
    id_ = question["id"]
    answer = ("--answer", f"{id_}=Gold!", "--do", f"{id_}=adjust Brim wealth by 9")
    done = adopt(ford, "1 --orders brim=-", *answer, stdin="attempt dig")
    assert changes(done) == {("brim", "wealth"): (21, 30)}
    assert "Gold!" in ford("report")
    assert ford.json("verify --as public")["complete"]


def test_drift_of_rules_that_keep_no_old_branch_is_adopted_only_with_its_flag(ford, monkeypatch):
    def windfall(clerk):
        clerk.post(clerk.game.kingdom("avalon"), clerk.track("wealth"), RULING, "", Term("", 1))

    ford("resolve")
    newer = replace(
        COMMON, revision=99, changes=None, guest=replace(COMMON.guest, phases=(windfall,))
    )
    monkeypatch.setattr("ledger.rulesets.COMMON", newer)
    assert ford.json("replay 1")["steps"][0]["verdict"] == "unchecked"
    wish = ("replay 1 --insert", "adjust Brim wealth by 2")
    result = ford.json(*wish)
    assert changes(result) == {("brim", "wealth"): (21, 23)}
    assert changes({"changes": result["drift"]["tracks"]}) == {("avalon", "wealth"): (15, 16)}
    assert "--accept-drift" in ford.refused(*wish, "--adopt", "--why", "x")
    ford(*wish, "--adopt", "--why", "x", "--accept-drift")
    assert [sheet["tracks"]["wealth"] for sheet in sheets(ford)] == [16, 23]
    assert ford.json("verify")["complete"]


def test_compensating_leaves_the_past_and_posts_one_ruling(ford_played):
    done = ford_played.json("replay 1 --orders brim=- --compensate --why fair", stdin=NO_REFUSAL)
    tracks = ford_played.json("show brim")["tracks"]
    assert (tracks["wealth"], tracks["unrest"], tracks["prestige"]) == (26, 0, 0)
    assert ford_played.json("show brim --turn 3")["tracks"]["wealth"] == 30
    assert [ruling["id"] for ruling in ford_played.json("rulings")] == [done["id"]]
    assert ford_played.json("corrections") == []


def test_a_replay_is_narrowed_to_a_kingdom_or_a_battle(demo):
    whole, own, battle = (
        demo(f"replay 7 {to}") for to in ("", "--kingdom corrow", "--battle 'Oak Ford'")
    )
    told = [("claim E5" in text, "Battle: Oak Ford" in text) for text in (whole, own, battle)]
    assert told == [(True, True), (True, False), (False, True)]
    assert "did you mean Oak Ford" in demo.refused("replay 7 --battle oakford")


@pytest.mark.parametrize(
    ("line", "status", "says"),
    [
        ("replay 1 --adopt", 2, "needs a reason"),
        ("replay 1 --why x", 2, "goes with --adopt"),
        ("replay 1 --option flat-tax", 2, "NAME=VALUE"),
        ("replay 1 --die turn/1/x=six", 2, "whole number"),
        ("replay 1 --adopt --why x --as brim", 2, "Only the GM"),
        ("replay 1 --adopt --why x", 1, "nothing to adopt"),
        ("replay 1 --compensate --why x", 1, "nothing to post"),
        ("replay 4", 1, "has not been resolved"),
        ("replay 1 --answer nonesuch=yes", 1, "no question"),
        ("replay 1 --insert frobnicate", 1, "frobnicate"),
    ],
)
def test_a_wish_that_makes_no_sense(ford_played, line, status, says):
    assert says in ford_played(line, status=status)


def test_a_dispute_is_raised_replayed_and_settled_with_precedent(ford_played):
    event = ford_played.json("why brim unrest")["postings"][0]["event"]
    earlier = ford_played.json("rule note 'A withdrawn order does not count'")["id"]
    dispute = ford_played.json(f"dispute open {event} 'I withdrew it' --by brim")["id"]
    assert [each["id"] for each in ford_played.json("status")["disputes"]] == [dispute]
    adopt(ford_played, f"1 --orders brim=- --settles {dispute} --cite {earlier}", stdin=NO_REFUSAL)
    assert ford_played.json("status")["disputes"] == []
    [listed] = ford_played.json("dispute list --as public")
    assert (listed["by"], listed["event"], listed["verdict"]) == ("brim", event, "upheld")
    for search in ("rulings --rule upkeep.refusal", "rulings WITHDREW"):
        assert [(r["id"], r["cites"]) for r in ford_played.json(search)] == [
            (listed["ruling"], [earlier])
        ]


def test_a_dispute_over_a_secret_stays_secret(ford):
    ford.post("brim", "secret attempt dig")
    ford("resolve --defaults")
    event = ford.json("log --topic order-taken")[0]["id"]
    assert "cannot see" in ford.refused(f"dispute open {event} unfair --by avalon")
    ford("dispute open 'Order: secret' unfair --by brim --turn 1")
    settled = ford.json("dispute settle --rejected --why 'It was fair'")
    assert (settled["audience"], ford.json("dispute list --as avalon")) == (["brim"], [])
    assert "secret from some" in ford.refused("rule note hello --cite", settled["id"])
