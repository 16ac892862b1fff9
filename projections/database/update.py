"""Bringing the audit databases up to the head of the ledger.

A database is caught up in one transaction with its cursor, so no reader meets half a turn. Where
the past has changed it is built anew in another file, so that no byte of the old one is left.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from secrets import token_hex

from sqlite_utils import Database

from ledger.access.view import View
from ledger.core.base.errors import Refused
from projections.database.odds_cache import OddsCache
from projections.database.projector import Projector, branch_built
from projections.database.schema import create_tables

# Each audience in hand holds a whole game in memory, so this many share one reading of the ledger.
_AT_ONCE = 8


def update(view: View, paths: Mapping[str, Path], scratch: Path, served: bool = False) -> None:
    """Bring the database of each viewer up to the view's head.

    `scratch` is a folder on the same disk. A `served` file is rewritten and never replaced, since
    its readers would go on with the old one.
    """
    viewers, odds = list(paths), OddsCache()
    for start in range(0, len(viewers), _AT_ONCE):
        try:
            with ExitStack() as stack:
                projectors = []
                for viewer in viewers[start : start + _AT_ONCE]:
                    opened = _transaction(view, viewer, paths[viewer], scratch, served, odds)
                    projectors.append(Projector(stack.enter_context(opened), view, viewer, odds))
                _project(view, projectors)
        except OverflowError:
            raise Refused(f"{view.source.name} holds a number too large for a database") from None
        except sqlite3.Error as error:
            raise Refused(
                f"the databases cannot be written ({error}): check the disk and its permissions"
            ) from None


def _project(view: View, projectors: list[Projector]) -> None:
    for commit in view.raw_commits(min(each.commit for each in projectors) + 1):
        events = commit.events
        for projector in projectors:
            projector.take(commit.seal, events)
    for projector in projectors:
        projector.finish()


@contextmanager
def _transaction(
    view: View, viewer: str, path: Path, scratch: Path, served: bool, odds: OddsCache
) -> Iterator[Database]:
    """The viewer's database if it can be caught up, or else an empty one that will replace it."""
    if path.exists():
        with _connect(path) as db:
            _check_ours(db, path)
            branch = branch_built(db, view, viewer)
            if branch == view.campaign.lineage.branch:
                with db.conn:
                    db.execute("BEGIN IMMEDIATE")  # `atomic` would read before it had the lock
                    yield db
                return
            if branch is not None:
                odds.recall(db, view.narrowed(viewer).viewer)
    fresh = scratch / f"{token_hex(8)}.db"
    try:
        with _connect(fresh) as db:
            # Nobody reads it until it is whole, so it needs no journal.
            db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            create_tables(db.conn)
            db.execute("PRAGMA synchronous = FULL")
            with db.atomic():
                yield db
            if served:
                with _connect(path) as in_use:
                    db.conn.backup(in_use.conn)
                return
        Path(f"{path}-journal").unlink(missing_ok=True)
        fresh.replace(path)
    finally:
        fresh.unlink(missing_ok=True)


def _connect(path: Path) -> Database:
    connection = sqlite3.connect(path, timeout=60)
    return Database(connection, recursive_triggers=False, execute_plugins=False)


def _check_ours(db: Database, path: Path) -> None:
    try:
        names = {*db.table_names(), *db.view_names()}
    except sqlite3.Error as error:
        raise Refused(f"{path} cannot be read ({error}): delete it, and it is built anew") from None
    if names and not names >= {"campaign", "events", "commits"}:
        raise Refused(f"{path} is some other database, so it is left alone: move it away")
