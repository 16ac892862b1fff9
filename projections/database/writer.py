"""Making an audit database's tables, and putting rows in them."""

import sqlite3
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from threading import Lock
from typing import Any

from sqlite_utils import Database

from ledger.core.base.amounts import Term, exact, signed
from projections.database.schema import REFERENCES, TABLES

_LARGEST_INTEGER = 2**63 - 1
_MODEL_IN_USE = Lock()


def number(amount: Fraction | int) -> int | str:
    """As text where SQLite's integers would overflow; its column then holds the nearest real."""
    value = exact(amount) if isinstance(amount, Fraction) else amount
    return str(value) if isinstance(value, int) and abs(value) > _LARGEST_INTEGER else value


def by_line(terms: Iterable[Term]) -> str:
    return "\n".join(f"{' '.join(term.label.split())}: {signed(term.amount)}" for term in terms)


def create_tables(connection: sqlite3.Connection) -> None:
    with _MODEL_IN_USE:
        _model().backup(connection)


@cache
def _model() -> sqlite3.Connection:
    """An empty database. Making one takes longer than filling a small one, so it is done once."""
    model = sqlite3.connect(":memory:", check_same_thread=False)
    db = Database(model)
    for name, spec in TABLES.items():
        links = [(each, REFERENCES[each], "id") for each in spec.columns if each in REFERENCES]
        table = db.table(name).create(spec.columns, pk=tuple(spec.key.split()), foreign_keys=links)
        for index in spec.indexes:
            table.create_index(index.split())
        if spec.searched:
            table.enable_fts(spec.searched, create_triggers=True, tokenize="porter")
    return model


class Writer:
    """Statements are prepared once: sqlite-utils would inspect the table anew for each batch."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.execute = connection.execute

    def put(self, table: str, /, **values: object) -> None:
        """Add a row, or set these columns in the row that has this key."""
        self.execute(_upsert(table, tuple(values), "excluded.{0}"), tuple(values.values()))

    def tally(self, table: str, /, **values: object) -> None:
        """Add a row, or add these amounts to the row that has this key."""
        self.execute(_upsert(table, tuple(values), "{0} + excluded.{0}"), tuple(values.values()))

    def value(self, query: str, *parameters: object) -> Any:
        row = self.execute(query, parameters).fetchone()
        return row and row[0]

    def next_number(self, table: str) -> int:
        return int(self.value(f"SELECT max(number) FROM {table}") or 0) + 1


@cache
def _upsert(table: str, columns: tuple[str, ...], update: str) -> str:
    key = [f"[{column}]" for column in TABLES[table].key.split()]
    names = [f"[{column}]" for column in columns]
    changes = ", ".join(f"{name} = {update.format(name)}" for name in names if name not in key)
    return (
        f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))}) "
        f"ON CONFLICT ({', '.join(key)}) DO {f'UPDATE SET {changes}' if changes else 'NOTHING'}"
    )
