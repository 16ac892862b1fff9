"""SQLite's failures, in words that say what to do."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from eventsourcing.persistence import PersistenceError

from ledger.core.base.errors import Code, Refused
from ledger.core.base.hints import Hint, Way

READ_ONLY = "cannot be written to: it, or its folder, is read-only. Copy it to another folder"
_BY_CODE = {
    sqlite3.SQLITE_FULL: "cannot be written to: the disk is full. Make room, and try again",
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_READONLY_ROLLBACK: (
        "was left in mid-write, and is read-only: copy it and its -journal file to another folder"
    ),
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: check that its folder may be written to",
    sqlite3.SQLITE_IOERR: (
        "cannot be used: its disk is full, over its quota or failing. Mend that, and try again"
    ),
    sqlite3.SQLITE_BUSY: "is held by another program: close that, and try again",
    sqlite3.SQLITE_CONSTRAINT: "was written to meanwhile: try again",
}


def damaged(name: str, how: object) -> Refused:
    return Refused(
        f"{name} is damaged or cut short ({how})", code=Code.DAMAGED, hint=Hint(Way.RESTORE)
    )


@contextmanager
def explaining_failures(name: str) -> Iterator[None]:
    try:
        yield
    # SQLite's message may quote damaged bytes, and a row number may be too large to count on from.
    except (PersistenceError, sqlite3.Error, UnicodeDecodeError, OverflowError) as error:
        code = getattr(error.__cause__ or error, "sqlite_errorcode", 0)
        # The low byte is the kind of failure, and the rest tells its variants apart.
        if words := _BY_CODE.get(code) or _BY_CODE.get(code & 0xFF):
            raise Refused(f"{name} {words}", code=Code.UNAVAILABLE) from None
        raise damaged(name, f"{error!s:.200}") from None
