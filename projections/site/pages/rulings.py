"""Rulings and disputes."""

import re

from projections.database.rows import DisputeRow, RulingRow
from projections.site.pages.context import Context
from projections.site.pages.paging import LEAF, leaf
from projections.site.reading.archive import Archive, R

RULINGS = "SELECT d.*, e.audience FROM rulings d CROSS JOIN events e ON e.id = d.event"
DISPUTES = """
    SELECT d.*, e.text AS about, e.turn AS about_turn, r.event AS ruling, r.turn AS ruled_in,
        r.verdict, r.why
    FROM disputes d
    LEFT JOIN events e ON e.id = d.disputed
    LEFT JOIN rulings r ON r.settles = d.event AND r.struck_by IS NULL
"""
_MOST_WORDS = 12


class Ruling(RulingRow):
    """A row of `RULINGS`."""

    audience: str


class Dispute(DisputeRow):
    """A row of `DISPUTES`: a dispute, what it is about, and the ruling that has settled it."""

    about: str | None
    about_turn: int | None
    ruling: str | None
    ruled_in: int | None
    verdict: str | None
    why: str | None


def rulings(archive: Archive, number: str | None = None) -> Context:
    shown = leaf(archive, "rulings", number)
    query = f"{RULINGS} WHERE number BETWEEN ? AND ? ORDER BY number DESC"
    rows = archive.all(Ruling, query, shown.first, shown.last)
    return {"title": "Rulings", "leaf": shown, "rulings": rows}


def disputes(archive: Archive, number: str | None = None) -> Context:
    shown = leaf(archive, "disputes", number)
    query = f"{DISPUTES} WHERE d.number BETWEEN ? AND ? ORDER BY d.number DESC"
    rows = archive.all(Dispute, query, shown.first, shown.last)
    return {"title": "Disputes", "leaf": shown, "disputes": rows}


def search(archive: Archive, words: str = "") -> Context:
    """The latest rulings and disputes that hold every word."""
    # Each word is quoted, so that none can be taken for FTS syntax.
    terms = " ".join(f'"{word}"*' for word in re.findall(r"[^\W_]+", words)[:_MOST_WORDS]) or '""'

    def found(kind: type[R], query: str, table: str) -> list[R]:
        # sqlite-utils' `search` looks up the index at each call, which adds a tenth to this page.
        matches = f"SELECT rowid FROM {table}_fts WHERE {table}_fts MATCH ? ORDER BY rowid DESC"
        return archive.all(
            kind,
            f"{query} WHERE d.rowid IN ({matches} LIMIT ?) ORDER BY d.number DESC",
            terms,
            LEAF,
        )

    ruled, disputed = found(Ruling, RULINGS, "rulings"), found(Dispute, DISPUTES, "disputes")
    return {
        "title": "Search",
        "words": words,
        "rulings": ruled,
        "disputes": disputed,
        "is_cut": LEAF in (len(ruled), len(disputed)),
    }
