import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

from projections.database import schema
from projections.database.schema import TABLES
from tests.tampering import sql


class WithoutSerialize(sqlite3.Connection):
    """A connection of a Python that was built against an SQLite without these two."""

    serialize = deserialize = None


def test_publishing_needs_no_optional_part_of_sqlite(ford, monkeypatch):
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=WithoutSerialize))
    schema._model.cache_clear()
    ford("publish site")
    assert sql("SELECT name FROM campaign", database="site/public/audit.db") == [("The Ford",)]


def test_threads_each_get_empty_tables_of_their_own():
    def fill(number):
        with closing(sqlite3.connect(":memory:")) as connection:
            schema.create_tables(connection)
            connection.execute("INSERT INTO turns (id) VALUES (?)", [number])
            return [
                row for table in TABLES for row in connection.execute(f"SELECT rowid FROM {table}")
            ]

    schema._model.cache_clear()
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(fill, range(40))) == [[(number,)] for number in range(40)]
