"""Today's code must judge every step of every release as that release did."""

import json
import lzma
import re
from pathlib import Path

import pytest

from ledger.core.judging.common import COMMON
from ledger.release import FORMAT, VERSION
from ledger.rulesets import built_in, ruleset
from ledger.simulation.simulate import Simulation
from tests.compat.kept import CAMPAIGNS, HERE, faults_of, unpack, unpack_scenes
from tests.tampering import sql

RULESETS = [COMMON, *map(ruleset, built_in())]


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_a_kept_campaign_opens_plays_on_and_verifies_in_full(sh, name):
    then = unpack(name)
    for file in ("campaign.db", "own.jsonl"):
        tracks = sh.json("show", then["kingdom"], "--as", then["kingdom"], "-l", file)["tracks"]
        assert then["tracks"].items() <= tracks.items()
    assert sh.json("verify own.jsonl --expect", then["checkpoint"])["ok"]
    status = sh.json("status")
    if status["closed"]:
        sh("resolve --defaults")
    elif not status["ended"]:
        list(Simulation(Path("campaign.db"), "later").play(1))
    assert status["ended"] or f"turn {status['turn']}" in sh("report")
    assert faults_of("campaign.db", then["checkpoint"]) == []


@pytest.mark.parametrize("rules", [rules.id for rules in RULESETS])
def test_the_kept_scenes_verify_in_full(sh, rules):
    scenes = list(unpack_scenes(rules))
    assert scenes
    assert [fault for scene in scenes for fault in faults_of(scene)] == []


@pytest.fixture(scope="module")
def kept_steps():
    """What each resolved step of the kept campaigns says of the code that judged it."""
    exports = (lzma.decompress((HERE / f"{name}.jsonl.xz").read_bytes()) for name in CAMPAIGNS)
    resolved = re.compile(rb'(?m)^{"topic":"step.resolved/1".*')
    return [json.loads(line)["fact"] for export in exports for line in resolved.findall(export)]


@pytest.mark.parametrize("rules", RULESETS, ids=lambda rules: rules.id)
def test_every_revision_has_a_named_fix_and_a_kept_ledger(rules, kept_steps):
    revisions = set(range(1, rules.revision + 1))
    assert rules.changes.since == 1
    assert {fix.revision for fix in rules.changes.fixes} == revisions - {1}
    assert {step["revisions"].get(rules.id) for step in kept_steps} - {None} == revisions


def test_the_version_has_been_raised_since_ledgers_were_last_kept(kept_steps):
    """Or a changed word would look like a forgery to everyone who has the earlier code."""
    assert VERSION not in {step["release"] for step in kept_steps}


def test_the_first_write_raises_the_format_and_reading_does_not(sh):
    unpack("format-1/senmir")
    before = Path("campaign.db").read_bytes()
    for line in ("status", "verify", "report", "resolve --preview", "backup copy.db", "export out"):
        sh(line)
    sh.refused("order nobody pass")
    assert Path("campaign.db").read_bytes() == before
    assert sql("PRAGMA user_version") == sql("PRAGMA user_version", database="copy.db") == [(1,)]
    assert json.loads(Path("out").read_bytes().splitlines()[0])["format"] == FORMAT == 2
    sh("roll d6 --for Weather")
    assert sql("PRAGMA user_version") == [(2,)]
    assert sh.json("verify")["complete"]


def test_an_export_of_format_1_is_restored_and_plays_on(sh):
    scene = next(unpack_scenes("senmir"))
    sh("restore", scene)
    sh("resolve --defaults")
    assert faults_of("campaign.db") == []


def test_answers_that_were_given_to_an_older_wording_still_count(sh):
    unpack("format-1/erf-waiting")
    waiting = sh.json("resolve", status=3)["questions"]
    assert [question["id"] for question in waiting] == ["t1-brack-loan"]
    sh("rule answer t1-brack-loan 7 --why Risky")
    sh("resolve")
    assert "5%" in sh("show alder")
    assert sh.json("replay 1 --orders alder=-", stdin="borrow 2000\npass")["questions"] == []
    for sum_ in (200, 20000):
        other = sh.json("replay 1 --orders alder=-", stdin=f"borrow {sum_}", status=3)
        assert [question["id"] for question in other["questions"]] == ["t1-alder-loan"]


def test_an_old_answer_is_not_taken_for_a_question_that_it_only_includes(sh):
    unpack("format-1/erf-design")
    design = "design Slinger as infantry 2/4/1/2 with ranged"
    assert (
        sh.json("replay 1 --orders alder=-", stdin=f"{design}, tunneler\npass")["questions"] == []
    )
    other = sh.json("replay 1 --orders alder=-", stdin=design, status=3)
    assert [question["id"] for question in other["questions"]] == ["t1-alder-design-slinger"]


def test_luck_that_a_newer_python_took_for_letters_is_disclosed_as_pledged(sh):
    unpack("format-1/newer-letters")
    sh("resolve --defaults")
    words = {roll["turn"]: roll["luck"] for roll in sh.json("rolls")}
    assert words[1] == "avalon=salt\U00031350iron\nbrim=pink"
    assert words[2] == "avalon=\U00031351\nbrim=\U00031352second"
    assert sh.json("verify")["complete"]
