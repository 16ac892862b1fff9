import re
from pathlib import Path

import pytest

from projections.markup.formats import render
from projections.markup.prose import Bullets, Heading, Item, Paragraph, Table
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


def test_why_leads_down_to_the_line_of_the_post_for_those_who_may_see_it(ford_played):
    postings = ford_played.json("why avalon wealth --turn 1")["postings"]
    assert [(p["turn"], p["amount"]) for p in postings] == [
        (0, 13),
        (1, 13),
        (1, -11),
        (1, -5),
        (1, -4),
    ]
    troops = postings[-1]["event"]
    assert "line 5 of the post" in ford_played("why", troops, "--as", "avalon")
    public = ford_played("why", troops, "--as", "public")
    assert "raise 2 troops" in public
    assert "line 5" not in public


def test_why_explains_a_number_that_is_worked_out(ford):
    assert [term["amount"] for term in ford.json("why avalon population")["terms"]] == [2, 6]
    assert ford.json("why avalon max-unrest")["value"] == 4 * 3


def test_every_event_can_be_told_and_opened(demo):
    by_topic = {entry["topic"]: entry for entry in demo.json("log")}
    assert len(by_topic) > 25
    for entry in by_topic.values():
        assert entry["text"]
        assert entry["rule"] in demo("why", entry["id"])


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


def test_discord_parts_fit_and_split_no_row_or_code_block():
    rows = [[f"row-{n}", "\U0001f451" * 30, f"end-{n}"] for n in range(200)]
    page = [
        Heading("Long"),
        Table(["a", "b", "c"], rows),
        Paragraph("word " * 1500),
        Bullets([Item("x" * 5000)]),
    ]
    parts = render(page, "discord")
    assert all(len(part.encode("utf-16-le")) <= 2 * 2000 for part in parts)
    assert all(part.count("```") % 2 == 0 for part in parts)
    assert sum(len(re.findall(r"row-(\d+) .* end-\1\n", part)) for part in parts) == 200
    assert (sum(part.count("word") for part in parts), sum(part.count("x") for part in parts)) == (
        1500,
        5000,
    )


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
