"""Telling a database from any other file, without opening a database ourselves.

On POSIX, closing any descriptor of a file drops every lock that the process holds on it. Another
thread may be in mid-write, so only SQLite, which knows of that, ever opens a ledger.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from ledger.core.base.errors import Refused

_SMALLEST_PAGE = 512


def uri_of(path: Path) -> str:
    # `Path.as_uri` would make a host of a Windows share's server, which SQLite refuses.
    name = path.resolve().as_posix()
    return "file://" + quote(name if name.startswith("/") else f"/{name}", errors="surrogateescape")


def is_database(path: Path) -> bool:
    """Whether a file is a database. A damaged one counts, unless its very header is gone."""
    if not path.is_file() or path.stat().st_size < _SMALLEST_PAGE:
        return False
    try:
        # As immutable, it waits for no writer and plays back no journal.
        with closing(sqlite3.connect(f"{uri_of(path)}?immutable=1", uri=True)) as connection:
            connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CANTOPEN)
    return True


def open_plain(path: Path) -> BinaryIO:
    """The one way to read a file that a user has named, since they may have named the ledger."""
    if is_database(path):
        raise Refused(f"{path} is a database, and not plain text: name another file")
    return path.open("rb")
