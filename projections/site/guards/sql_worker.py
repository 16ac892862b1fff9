"""A program that runs visitors' SQL, one query after another, until its input is closed.

SQLite can limit its memory only for a whole process, and in the server's that limit would let a
query starve the ledger's connections. This imports only the standard library, to stay small.
"""

import html
import json
import os
import pickle
import re
import signal
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from threading import Timer
from typing import Literal, TypedDict

MB = 1_000_000
WORKING_MEMORY = 48 * MB
LARGEST_ROW = 3 * MB  # room for a post, which may be 1 MB

_GRACE_SECONDS = 2
_CELL_MARKUP = 40
_SLICE = 1 << 16
_LONGEST_ERROR = 1_000


class Query(TypedDict):
    uri: str
    sql: str
    parameters: dict[str, object] | list[object]
    seconds: float
    most_rows: int | None
    room: int  # how large the answer may be, once it is written out
    link: int  # the length of the request's address, which a page may repeat for a row or a blob


class Answer(TypedDict):
    columns: list[str]
    rows: list[tuple[object, ...]]
    size: int


Limit = Literal["time", "memory", "row", "answer"]
Reply = Answer | Limit | sqlite3.Error

_LIMITS: dict[int, Limit] = {sqlite3.SQLITE_INTERRUPT: "time", sqlite3.SQLITE_TOOBIG: "row"}


def hide_paths(action: int, name: str | None, *_: object) -> int:
    """Authorise all but `pragma_database_list`, which would give away the database's path."""
    tells_path = action == sqlite3.SQLITE_PRAGMA and str(name).lower() == "database_list"
    return sqlite3.SQLITE_IGNORE if tells_path else sqlite3.SQLITE_OK


def escape_fts(search: object) -> str:
    """Quote each word or phrase, to be taken as it is. Datasette's searches call this."""
    terms = re.findall(r'"([^"]*)"?|([^\s"]+)', str(search))
    return " ".join(f'"{phrase or word}"' for phrase, word in terms if phrase or word)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute(f"PRAGMA hard_heap_limit = {WORKING_MEMORY}")
    with suppress(EOFError, BrokenPipeError):  # the server has ended
        while True:
            pickle.dump(_reply(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


def _reply(query: Query) -> Reply:
    try:
        with closing(sqlite3.connect(query["uri"], uri=True)) as connection:
            _prepare(connection)
            with _time_limit(connection, query["seconds"]):
                return _answer(connection.execute(query["sql"], query["parameters"]), query)
    except MemoryError:
        return "memory"
    except sqlite3.Error as error:
        limit = _LIMITS.get(getattr(error, "sqlite_errorcode", 0))
        return limit or type(error)(str(error)[:_LONGEST_ERROR])
    except (OverflowError, UnicodeError) as error:  # a parameter or a message that does not convert
        return sqlite3.OperationalError(str(error)[:_LONGEST_ERROR])


def _prepare(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA temp_store = MEMORY")  # or a sort would fill the disk instead
    # Waits here for an update to end, so that the wait is not counted as the query's time.
    connection.executescript("BEGIN; SELECT 1 FROM sqlite_master LIMIT 1")
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LARGEST_ROW)
    connection.set_authorizer(hide_paths)
    connection.create_function("escape_fts", 1, escape_fts)
    connection.text_factory = bytearray  # decoded, a row could take four times the memory


@contextmanager
def _time_limit(connection: sqlite3.Connection, seconds: float) -> Iterator[None]:
    """Interrupt a slow query or, where SQLite is stuck within one function, end the process."""
    watchdog = Timer(seconds + _GRACE_SECONDS, os._exit, [1])
    watchdog.start()
    deadline = time.monotonic() + seconds
    connection.set_progress_handler(lambda: time.monotonic() > deadline, 1_000)
    try:
        yield
    finally:
        watchdog.cancel()


def _answer(cursor: sqlite3.Cursor, query: Query) -> Answer | Limit:
    columns = [column[0] for column in cursor.description or ()]
    # A page or a JSON object names the column in every cell.
    frame = query["link"] + sum(_CELL_MARKUP + _written_size(name.encode()) for name in columns)
    rows, size = [], frame
    for row in islice(cursor, query["most_rows"]):
        if sum(len(value) for value in row if isinstance(value, bytes | bytearray)) > LARGEST_ROW:
            return "row"
        size += frame + sum(_size(value, query["link"]) for value in row)
        if size > query["room"]:
            break
        rows.append(tuple(map(_decoded, row)))
    return Answer(columns=columns, rows=rows, size=size) if size <= query["room"] else "answer"


def _size(value: object, link: int) -> int:
    if isinstance(value, bytearray):
        return _written_size(value)
    if isinstance(value, bytes):
        return link + _written_size(value)  # a page links to a blob, and JSON may give it as text
    return len(str(value))


def _written_size(text: bytes | bytearray) -> int:
    """The length with the escapes of HTML and JSON, either of which can multiply it by six."""
    slices = (text[start : start + _SLICE] for start in range(0, len(text), _SLICE))
    return sum(len(json.dumps(html.escape(each.decode(errors="replace")))) for each in slices)


def _decoded(value: object) -> object:
    return value.decode(errors="replace") if isinstance(value, bytearray) else value


if __name__ == "__main__":
    main()
