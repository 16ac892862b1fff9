"""Rulings and disputes."""

import re
from typing import Any

from projections.site.pages.paging import LEAF, leaf
from projections.site.reading.archive import Archive

RULINGS = "SELECT d.*, e.audience FROM rulings d CROSS JOIN events e ON e.id = d.event"
DISPUTES = """
    SELECT d.*, e.text AS about, e.turn AS about_turn, r.event AS ruling, r.turn AS ruled_in,
        r.verdict, r.why
    FROM disputes d
    LEFT JOIN events e ON e.id = d.disputed
    LEFT JOIN rulings r ON r.settles = d.event AND r.struck_by IS NULL
"""
_MOST_WORDS = 12


def rulings(archive: Archive, number: str | None = None) -> dict[str, Any]:
    shown = leaf(archive, "rulings", number)
    query = f"{RULINGS} WHERE number BETWEEN ? AND ? ORDER BY number DESC"
    return {"title": "Rulings", "leaf": shown, "rulings": archive.all(query, *shown[:2])}


def disputes(archive: Archive, number: str | None = None) -> dict[str, Any]:
    shown = leaf(archive, "disputes", number)
    query = f"{DISPUTES} WHERE d.number BETWEEN ? AND ? ORDER BY d.number DESC"
    return {"title": "Disputes", "leaf": shown, "disputes": archive.all(query, *shown[:2])}


def search(archive: Archive, words: str = "") -> dict[str, Any]:
    """The latest that hold every word. Each is quoted, so none can be taken for FTS syntax."""
    terms = " ".join(f'"{word}"*' for word in re.findall(r"[^\W_]+", words)[:_MOST_WORDS]) or '""'

    def found(query: str, table: str) -> list[Any]:
        matches = f"SELECT rowid FROM {table}_fts WHERE {table}_fts MATCH ? ORDER BY rowid DESC"
        return archive.all(
            f"{query} WHERE d.rowid IN ({matches} LIMIT ?) ORDER BY d.number DESC", terms, LEAF
        )

    ruled, disputed = found(RULINGS, "rulings"), found(DISPUTES, "disputes")
    return {
        "title": "Search",
        "words": words,
        "rulings": ruled,
        "disputes": disputed,
        "is_cut": LEAF in (len(ruled), len(disputed)),
    }
