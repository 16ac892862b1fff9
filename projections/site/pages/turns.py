"""The pages of a turn."""

from typing import Any

from ledger.core.events.envelope import CAMPAIGN, WORLD
from projections.site.drawing.maps import map_of
from projections.site.pages.battles import battles_of
from projections.site.pages.paging import leaf
from projections.site.reading import lines as story
from projections.site.reading.archive import Archive, Row

# Past this many events, a turn leaves each kingdom's part to that kingdom's own page.
_LONG_TURN = 900


def turn_title(turn: int) -> str:
    return f"Turn {turn}" if turn else "The set-up"


def turns(archive: Archive, number: str | None = None) -> dict[str, Any]:
    shown = leaf(archive, "turns", number)
    rows = archive.all(
        "SELECT t.*, (SELECT count(*) FROM battles WHERE turn = t.id) AS battles, "
        "(SELECT count(*) FROM rulings WHERE for_turn = t.id) AS rulings, "
        "EXISTS (SELECT 1 FROM corrections WHERE t.id BETWEEN from_turn AND to_turn) AS corrected "
        "FROM turns t WHERE id BETWEEN ? - 1 AND ? - 1 ORDER BY id DESC",
        shown.first,
        shown.last,
    )
    return {"title": "Turns", "leaf": shown, "turns": rows}


def turn(archive: Archive, number: str) -> dict[str, Any]:
    turn = archive.turn(number)
    corrections = corrections_of(archive, turn)
    is_long = archive.value("SELECT count(*) FROM events WHERE turn = ?", turn) > _LONG_TURN
    if is_long:
        streams = [CAMPAIGN, WORLD, f"kingdom/{archive.campaign.audience}"]
        where = "e.stream IN (?, ?, ?)"
    else:
        streams, where = [], "1" if corrections else "e.stream NOT LIKE 'battle/%'"
    lines = archive.all(
        f"{story.LINES} WHERE e.turn = ? AND {where} AND e.news "
        "AND g.kind IS NOT 'answer' ORDER BY e.position",
        turn,
        *streams,
    )
    chapters = [
        chapter
        for chapter in story.chapters(archive, lines)
        if chapter.replaced or not chapter.stream.startswith("battle/")
    ]
    battles = battles_of(archive, turn)
    return {
        "title": turn_title(turn),
        "turn": turn,
        "is_long": is_long,
        "chapters": chapters,
        "reasons": story.reasons(archive, lines),
        "corrections": corrections,
        "battles": battles,
        "battle_names": {battle.id: battle.name for battle in battles},
        "relations": archive.all(
            "SELECT * FROM relations WHERE ended IS NULL AND turn <= ?1 "
            "UNION ALL SELECT * FROM relations WHERE ended >= ?1 AND +turn <= ?1 ORDER BY position",
            turn,
        ),
        "steps": archive.all("SELECT * FROM steps WHERE turn = ? AND checkpoint IS NOT NULL", turn),
    }


def corrections_of(archive: Archive, turn: int) -> list[Row]:
    return archive.all("SELECT * FROM corrections WHERE ? BETWEEN from_turn AND to_turn", turn)


def map_(archive: Archive, number: str | None = None) -> dict[str, Any]:
    turn = archive.open_turn if number is None else archive.turn(number)
    return {"title": "The map", "turn": turn, "map": map_of(archive, WORLD, turn)}
