"""Each audience's audit database, built from that audience's events alone.

A database is caught up in one transaction with its cursor, so no reader meets half a turn. Where
the past has changed it is built anew in another file, so that no byte of the old one is left.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from secrets import token_hex

from ledger.access.view import View
from ledger.core.base.errors import Refused
from projections.database.odds_cache import Bookie
from projections.database.projector import Projector, branch_built
from projections.database.writer import create_tables

DATABASE = "audit.db"

# Each audience in hand holds a whole game in memory, so this many share one reading of the ledger.
_AT_ONCE = 8


def update(view: View, paths: Mapping[str, Path], scratch: Path, served: bool = False) -> None:
    """Bring the database of each viewer up to the view's head.

    `scratch` is a folder on the same disk. A `served` file is rewritten and never replaced, since
    its readers would go on with the old one.
    """
    viewers, bookie = list(paths), Bookie()
    for start in range(0, len(viewers), _AT_ONCE):
        try:
            with ExitStack() as stack:
                projectors = []
                for viewer in viewers[start : start + _AT_ONCE]:
                    opened = _transaction(view, viewer, paths[viewer], scratch, served, bookie)
                    projectors.append(Projector(stack.enter_context(opened), view, viewer, bookie))
                _project(view, projectors)
        except OverflowError:
            raise Refused(f"{view.source.name} holds a number too large for a database") from None
        except sqlite3.Error as error:
            raise Refused(
                f"the databases cannot be written ({error}): check the disk and its permissions"
            ) from None


def _project(view: View, projectors: list[Projector]) -> None:
    for commit in view.commits(min(each.commit for each in projectors) + 1):
        events = commit.events
        for projector in projectors:
            projector.take(commit.seal, events)
    for projector in projectors:
        projector.finish()


@contextmanager
def _transaction(
    view: View, viewer: str, path: Path, scratch: Path, served: bool, bookie: Bookie
) -> Iterator[sqlite3.Connection]:
    if path.exists():
        with closing(sqlite3.connect(path, timeout=60)) as connection:
            _check_ours(connection, path)
            branch = branch_built(connection, view, viewer)
            if branch == view.campaign.lineage.branch:
                with connection:
                    connection.execute("BEGIN IMMEDIATE")
                    yield connection
                return
            if branch is not None:
                bookie.recall(connection, view.narrowed(viewer).viewer)
    fresh = scratch / f"{token_hex(8)}.db"
    try:
        with closing(sqlite3.connect(fresh)) as connection:
            # Nobody reads it until it is whole, so it needs no journal.
            connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            create_tables(connection)
            connection.execute("PRAGMA synchronous = FULL")
            with connection:
                yield connection
            if served:
                with closing(sqlite3.connect(path, timeout=60)) as in_use:
                    connection.backup(in_use)
                return
        Path(f"{path}-journal").unlink(missing_ok=True)
        fresh.replace(path)
    finally:
        fresh.unlink(missing_ok=True)


def _check_ours(connection: sqlite3.Connection, path: Path) -> None:
    try:
        names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    except sqlite3.Error as error:
        raise Refused(f"{path} cannot be read ({error}): delete it, and it is built anew") from None
    if names and not names >= {"campaign", "events", "commits"}:
        raise Refused(f"{path} is some other database, so it is left alone: move it away")
