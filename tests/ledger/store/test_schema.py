"""A ledger's tables are our own, whatever eventsourcing would have made."""

import pytest
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteApplicationRecorder

from tests.tampering import sql

COLUMNS = (
    "(originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB, "
    "PRIMARY KEY (originator_id, originator_version))"
)


@pytest.fixture
def _later_eventsourcing(monkeypatch):
    def statements(recorder):
        table = recorder.events_table_name
        return [
            f"CREATE TABLE IF NOT EXISTS {table} {COLUMNS.replace('TEXT', 'text NOT NULL')}",
            f"CREATE INDEX IF NOT EXISTS {table}_topics ON {table} (topic)",
        ]

    for recorder in (SQLiteAggregateRecorder, SQLiteApplicationRecorder):
        monkeypatch.setattr(recorder, "construct_create_table_statements", statements)


@pytest.mark.usefixtures("_later_eventsourcing")
def test_new_rebuilt_and_restored_ledgers_have_the_tables_of_the_first_release(sh):
    sh.found()
    for command in ("resolve", "rebuild", "resolve", "export gm.jsonl --as gm"):
        sh(command)
    sh("restore gm.jsonl -l restored.db")
    for ledger in ("campaign.db", "restored.db"):
        assert sh.json("verify -l", ledger)["complete"]
        assert sql("SELECT 1 FROM stored_snapshots", database=ledger)
        query = "SELECT sql FROM sqlite_master WHERE type != 'trigger' AND sql IS NOT NULL"
        assert sorted(sql(query, database=ledger)) == [
            (f"CREATE TABLE stored_events {COLUMNS}",),
            (f"CREATE TABLE stored_snapshots {COLUMNS} WITHOUT ROWID",),
        ]


@pytest.mark.parametrize("more", ["CHECK (length(state))", "DEFAULT (random())", "COLLATE NOCASE"])
def test_a_table_of_our_name_and_columns_is_refused_for_anything_more(ford, more):
    sql("DROP TABLE stored_snapshots")
    sql(f"CREATE TABLE stored_snapshots {COLUMNS.replace('BLOB', f'BLOB {more}')} WITHOUT ROWID")
    assert "which turnledger did not make" in ford.refused("status")
