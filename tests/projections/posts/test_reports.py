from pathlib import Path

import pytest

from tests.support import CASES, FORD

HOSTILE = "@everyone [/code] <b> ``` *x*"


def test_a_report_tells_the_turn_and_how_to_check_it(sh):
    sh.found()
    receipt = sh.json("submit avalon", CASES / "ford/turns/001/avalon.txt")["receipt"]
    sh.post("brim", "claim A1")
    checkpoint = sh.json("resolve")["checkpoint"]
    [public] = sh.json("report")["parts"]
    commitments = sh.json("log --turn 2 --topic opened")[0]["fact"]["commitments"]
    for told in (
        "claim D2",
        "Wealth 6 (-7)",
        "A1 is not next to",
        "saltandiron",
        receipt,
        checkpoint,
        *commitments.values(),
    ):
        assert told in public
    assert "Your orders" not in public
    assert "luck salt and iron" in sh("report --as avalon")


def test_house_rules_are_marked_where_they_are_cited(ford_played):
    for command in ("why avalon wealth", "replay 1"):
        output = ford_played(command)
        assert "senmir.monthly-income (house rule)" in output
        assert "senmir.land.claim (house rule)" not in output


@pytest.fixture
def hostile(sh):
    sh.found(FORD.replace("kingdoms.Brim", f'kingdoms."{HOSTILE}"'))
    sh("rule note", f"\x1b[2J {HOSTILE}")
    sh("resolve")
    return sh


def test_players_words_stay_words(hostile):
    bbcode, markdown, discord = (
        "\n".join(hostile.json("report --format", f)["parts"])
        for f in ("bbcode", "markdown", "discord")
    )
    assert "@everyone" not in bbcode + markdown + discord
    assert bbcode.count("[code]") == bbcode.count("[/code]") > 0
    assert "<b>" not in markdown.replace("\\<", "")
    assert all(line == "```" for line in discord.splitlines() if "```" in line)
    hostile("publish site")
    assert "<b>" not in Path("site/public/index.html").read_text(encoding="utf-8")


def test_control_characters_never_reach_the_terminal(hostile):
    for command in ("report", "log", "replay 1", "log --json"):
        assert "2J" in hostile(command)
        assert "\x1b" not in hostile(command)


def test_a_battle_keeps_its_name_across_turns_and_is_never_guessed_at(sh):
    sh.found('name = "Plain"\nrules = ["yak"]\n[kingdoms.Adam]\n[kingdoms.Bill]')
    for _ in range(2):
        sh("battle", CASES / "plain.toml", "--rolled", "4,5")
    sh("resolve")
    assert "t1-the-plain or t1-the-plain-2" in sh.refused("battle --resume 'the plain'")
    sh("battle --resume t1-the-plain")
    sh("resolve")
    assert "Battle: The Plain" in sh("report")
    assert "Battle: The Plain" in sh("replay 2")
