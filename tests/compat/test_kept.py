"""Ledgers and exports as a release wrote them. They are never written again.

Each ledger is its ruleset's sample campaign, and each export is its first kingdom's. Beside them
is what the ledger then said: its checkpoint, and that kingdom's tracks.
"""

import json
import lzma
from pathlib import Path

import pytest
from msgspec.structs import replace

from ledger.rulesets import built_in, senmir
from ledger.simulate import Simulation

KEPT = Path(__file__).with_name("format-1")


def unpack(name):
    for kept, file in ((f"{name}.db.xz", "campaign.db"), (f"{name}.jsonl.xz", "own.jsonl")):
        Path(file).write_bytes(lzma.decompress((KEPT / kept).read_bytes()))
    return json.loads((KEPT / f"{name}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", built_in())
def test_a_kept_campaign_opens_verifies_and_plays_on(sh, name):
    then = unpack(name)
    for file in ("campaign.db", "own.jsonl"):
        tracks = sh.json("show", then["kingdom"], "--as", then["kingdom"], "-l", file)["tracks"]
        assert then["tracks"].items() <= tracks.items()
    assert sh.json("verify own.jsonl --expect", then["checkpoint"])["ok"]
    [turn] = Simulation(Path("campaign.db"), "later").play(1)
    assert f"turn {turn}" in sh("report")
    found = sh.json("verify --expect", then["checkpoint"])
    assert all("other revisions" in each["message"] for each in found["unchecked"])


def test_a_changed_outcome_needs_a_new_revision(sh, monkeypatch):
    unpack("senmir")
    rules = senmir.RULESET
    no_income = replace(rules, realm=replace(rules.realm, phases=rules.realm.phases[3:]))
    monkeypatch.setattr(senmir, "RULESET", no_income)
    assert not sh.json("verify", status=1)["ok"]
    monkeypatch.setattr(senmir, "RULESET", replace(no_income, revision=rules.revision + 1))
    assert sh.json("verify")["ok"]
