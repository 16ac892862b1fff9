"""The pages about the campaign as a whole."""

from collections import Counter
from itertools import groupby
from typing import Any

from ledger.core.events.envelope import CAMPAIGN, WORLD
from projections.site.drawing.maps import map_of
from projections.site.drawing.plots import fortune
from projections.site.pages.battles import battles_of
from projections.site.pages.kingdoms import standings
from projections.site.pages.paging import LEAF
from projections.site.pages.rulings import RULINGS
from projections.site.reading.archive import Archive, Row
from projections.site.reading.lines import LINES

_COLUMNS = 6
_HEADLINES = 5
_SENDERS = "SELECT kingdom FROM posts WHERE turn = ?"


def home(archive: Archive) -> dict[str, Any]:
    now = standings(archive, [archive.open_turn, archive.last_turn])
    players = [each for each in archive.kingdoms.values() if not each.npc]
    headlines = archive.all(
        f"{LINES} WHERE e.stream IN (?, ?) AND e.turn >= ? AND e.news AND NOT e.superseded "
        "AND e.for_order IS NULL AND r.event IS NULL AND g.kind IS NOT 'answer' "
        "ORDER BY e.position DESC LIMIT ?",
        CAMPAIGN,
        WORLD,
        archive.last_turn,
        _HEADLINES,
    )
    fought = battles_of(archive, archive.last_turn) + battles_of(archive, archive.open_turn)
    return {
        "title": archive.campaign.name,
        "players": players,
        "others": [each for each in archive.kingdoms.values() if each.npc],
        "standings": now,
        "columns": _telling_tracks(archive, [now.get(each.id, {}) for each in players]),
        "headlines": headlines[::-1],
        "battles": list(dict.fromkeys(fought))[-_HEADLINES:],
        "orders": archive.one(
            "SELECT count(*) AS given, count(o.failure) AS failed FROM events e "
            "JOIN orders o ON o.event = e.id WHERE e.turn = ?",
            archive.last_turn,
        ),
        "sent": {row.kingdom for row in archive.all(_SENDERS, archive.open_turn)},
        "relations": archive.all("SELECT * FROM relations WHERE ended IS NULL LIMIT ?", _HEADLINES),
        "map": map_of(archive, WORLD, archive.open_turn),
    }


def _telling_tracks(archive: Archive, sheets: list[dict[str, Row]]) -> list[str]:
    """No ruleset says which numbers matter. These are the first that play has moved."""
    interest: Counter[str] = Counter()
    for row in (row for sheet in sheets for row in sheet.values()):
        interest[row.track] += bool(row.value) + 2 * bool(row.last_posted)
    chosen = sorted((id_ for id_ in archive.tracks if id_ in interest), key=lambda t: -interest[t])
    return [id_ for id_ in archive.tracks if id_ in chosen[:_COLUMNS]]


def verify(archive: Archive) -> dict[str, Any]:
    query = "SELECT * FROM seeds WHERE turn = ? AND step = ?"
    return {
        "title": "Check it yourself",
        "seeds": archive.all(query, archive.open_turn, archive.campaign.open_step),
    }


def luck(archive: Archive) -> dict[str, Any]:
    tallies = {row.roller: row for row in archive.all("SELECT * FROM luck")}
    rollers = [id_ for id_ in (*archive.kingdoms, "") if id_ in tallies]
    return {"title": "Luck", "fortunes": [fortune(tallies[id_]) for id_ in rollers]}


def rules(archive: Archive) -> dict[str, Any]:
    every = archive.all("SELECT * FROM rules ORDER BY id LIKE 'core.%', id")
    books = groupby(every, key=lambda rule: rule.id.partition(".")[0])
    amended = f"{RULINGS} WHERE kind = 'amend' AND struck_by IS NULL ORDER BY number"
    return {
        "title": "Rules",
        "books": {name: list(book) for name, book in books},
        "amendments": archive.all(amended),
    }


def treaties(archive: Archive) -> dict[str, Any]:
    query = "SELECT * FROM relations WHERE ended IS"
    return {
        "title": "Wars and treaties",
        "in_force": archive.all(f"{query} NULL ORDER BY position DESC"),
        "ended": archive.all(f"{query} NOT NULL ORDER BY ended DESC LIMIT ?", LEAF),
    }
