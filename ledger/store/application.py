"""The eventsourcing application behind a ledger file."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, cast

from eventsourcing.application import Application
from eventsourcing.persistence import (
    EventStore,
    InfrastructureFactory,
    JSONTranscoder,
    Mapper,
    StoredEvent,
)
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore, SQLiteFactory
from eventsourcing.utils import Environment
from msgspec import Struct

from ledger.core.events.codec import Damaged
from ledger.release import FORMAT
from ledger.store.modes import OWNER_ONLY
from ledger.store.schema import DEFINITIONS, SCHEMA
from ledger.store.sniffing import uri_of

APPLICATION_ID = int.from_bytes(b"TLdg", "big")
BUSY_SECONDS = 30

# Hops along the index from one stream to the next, where DISTINCT would read every row.
_STREAMS_BETWEEN = """
WITH RECURSIVE streams(id) AS (
    SELECT ?1
    UNION ALL
    SELECT (SELECT min(originator_id) FROM stored_events WHERE originator_id > id) FROM streams
    WHERE id < ?2
)
SELECT id FROM streams WHERE id > ?1 AND id < ?2
"""


# An SQL tool that edits a row may leave text, or nothing, where there were bytes.
_ROWS_AFTER = """
SELECT rowid, {}, ifnull(CAST(state AS BLOB), x'')
FROM stored_events WHERE rowid > ? ORDER BY rowid LIMIT ?
"""
_PAGE = 500


class Row(Struct, frozen=True):
    """What eventsourcing calls a domain event: here, bytes at a place in a stream.

    Events are encoded before they get here, because the seal must cover the bytes that are stored.
    """

    originator_id: str
    originator_version: int
    topic: str
    state: bytes


class _VerbatimMapper(Mapper[str]):
    """The stock mapper fails on Structs, and imports whatever class a file names."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        row: Row = domain_event
        return StoredEvent(row.originator_id, row.originator_version, row.topic, row.state)

    def to_domain_event(self, stored_event: StoredEvent) -> Row:
        if not isinstance(stored_event.originator_version, int):
            raise Damaged("a row has no version")
        state: object = stored_event.state
        return Row(
            str(stored_event.originator_id),
            stored_event.originator_version,
            stored_event.topic,
            state if isinstance(state, bytes) else str(state).encode(),
        )


class PagedEvents(EventStore[str]):
    """Reads a stream a page at a time, so that loading an early turn need not fetch the rest."""

    def get(self, originator_id: str, *, gt: int | None = None, **_: Any) -> Iterator[Any]:
        while page := list(super().get(originator_id, gt=gt, limit=_PAGE)):
            yield from page
            if len(page) < _PAGE:
                return
            gt = page[-1].originator_version


class LedgerApplication(Application[str]):
    def __init__(self, path: Path, create: bool = False) -> None:
        if create:
            path.touch(OWNER_ONLY)
        super().__init__(
            {
                "SQLITE_DBNAME": f"{uri_of(path)}?mode={'rwc' if create else 'rw'}",
                "SQLITE_LOCK_TIMEOUT": str(BUSY_SECONDS),
                "ORIGINATOR_ID_TYPE": "text",
                "IS_SNAPSHOTTING_ENABLED": "y",
                "CREATE_TABLE": "n",
            }
        )
        if create:
            with self.datastore.transaction(commit=True) as cursor:
                cursor.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                cursor.execute(f"PRAGMA user_version = {FORMAT}")
                for statement in SCHEMA:
                    cursor.execute(statement)

    def construct_env(self, name: str, env: Mapping[str, str] | None = None) -> Environment:
        """Leaves out the process's environment, which could redirect or encrypt the store."""
        return Environment(name, dict(env or {}))

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        factory = SQLiteFactory(env)
        # Keeps the library from switching to WAL. With a rollback journal the one file is always
        # whole, and opens in a folder that is read-only, shared or synced.
        factory.datastore.pool.is_journal_mode_wal = True
        return factory

    def construct_mapper(self) -> Mapper[str]:
        return _VerbatimMapper(JSONTranscoder())

    @property
    def datastore(self) -> SQLiteDatastore:
        return cast(SQLiteApplicationRecorder, self.recorder).datastore

    @property
    def snapshot_store(self) -> EventStore[str]:
        assert self.snapshots is not None
        return self.snapshots

    def pragma(self, name: str) -> int:
        with self.datastore.transaction(commit=False) as cursor:
            cursor.execute(f"PRAGMA {name}")
            return int(cursor.fetchone()[0])

    def raise_format(self) -> None:
        """Mark the file, so that an older release asks for an upgrade and does not see damage."""
        if self.pragma("user_version") < FORMAT:
            with self.datastore.transaction(commit=True) as cursor:
                cursor.execute(f"PRAGMA user_version = {FORMAT}")

    def definitions(self) -> list[tuple[object, object, object]]:
        with self.datastore.transaction(commit=False) as cursor:
            cursor.execute(DEFINITIONS)
            return list(map(tuple, cursor.fetchall()))

    def ends_in_mid_page(self, path: Path) -> bool:
        """SQLite misses a cut in the last page, and reads zeroes for what is gone."""
        with self.datastore.transaction(commit=False) as cursor:
            # Reading the count takes a lock, so that no write is under way.
            cursor.execute("PRAGMA page_count")
            cursor.execute("PRAGMA page_size")
            return bool(path.stat().st_size % cursor.fetchone()[0])

    def position_of(self, stream: str, version: int) -> int | None:
        """Where a row lies in the application's one sequence."""
        with self.datastore.transaction(commit=False) as cursor:
            cursor.execute(
                "SELECT rowid FROM stored_events "
                "WHERE originator_id = ? AND originator_version = ?",
                (stream, version),
            )
            row = cursor.fetchone()
        return row[0] if row else None

    def rows_after(self, position: int, columns: str, limit: int) -> list[tuple[Any, ...]]:
        """Each row's position, these columns and its bytes.

        The recorder's `select_notifications` would take longer than decoding them.
        """
        with self.datastore.transaction(commit=False) as cursor:
            cursor.sqlite_cursor.row_factory = None
            cursor.execute(_ROWS_AFTER.format(columns), (position, limit))
            rows: list[tuple[Any, ...]] = cursor.fetchall()
        return rows

    def latest(self, stream: str) -> Row | None:
        return cast(Row | None, next(self.events.get(stream, desc=True, limit=1), None))

    def streams_under(self, prefix: str) -> list[str]:
        with self.datastore.transaction(commit=False) as cursor:
            cursor.execute(_STREAMS_BETWEEN, (prefix, f"{prefix[:-1]}{chr(ord(prefix[-1]) + 1)}"))
            return [str(row[0]) for row in cursor.fetchall()]
