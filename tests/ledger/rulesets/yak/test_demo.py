"""The sample campaign shows what it is meant to, on any dice."""

from tests.support import ROOT


def test_it_plays_a_siege_by_round_with_a_sally_a_split_a_flank_and_an_ambush(sh):
    sh("play", ROOT / "campaigns" / "yak", "--seed", "any dice")
    cited = {entry["rule"] for entry in sh.json("log --as public")}
    tactics = {f"yak.tactics.{name}" for name in ("split", "flank", "ambush")}
    assert cited >= {"yak.siege", "yak.divide", *tactics}
    assert "ambush" not in sh("report --turn 2 --step 3 --as harrow")
    assert "ambush" in sh("report --turn 2 --step 4 --as harrow")
