"""An export or a ledger from a stranger is only data, even with all of its hashes mended."""

import json
import shutil
from functools import reduce
from pathlib import Path
from random import Random

import pytest

from tests.faults.fuzzing import NUMBERS, mangle, rounds, survives
from tests.faults.specimen import events_of, forge_at_random, read_every_way
from tests.tampering import drop_triggers, forge, sql

THEIRS = Path("theirs.jsonl")
FOR_EVER = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"


def test_exports_that_are_forged_at_random(exports):
    for seed in rounds(5):
        random = Random(seed)
        viewer = random.choice(["gm", "gm", "public", "avalon"])
        event, done = forge_at_random(random, exports[viewer], THEIRS)
        read_every_way(str(THEIRS), event, f"seed {seed}, {viewer}, {done}")
        if survives("restore", str(THEIRS), "-l", f"new.db{seed}", case=done) == 0:
            survives("resolve", "--defaults", "-l", f"new.db{seed}", case=done)
        shutil.rmtree("site", ignore_errors=True)


@pytest.mark.parametrize(
    ("topic", "path", "value"),
    [
        ("holding.added/1", "fields.columns", -1),
        ("holding.added/1", "fields.level", "metropolis-of-glass"),
        ("battle.opened/1", "sides", []),
        ("battle.round-begun/1", "round", 2**63),
        ("battle.exchanged/1", "blows", []),
        ("gm.ruled/1", "act.due", "2027-02-30T00:00:00Z"),
        ("gm.ruled/1", "act.every", -1),
    ],
)
def test_values_that_no_rule_could_have_made(exports, topic, path, value):
    *outer, key = path.split(".")
    altered = []

    def alter(event):
        holder = reduce(lambda fields, name: fields.get(name, {}), outer, event["fact"])
        if event["topic"] == topic and key in holder:
            holder[key] = value
            altered.append(event)

    THEIRS.write_text(exports["gm"], encoding="utf-8")
    forge(THEIRS, alter)
    assert 1 in read_every_way(str(THEIRS), altered[-1], path)


def test_outcomes_that_a_correction_replaced_are_only_data_too(sh, exports):
    """Nothing judges these again, so `verify` cannot take the blame off the readers."""
    ended = next(e for e in events_of(exports["gm"]) if e["topic"] == "battle.ended/1")

    def alter(event):
        if event["id"] == ended["id"]:
            event["fact"]["text"] = ""
        if event["topic"] == "battle.round-begun/1" and event["branch"] == ended["branch"]:
            event["fact"]["round"] = 10**40

    THEIRS.write_text(exports["gm"], encoding="utf-8")
    forge(THEIRS, alter)
    assert "battle.ended/1" in sh("why", ended["id"], "-l", THEIRS)
    assert "a number too large" in sh.refused("publish site -l", THEIRS)
    forge(THEIRS, lambda event: event["id"] != ended["id"] or event.update(step=99))
    sh.expects_crashes = True
    sh.refused("why", ended["id"], "-l", THEIRS)


@pytest.mark.parametrize(
    ("viewer", "told"),
    [("gm", "fails `turnledger verify` (commit 1, turn 0: "), ("public", "may have forged it")],
)
def test_a_forgery_that_trips_the_rules_is_blamed_as_far_as_it_can_be(sh, exports, viewer, told):
    def rename(event):
        if "level" in event["fact"].get("fields", {}) and event["turn"] == 0:
            event["fact"]["fields"]["level"] = "palace"

    THEIRS.write_text(exports[viewer], encoding="utf-8")
    forge(THEIRS, rename)
    sh.expects_crashes = True
    assert told in sh.refused("show avalon -l", THEIRS)


def test_a_fault_of_our_own_is_not_blamed_on_a_sound_record(ford, monkeypatch):
    monkeypatch.setattr("commands.cli.looking.emit", lambda *_: {}["slip"])
    ford.expects_crashes = True
    said = ford.refused("show avalon")
    assert "turnledger crashed (KeyError: 'slip'" in said
    assert "The fault is in the program, and campaign.db is unharmed" in said


@pytest.mark.parametrize("id_", ["../../../escaped", "..", "", "gm"])
def test_a_kingdom_cannot_name_another_folder(sh, exports, id_):
    THEIRS.write_text(exports["gm"].replace('"brim"', json.dumps(id_)), encoding="utf-8")
    forge(THEIRS, lambda _: True)
    for command in ("publish site", "reports site"):
        assert "theirs.jsonl is damaged" in sh.refused(command, "-l", THEIRS)
    assert not Path("site").exists()


@pytest.mark.parametrize(
    "statements",
    [
        ["CREATE TRIGGER t BEFORE INSERT ON stored_events BEGIN SELECT RAISE(IGNORE); END"],
        [f"CREATE TRIGGER t AFTER DELETE ON stored_snapshots BEGIN SELECT ({FOR_EVER}); END"],
        [
            "DROP TRIGGER no_replace",
            f"CREATE TRIGGER no_replace BEFORE INSERT ON stored_events BEGIN {FOR_EVER}; END",
        ],
        [
            "DROP TABLE stored_events",
            "CREATE VIEW stored_events (originator_id, originator_version, topic, state) AS "
            f"SELECT 'campaign', ({FOR_EVER}), '', ''",
        ],
        ["DROP TABLE stored_snapshots", f"CREATE VIEW stored_snapshots AS {FOR_EVER}"],
        ["ALTER TABLE stored_snapshots ADD COLUMN big AS (hex(zeroblob(400000000)))"],
        ["CREATE INDEX i ON stored_events (hex(zeroblob(400000000))) WHERE topic = ''"],
    ],
    ids=["drops-writes", "loops", "our-name", "view", "cache-view", "column", "index"],
)
def test_a_ledger_that_brings_code_of_its_own_is_not_opened(sh, exports, statements):
    for statement in statements:
        sql(statement)
    for command in ("status", "verify", "rule note x", "rebuild", "backup new.db", "publish site"):
        assert survives(*command.split()) == 1
        assert "which turnledger did not make" in sh.refused(command)


def test_a_ledger_that_an_sql_tool_has_tidied_still_opens(sh, exports):
    sql("ANALYZE")
    sql("VACUUM")
    sh("resolve --defaults")
    assert sh.json("verify")["complete"]


def test_ledgers_with_rows_of_any_type(exports):
    drop_triggers()
    whole = Path("campaign.db").read_bytes()
    values = [None, "", "seals", "kingdom/", b"\xff", 1.5, 2**63 - 1, *NUMBERS[:4]]
    for seed in rounds(6):
        random = Random(seed)
        Path("campaign.db").write_bytes(whole)
        column = random.choice(["rowid", "originator_id", "originator_version", "topic", "state"])
        value = random.choice([-1, 2**63 - 1] if column == "rowid" else values)
        rows = [row for (row,) in sql("SELECT rowid FROM stored_events")]
        row = random.choice([random.choice(rows), rows[-1], rows[-2]])
        sql(f"UPDATE OR REPLACE stored_events SET {column} = ? WHERE rowid = ?", value, row)
        for command in (
            "verify",
            "status",
            "log",
            "backup new.db",
            "resolve --defaults",
            "rebuild",
        ):
            survives(*command.split(), case=f"{column} = {value!r} in row {row}")
        Path("new.db").unlink(missing_ok=True)


def test_ledgers_with_forged_snapshots(sh, exports):
    """No seal covers these, so they need no mending."""
    whole, event = Path("campaign.db").read_bytes(), events_of(exports["gm"])[-1] | {"turn": 2}
    for seed in rounds(3):
        random = Random(seed)
        Path("campaign.db").write_bytes(whole)
        stream, step, _, state = random.choice(sql("SELECT * FROM stored_snapshots")[::-1])
        done = mangle(random, snapshot := json.loads(state), ["avalon", "brim", "wealth"])
        where = "originator_id = ? AND originator_version = ?"
        forged = json.dumps(snapshot).encode()
        sql(f"UPDATE stored_snapshots SET state = ? WHERE {where}", forged, stream, step)
        read_every_way("campaign.db", event, f"seed {seed}, {stream}, {done}")
        sh("rebuild")
        assert sh.json("verify")["complete"]
        shutil.rmtree("site", ignore_errors=True)
