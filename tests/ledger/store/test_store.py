import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ledger.access.draft import Draft
from ledger.core.base.audience import EVERYONE
from ledger.core.base.errors import Refused
from ledger.core.base.rules import RULING
from ledger.core.events.record import Note, Ruled
from ledger.store.store import Store
from tests.support import CASES
from tests.tampering import sql


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE stored_events SET state = x'00'",
        "DELETE FROM stored_events",
        "REPLACE INTO stored_events VALUES ('campaign', 1, 'x', x'00')",
        "REPLACE INTO stored_events (rowid, originator_id, originator_version) VALUES (1, 'x', 1)",
    ],
)
def test_events_cannot_be_changed(ford, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(statement)


def test_a_newer_format_is_refused(ford):
    ford("export public.jsonl")
    export = Path("public.jsonl")
    export.write_bytes(export.read_bytes().replace(b'"format":2', b'"format":3', 1))
    sql("PRAGMA user_version = 3")
    for command in ("status", "resolve", "verify", "status -l public.jsonl"):
        message = ford.refused(command)
        assert "format 3" in message
        assert "upgrade turnledger" in message


@pytest.mark.parametrize("content", [b"", b"name = 1\n", b"\x89PNG\r\n\x1a\n\0\0", b'{"a":1}\n'])
@pytest.mark.parametrize("command", ["status", "resolve", "verify", "order avalon pass"])
def test_a_file_that_is_no_ledger_is_refused_and_left_alone(sh, content, command):
    Path("campaign.db").write_bytes(content)
    assert "campaign.db is not a turnledger ledger" in sh.refused(command)
    assert [path.name for path in Path().iterdir()] == ["campaign.db"]


def test_another_database_is_refused_and_left_alone(sh):
    sql("CREATE TABLE recipes (name)")
    assert "not a turnledger ledger" in sh.refused("resolve")


def test_a_cut_file_gets_a_message(ford_played):
    ledger = Path("campaign.db")
    ledger.write_bytes(ledger.read_bytes()[:6000])
    assert "campaign.db is damaged or cut short" in ford_played.refused("status")


def test_a_missing_ledger_is_not_created(sh):
    assert "no ledger at campaign.db" in sh.refused("order avalon pass")
    assert list(Path().iterdir()) == []


def test_the_environment_cannot_redirect_the_store(sh, monkeypatch):
    monkeypatch.setenv("SQLITE_DBNAME", "elsewhere.db")
    monkeypatch.setenv("PERSISTENCE_MODULE", "eventsourcing.popo")
    monkeypatch.setenv("CIPHER_KEY", "nonsense")
    sh.found()
    sh("resolve")
    assert sh.json("status")["turn"] == 2
    assert [path.name for path in Path().glob("*.db*") if path.suffix != ".lock"] == ["campaign.db"]


@pytest.mark.parametrize("name", ["100% mine #2.db", "a mode=memory &.db", "r\u00e9gne.db"])
def test_odd_file_names(sh, name):
    sh("new", CASES / "ford" / "campaign.toml", "-l", name)
    assert sh.json("resolve -l", name)["turn"] == 1
    assert Path(name).stat().st_size > 0


def test_a_decision_made_on_a_stale_head_is_not_stored(ford):
    with closing(Store(Path("campaign.db"))) as store:
        stale = Draft(store, store.campaign())
        stale.record(Ruled("GM", "late", Note("stale")), EVERYONE, RULING)
        ford("rule note first")
        with pytest.raises(Refused, match="written to meanwhile"):
            stale.seal()
    assert [entry["text"] for entry in ford.json("log --topic ruled")] == ["GM writes: first"]


def test_writers_at_once_all_land_in_one_chain(ford):
    command = [sys.executable, "-m", "commands", "roll", "d6", "--for"]
    writers = [
        subprocess.Popen([*command, f"writer {n}"], stdout=subprocess.DEVNULL) for n in range(4)
    ]
    assert [writer.wait() for writer in writers] == [0] * 4
    assert [roll["address"] for roll in ford.json("rolls")] == [
        f"turn/1/free/{n}" for n in (1, 2, 3, 4)
    ]
    assert ford.json("verify")["complete"]
