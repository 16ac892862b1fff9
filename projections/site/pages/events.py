"""An event with its causes and effects, alone or in the record of its turn."""

from typing import Any

from projections.site.pages.rulings import DISPUTES
from projections.site.pages.turns import turn_title
from projections.site.reading import lines as story
from projections.site.reading.archive import Archive, Row

_MOST_CAUSES = 40
_MOST_EFFECTS = 100
_CAUSES = f"{story.LINES} WHERE e.id IN (SELECT cause FROM causes WHERE event = ?)"


def event(archive: Archive, id_: str) -> dict[str, Any]:
    line = archive.one(f"{story.LINES} WHERE e.id = ?", id_)
    effects = archive.all(
        f"{story.LINES} WHERE e.id IN (SELECT event FROM causes WHERE cause = ? LIMIT ?) "
        "ORDER BY e.position",
        id_,
        _MOST_EFFECTS,
    )
    return {
        "title": line.what or line.text,
        "event": line,
        "rule": archive.first("SELECT * FROM rules WHERE id = ?", line.rule),
        "battle": archive.first(
            "SELECT id, name FROM battles WHERE id = ?", line.stream.removeprefix("battle/")
        ),
        "causes": _ancestry(archive, line),
        "effects": effects,
        "more_effects": len(effects) == _MOST_EFFECTS,
        "proof": story.proofs(archive, [line]).get(id_),
        "post": story.post_of(archive, line),
        "blows": archive.all("SELECT * FROM blows WHERE event = ? ORDER BY rowid", id_),
        "disputes": archive.all(f"{DISPUTES} WHERE d.disputed = ?1 OR d.event = ?1", id_),
        "precedents": archive.all(
            f"{story.LINES} WHERE e.id IN (SELECT precedent FROM precedents WHERE event = ?1 "
            "UNION SELECT event FROM precedents WHERE precedent = ?1 "
            "UNION SELECT strikes FROM rulings WHERE event = ?1 "
            "UNION SELECT struck_by FROM rulings WHERE event = ?1 "
            "UNION SELECT settles FROM rulings WHERE event = ?1) ORDER BY e.position",
            id_,
        ),
    }


def _ancestry(archive: Archive, line: Row) -> list[tuple[Row, int]]:
    """Nearest first, down to the record, each with its depth."""
    found: dict[str, tuple[Row, int]] = {}
    stack = [(line, -1)]
    while stack and len(found) <= _MOST_CAUSES:
        each, depth = stack.pop()
        if each.id not in found:
            found[each.id] = (each, depth)
            causes = archive.all(f"{_CAUSES} ORDER BY e.position", each.id)
            stack += ((cause, depth + 1) for cause in causes)
    return list(found.values())[1:]


def record(archive: Archive, number: str) -> dict[str, Any]:
    """Every event of a turn. It stands in for their own pages where the site is only files."""
    turn = archive.turn(number)
    lines = archive.all(f"{story.LINES} WHERE e.turn = ? ORDER BY e.position", turn)
    causes: dict[str, list[Row]] = {}
    effects: dict[str, list[Row]] = {}
    for found, own, other in ((causes, "event", "cause"), (effects, "cause", "event")):
        for row in archive.all(
            f"SELECT own.id AS own, other.id, other.turn, other.text FROM events own "
            f"JOIN causes c ON c.{own} = own.id JOIN events other ON other.id = c.{other} "
            "WHERE own.turn = ? ORDER BY other.position",
            turn,
        ):
            found.setdefault(row.own, []).append(row)
    return {
        "title": f"{turn_title(turn)}: the record",
        "turn": turn,
        "lines": lines,
        "causes": causes,
        "effects": effects,
        "proofs": story.proofs(archive, lines),
    }
