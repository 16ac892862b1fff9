"""An audit database, as the pages read it."""

import sqlite3
from collections import namedtuple
from functools import cache, cached_property
from typing import Any, NamedTuple

from ledger.core.events.envelope import WORLD

Row = Any  # a named tuple, whose fields are the columns of its query

_COLOURS = 8


class Missing(Exception):
    """There is no such page, or none for this audience."""


class Banner(NamedTuple):
    """How a kingdom is shown. Its initials tell it apart where its colour does not."""

    id: str
    name: str
    initials: str
    colour: str = "kn"
    player: str = ""
    status: str = ""
    npc: bool = True
    hidden: bool = True


class Archive:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.campaign = self.one("SELECT * FROM campaign")
        self.open_turn: int = self.campaign.open_turn
        self.last_turn = self.before(self.open_turn)

    def before(self, turn: int) -> int:
        """A game that moved in has no turns between its set-up and its first."""
        return turn - 1 if turn > self.campaign.first_turn else 0

    def after(self, turn: int) -> int:
        return turn + 1 if turn else int(self.campaign.first_turn)

    def turns_since(self, first: int) -> list[int]:
        """The open one too."""
        return [0] * (not first) + [*range(max(first, self.after(0)), self.open_turn + 1)]

    def all(self, query: str, *parameters: object) -> list[Row]:
        cursor = self._connection.cursor()
        cursor.row_factory = None
        cursor.execute(query, parameters)
        return list(map(_row_type(cursor.description)._make, cursor))

    def first(self, query: str, *parameters: object) -> Row | None:
        return next(iter(self.all(query, *parameters)), None)

    def one(self, query: str, *parameters: object) -> Row:
        if (row := self.first(query, *parameters)) is None:
            raise Missing
        return row

    def value(self, query: str, *parameters: object) -> Any:
        row = self.first(query, *parameters)
        return row and row[0]

    @cached_property
    def kingdoms(self) -> dict[str, Banner]:
        """The players' first, and each in the order founded."""
        return {
            row.id: Banner(
                row.id,
                row.name,
                _initials(row.name),
                "kn" if row.npc else f"k{place % _COLOURS}",
                row.player or "",
                row.status or "",
                bool(row.npc),
                bool(row.hidden),
            )
            for place, row in enumerate(self.all("SELECT * FROM kingdoms ORDER BY npc, number"))
        }

    def banner(self, id_: str) -> Banner:
        """A correction can leave events about a kingdom that now never was."""
        return self.kingdoms.get(id_) or Banner(id_, id_, _initials(id_))

    @cached_property
    def tracks(self) -> dict[str, str]:
        return dict(self.all("SELECT id, name FROM tracks ORDER BY number, id"))

    @cached_property
    def house_rules(self) -> set[str]:
        return {row.id for row in self.all("SELECT id FROM rules WHERE house")}

    def date(self, turn: int) -> str:
        return self.value("SELECT date FROM turns WHERE id = ?", turn) or ""

    def turn(self, text: str) -> int:
        """A turn as an address names it. The open one has pages too."""
        if (turn := whole(text)) > self.open_turn or 0 < turn < self.after(0):
            raise Missing
        return turn

    @cached_property
    def has_map(self) -> bool:
        return self.first("SELECT 1 FROM _pictures WHERE subject = ? LIMIT 1", WORLD) is not None

    def picture(self, subject: str, number: int) -> bytes | None:
        query = "SELECT picture FROM _pictures WHERE subject = ? AND number <= ?"
        picture: bytes | None = self.value(f"{query} ORDER BY number DESC LIMIT 1", subject, number)
        return picture


def whole(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 13):
        raise Missing
    return int(text)


@cache
def _row_type(description: tuple[tuple[Any, ...], ...]) -> Any:
    return namedtuple("Row", [column[0] for column in description], rename=True)


def _initials(name: str) -> str:
    words = [word for word in name.split() if word[0].isalnum()] or [name]
    words = [word for word in words if not word.islower() and word != "The"] or words
    if len(words) == 1:
        return words[0][:2].upper()
    return words[0][0].upper() + (words[-1][:2] if words[-1].isdecimal() else words[-1][0].upper())
