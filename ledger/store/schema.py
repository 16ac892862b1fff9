"""All that a ledger's SQLite file may define. Anything else could be a stranger's code."""

from collections.abc import Iterable

from ledger.core.base.errors import Code, Refused

_COLUMNS = (
    "(originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB, "
    "PRIMARY KEY (originator_id, originator_version))"
)
_APPEND_ONLY = "BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"

# The tables are made from these words and not from eventsourcing's, which any release may change.
SNAPSHOTS_TABLE = f"CREATE TABLE IF NOT EXISTS stored_snapshots {_COLUMNS} WITHOUT ROWID"
SCHEMA = (
    f"CREATE TABLE stored_events {_COLUMNS}",
    SNAPSHOTS_TABLE,
    f"CREATE TRIGGER no_update BEFORE UPDATE ON stored_events {_APPEND_ONLY}",
    f"CREATE TRIGGER no_delete BEFORE DELETE ON stored_events {_APPEND_ONLY}",
    # REPLACE deletes a row without firing the trigger above.
    "CREATE TRIGGER no_replace BEFORE INSERT ON stored_events WHEN EXISTS ("
    "SELECT 1 FROM stored_events WHERE rowid = NEW.rowid OR "
    "(originator_id = NEW.originator_id AND originator_version = NEW.originator_version)"
    f") {_APPEND_ONLY}",
)

# Word for word as SQLite keeps them. Old ledgers hold these, so none is ever taken out.
_KNOWN = {
    *(statement.replace(" IF NOT EXISTS", "") for statement in SCHEMA),
    "CREATE TABLE sqlite_stat1(tbl,idx,stat)",  # left by ANALYZE, which some browsers run
    "CREATE TABLE sqlite_stat4(tbl,idx,neq,nlt,ndlt,sample)",
}

DEFINITIONS = "SELECT type, name, sql FROM sqlite_master WHERE sql IS NOT NULL"


def check_schema(definitions: Iterable[tuple[object, object, object]], ledger: str) -> None:
    """Refuse a view, trigger, index or computed column, which would run when a row is used."""
    for kind, name, sql in definitions:
        if sql not in _KNOWN:
            raise Refused(
                f"{ledger} holds the {kind!s:.10} {name!r:.60}, which turnledger did not make and "
                "will not run: drop it with an SQL tool, or go back to a copy",
                code=Code.DAMAGED,
            )
