"""Battles, round by round."""

from fractions import Fraction
from typing import Any

from ledger.core.kit.odds import percent
from projections.site.drawing.maps import map_of
from projections.site.pages.paging import leaf
from projections.site.reading import lines as story
from projections.site.reading.archive import Archive, Row

_FIELDS_DRAWN = 12


def battles_of(archive: Archive, turn: int) -> list[Row]:
    return archive.all("SELECT * FROM battles WHERE turn = ?1 OR ended = ?1 ORDER BY number", turn)


def battles(archive: Archive, number: str | None = None) -> dict[str, Any]:
    shown = leaf(archive, "battles", number)
    query = "SELECT * FROM battles WHERE number BETWEEN ? AND ? ORDER BY number DESC"
    return {"title": "Battles", "leaf": shown, "battles": archive.all(query, *shown[:2])}


def _likelihood(fought: Row, odds: dict[str, Row]) -> str:
    """Of the result. Nobody's victory has the chance that the sides leave over."""
    if not (fought.result and odds):
        return ""
    if fought.winner in odds:
        return str(odds[fought.winner].text)
    left = 1 - sum(row.chance for row in odds.values())
    return percent(max(Fraction(left), Fraction(1, 10**6)))  # it happened, so it was not impossible


def battle(archive: Archive, id_: str) -> dict[str, Any]:
    fought, stream = archive.one("SELECT * FROM battles WHERE id = ?", id_), f"battle/{id_}"
    lines = archive.all(
        f"{story.LINES} WHERE e.stream = ? AND NOT e.superseded ORDER BY e.position", stream
    )
    blows: dict[str, list[Row]] = {}
    for blow in archive.all("SELECT * FROM blows WHERE battle = ? ORDER BY rowid", id_):
        blows.setdefault(blow.event, []).append(blow)
    # A picture is kept under the round that it comes before, and shown after the one that made it.
    drawn = [n for (n,) in archive.all("SELECT number FROM _pictures WHERE subject = ?", stream)]
    drawn = sorted({*drawn[: _FIELDS_DRAWN - 1], *drawn[-1:]})
    odds = {row.kingdom: row for row in archive.all("SELECT * FROM odds WHERE battle = ?", id_)}
    return {
        "title": fought.name,
        "battle": fought,
        "odds": odds,
        "likelihood": _likelihood(fought, odds),
        "rounds": story.rounds(lines),
        "blows": blows,
        "fields": {number - 1: map_of(archive, stream, number) for number in drawn},
        "reasons": story.reasons(archive, lines),
    }
