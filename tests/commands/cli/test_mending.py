"""Corrections and slips where they meet seats, battles, caps and each other."""

import re
from pathlib import Path

import pytest

from commands.standalone import check
from tests.support import CASES, FORD

NEWT = """
squares = ["D2", "E2"]
capital = { name = "Newhold", at = "D2" }
[attributes]
stability = 2
economy = 5
negotiation = 1
military = 4
intrigue = 3
religion = 1
"""
CLAIM = "replay 1 --orders avalon=-"


@pytest.fixture
def joined(ford):
    """Newt has joined in turn 2, on a square that Avalon could have claimed in turn 1."""
    ford("resolve")
    ford("join Newt --from -", stdin=NEWT)
    ford("resolve")
    return ford


def test_a_what_if_names_the_later_rulings_that_lapse(joined):
    [lapse] = joined.json(CLAIM, stdin="claim D2")["lapses"]
    assert "D2 already belongs to Avalon" in lapse["reason"]
    assert f"Turn 2, {lapse['id']}: GM brings Newt" in joined(CLAIM, stdin="claim D2")
    assert joined.json(CLAIM, stdin="claim C3")["lapses"] == []


def test_no_correction_leaves_a_seat_without_its_kingdom(joined):
    error = joined.refused(f"{CLAIM} --adopt --why late", stdin="claim D2")
    assert "Newt joined in turn 2" in error
    before = joined.json("show newt")["tracks"]
    joined(f"{CLAIM} --compensate --why late", stdin="claim D2")
    assert joined.json("show newt")["tracks"] == before


def test_an_undo_leaves_no_seat_without_its_kingdom(ford):
    ford.post("avalon", "claim D2")
    ford("resolve")
    gone = ford.json("retire avalon")["id"]
    ford("join Newt --from -", stdin=NEWT)
    assert "Newt joined" in ford.refused("rule undo", gone)
    assert "`retire` it" in ford.refused("rule undo")


def test_a_join_without_keys_says_how_to_give_them(ford):
    assert "set-up (give them with --from FILE)" in ford.refused("join Newt")


def test_a_what_if_and_its_post_tell_of_a_battle_with_another_winner(sh):
    sh.found(FORD.replace('["senmir"]', '["senmir", "yak"]'))
    duel = (CASES / "plain.toml").read_text().replace("Adam", "Avalon").replace("Bill", "Brim")
    duel = re.sub(r"(?m)^(units = ).*", r'\1["5 infantry"]', re.sub(r"(?m)^casualties.*", "", duel))
    winner = sh.json("battle -", stdin=duel)["winner"]
    sh("resolve")
    loser = {"avalon": "brim", "brim": "avalon"}[winner]
    # The loser throws its best every time, and the winner its worst.
    faces = {
        roll["address"]: roll["dice"][0]["sides"] if roll["address"].endswith(loser) else 1
        for roll in sh.json("rolls")
    }
    dice = [f"--die={address}={face}" for address, face in faces.items()]
    [upset] = sh.json("replay 1", *dice, "--adopt", "--why", "loaded")["battles"]
    assert upset["recorded"].startswith(f"{winner.title()} holds the field")
    assert upset["replayed"].startswith(f"{loser.title()} holds the field")
    assert re.search(f"The Plain +{upset['recorded']} +{upset['replayed']}", sh("corrections 1"))
    assert sh.json("verify --as public")["complete"]


def test_compensation_says_what_a_cap_kept_it_from_posting(sh):
    sh.found(
        'name = "Isle"\nrules = ["freeform"]\n[kingdoms.Tolm]\n'
        '[tracks]\noil = { start = 8, max = "10" }\nsilver = { start = 1 }'
    )
    sh("resolve")
    gifts = [f"--insert=adjust Tolm {track} by 7" for track in ("oil", "silver")]
    done = sh.json("replay 1 --option tracks.oil.max=20 --compensate --why jars", *gifts)
    assert sh.json("show tolm")["tracks"] == {"oil": 10, "silver": 8}
    assert [change["track"] for change in done["uncompensated"]] == ["oil"]


def test_undoing_a_compensation_under_fog_takes_back_its_public_note(sh):
    sh.found(f"fog = true\n{FORD}")
    sh("resolve")
    sh("replay 1 --insert 'adjust avalon wealth by 5' --compensate --why flood")
    assert "Struck: GM makes up for turn 1" in sh("rule undo")
    assert [ruling["struck"] for ruling in sh.json("rulings flood --as public")] == [True]


def test_why_tells_a_struck_ruling_and_lists_only_the_effects_that_stand(ford):
    kept = ford.json("rule adjust avalon wealth --by 1 --why gift")["id"]
    slip = ford.json("rule adjust avalon wealth --by 50 --why slip")["id"]
    ford("rule undo")
    told = {id_: ford.json("why", id_) for id_ in (kept, slip)}
    assert [(each["struck"], len(each["effects"])) for each in told.values()] == [
        (False, 1),
        (True, 0),
    ]


def test_why_spells_out_a_holding(ford):
    added = [e for e in ford.json("log") if e["fact"].get("holding") == "settlement-g4"]
    assert "Highgate" in ford("why", added[0]["id"]).splitlines()[0]


def test_a_mistyped_question_is_matched_with_those_that_were_answered(ford):
    ford.post("brim", "attempt dig")
    ford("resolve --defaults")
    assert "did you mean t1-brim-attempt-dig?" in ford.refused(
        "replay 1 --answer t1-brim-atempt-dig=Mud"
    )


def test_a_misfiled_post_lists_the_orders_that_were_added_to_it(ford):
    ford.post("brim", "raise 1 troop")
    receipt = ford.post("brim", "secret attempt spy")
    added = ford.json("order brim 'claim F3'")["receipt"]
    told = ford("rule misfiled", receipt)
    assert f"- raise 1 troop\n- claim F3 (sent after it, with the receipt {added[:16]})" in told
    assert "claim F3" not in ford("rule misfiled", added[:16])


def test_a_misfiled_post_voids_no_answer_to_another_kingdom(ford):
    ford.post("avalon", "attempt dig")
    receipt = ford.post("brim", "secret attempt spy")
    asked = [question["id"] for question in ford.json("resolve", status=3)["questions"]]
    ford("rule answers - --why so", stdin="".join(f'{id_}.answer = "Gold"\n' for id_ in asked))
    ford("rule misfiled", receipt)
    ford("resolve")
    assert "Gold" in ford("report")
    assert "attempt spy" not in ford("export - --as brim")
    assert all(ford.json("verify --as", who)["ok"] for who in ("gm", "brim", "avalon"))


def test_a_note_keeps_its_paragraphs_whatever_ends_its_lines(ford):
    Path("note.txt").write_bytes(b"One.\r\rTwo.\r")
    ford("rule note --file note.txt")
    assert ford.json("rulings")[0]["act"]["text"] == "One.\n\nTwo."


@pytest.mark.parametrize("fog", ["true", "false"])
def test_the_secrets_of_treaties_disputes_decrees_and_corrections_stay_with_their_own(sh, fog):
    sh.found(f"fog = {fog}\n{FORD}")
    sh("join Newt --from -", stdin=NEWT)
    treaty = "secret propose Pact to Brim termsmarker; they pay 90 wealth each turn"
    sh.post("avalon", f"{treaty}\nsecret attempt oldmarker")
    sh("rule tell brim tellmarker --why reasonmarker")
    sh("rule bestow on brim hiddenmarker --secret --why plot")
    sh("resolve --defaults")
    sh.post("brim", "accept Pact")
    sh("resolve --defaults")
    event = sh.json("why avalon wealth")["postings"][-1]["event"]
    sh("dispute open", event, "complaintmarker", "--by", "avalon", "--private")
    mend = "--insert 'tell newt insertmarker' --defaults --adopt --why late --settles avalon"
    sh(f"{CLAIM} {mend}", stdin=f"{treaty}\nsecret attempt newmarker")
    due = {
        "public": set(),
        "avalon": {"terms", "old", "new", "complaint"},
        "brim": {"terms", "tell", "reason"},
        "newt": {"insert"},
    }
    reading = ("rulings", "dispute list", "replay 1", "corrections 1 --superseded")
    for viewer, folder in sh.json("publish site").items():
        files = [*Path(folder).rglob("*.*"), *Path("reports").rglob(f"{viewer}.*")]
        shown = b"".join(file.read_bytes() for file in files).decode(errors="replace")
        shown += "".join(sh(command, "--as", viewer) for command in reading)
        words = {"hidden"}.union(*due.values())
        assert {word for word in words if f"{word}marker" in shown} == due[viewer]
        assert check(f"{folder}/export.jsonl").startswith("Sound")


def test_a_kingdom_s_orders_can_be_corrected_for_the_turn_in_which_it_joined(joined):
    done = joined.json("replay 2 --orders newt=- --adopt --why lost", stdin="claim E3")
    assert [c["replayed"] for c in done["changes"] if c["track"] == "size"] == [3]
    assert joined.json("verify --as newt")["complete"]


def test_under_fog_the_report_tells_that_a_kingdom_has_joined(sh):
    sh.found(f"fog = true\n{FORD}")
    sh("join Newt --from -", stdin=NEWT)
    sh("resolve")
    assert "Newt joins the game." in sh("report")
    assert "joins the game" not in sh("report --as gm")


def test_an_answer_that_another_has_replaced_is_marked_in_the_report(ford):
    ford.post("brim", "attempt dig")
    ford("resolve", status=3)
    ford("rule answer t1-brim-attempt-dig Gold --why rich --do 'tell Brim Much gold.'")
    ford("resolve")
    assert "Not used" not in ford("report --as brim") + ford("reports")
    ford("replay 1 --answer t1-brim-attempt-dig=Mud --adopt --why poor")
    assert "Not used: GM answers t1-brim-attempt-dig: Gold." in ford("report --as brim")


def test_a_war_on_a_kingdom_s_sheet_is_removed_from_the_world(ford):
    ford.post("brim", "declare war on Avalon")
    ford("resolve")
    [war] = [each["id"] for each in ford.json("show brim")["holdings"] if "war" in each["kind"]]
    assert "write `world`" in ford.refused(f"rule remove {war} from brim --why truce")
    ford(f"rule remove {war} from world --why truce")
    assert "The war of" not in ford("show brim")
