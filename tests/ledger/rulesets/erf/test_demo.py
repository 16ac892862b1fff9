from tests.support import ROOT


def test_three_sides_play_16_turns_and_mossgate_falls(sh):
    sh("play", ROOT / "campaigns" / "erf", "--seed", "any dice will do")
    status = sh.json("status")
    assert (len(status["kingdoms"]), status["turn"]) == (3, 17)
    assert "Thornwold takes Mossgate from Marrowfen." in sh("report --turn 15")
