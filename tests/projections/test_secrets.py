"""A marker in each kind of secret must reach no byte of another audience's files or output."""

import re
from pathlib import Path

import pytest

from tests.support import FORD

FOG = f"fog = true\n{FORD}"
READING = ("status", "log", "rolls", "report --turn 0", "report --turn 1", "replay 1", "rules")


def play_secrets(sh, setup):
    """Returns each marker, with who may see it."""
    sh.found(f"# commentmarker\n{setup}", seed="seedmarker")
    sh.post("avalon", "attempt replacedmarker")
    sh.post(
        "avalon", "storymarker\n[orders]\nsecret attempt ordermarker\nattempt openmarker\n[/orders]"
    )
    sh("order brim", "secret every turn attempt standingmarker", "--key", "keymarker")
    sh("roll d20 --secret --for rollmarker")
    sh("rule adjust brim wealth --by 7 --secret --why rulingmarker")
    sh("rule note notemarker --to brim")
    secret = sh.json("resolve", status=3)["questions"][0]["id"]
    sh("rule answer", secret, "answermarker", "--why", "reasonmarker")
    sh("resolve --defaults")
    sh.post("brim", "attempt unresolvedmarker")
    seeds = [entry["fact"]["seeds"] for entry in sh.json("log --topic seeds-drawn")[1:]]
    return {
        **{f"{word}marker": set() for word in ("comment", "seed", "roll", "ruling")},
        **{
            f"{word}marker": {"avalon"}
            for word in ("replaced", "story", "order", "answer", "reason")
        },
        **{f"{word}marker": {"brim"} for word in ("standing", "key", "note", "unresolved")},
        "openmarker": {"avalon"} if setup is FOG else {"public", "avalon", "brim"},
        **{seeds[0][kingdom]: {kingdom} for kingdom in ("avalon", "brim")},
        **{seed: set() for seed in (seeds[0]["gm"], *seeds[1].values())},
    }


@pytest.mark.parametrize("setup", [FORD, FOG], ids=["open", "fog"])
def test_each_audience_holds_its_own_secrets_and_no_others(sh, setup):
    markers = play_secrets(sh, setup)
    for viewer, folder in sh.json("publish site").items():
        shown = [file.read_bytes() for file in Path(folder).rglob("*.*")]
        shown += [sh(command, "--as", viewer, "--json").encode() for command in READING]
        found = {marker for marker in markers if any(marker.encode() in each for each in shown)}
        assert found == {marker for marker, viewers in markers.items() if viewer in viewers}
        assert sh.json("verify", Path(folder) / "export.jsonl")["ok"]


def test_a_secret_ruling_hides_its_reason_and_not_its_amount(ford):
    ruling = ford.json("rule adjust brim wealth --by 7 --secret --why bribery")["id"]
    posting = ford.json("why brim wealth --as public")["postings"][-1]
    assert posting["amount"] == 7
    assert ford.json("why", posting["event"], "--as", "public")["causes"] == []
    assert [cause["id"] for cause in ford.json("why", posting["event"])["causes"]] == [ruling]
    assert "no event" in ford.refused("why", ruling, "--as", "brim")


def test_under_fog_a_kingdom_sees_only_its_own_sheet(sh):
    sh.found(FOG)
    sh.post("avalon", "claim D2")
    sh("resolve")
    assert sh.json("show avalon --as avalon")["tracks"]["size"] == 3
    assert sh.json("check avalon -", stdin="claim E2")["after"]["size"] == 4
    for command in ("show avalon --as brim", "why avalon wealth --as public"):
        assert "hidden" in sh.refused(command)
    assert set(re.findall(r"Camelot|Highgate|\bD2\b", sh("export - --as brim"))) == {"Highgate"}


def test_a_secret_with_no_visible_effect_leaves_the_public_record_alike(sh):
    def public_record(post, *ruling):
        sh.found()
        sh.post("avalon", post)
        sh(*ruling)
        sh("resolve --defaults")
        export = sh("export -")
        Path("campaign.db").unlink()
        return re.sub(r'"[0-9a-f]{32,64}"|"[a-z2-7]{12}"|"(at|sent)":"[^"]+"', "*", export)

    plain = public_record("claim D2", "rule note hello --to brim")
    assert "claim D2" in plain
    assert plain == public_record("secret attempt spy\nclaim D2", "roll 9d6 --secret --for plot")
