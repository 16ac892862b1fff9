"""An event as a page shows it: a line, with what it posted, rolled or ruled."""

import json
from collections.abc import Iterable

from ledger.core.events import record
from projections.database.rows import Amount, EventRow, Flag, PostRow, Row
from projections.site.reading.archive import Archive

_LINES = """
    SELECT e.*, p.track, p.amount, p.balance, r.expression, r.sides, r.faces, r.total, r.source,
        r.foreseeable, coalesce(p.text, r.purpose, o.text, g.text) AS what, p.working, g.why,
        g.kind, g.struck_by, o.failure
    FROM events e
    LEFT JOIN postings p ON p.event = e.id
    LEFT JOIN rolls r ON r.event = e.id
    LEFT JOIN orders o ON o.event = e.id
    LEFT JOIN rulings g ON g.event = e.id
"""


class Line(EventRow):
    """An event `e`, with its posting `p`, roll `r`, order `o` or ruling `g`, if it has one."""

    track: str | None
    amount: Amount | None
    balance: Amount | None
    expression: str | None
    sides: str | None
    faces: str | None
    total: Amount | None
    source: str | None
    foreseeable: Flag | None
    what: str | None
    working: str | None
    why: str | None
    kind: str | None
    struck_by: str | None
    failure: str | None


def lines_where(archive: Archive, clauses: str, *parameters: object) -> list[Line]:
    """The lines that a query finds, given all of it that follows WHERE."""
    return archive.all(Line, f"{_LINES} WHERE {clauses}", *parameters)


class Reason(Row):
    """The ruling that caused an event."""

    effect: str
    event: str
    turn: int
    why: str | None


def reasons(archive: Archive, lines: Iterable[Line]) -> dict[str, Reason]:
    """The ruling behind each event that has one."""
    rows = archive.all(
        Reason,
        "SELECT c.event AS effect, r.event, r.turn, r.why FROM json_each(?) j "
        "CROSS JOIN causes c ON c.event = j.value CROSS JOIN rulings r ON r.event = c.cause",
        json.dumps([line.id for line in lines]),
    )
    return {row.effect: row for row in rows}


def post_of(archive: Archive, line: Line) -> PostRow | None:
    """The post that an event received or filed."""
    if line.topic not in (record.PostReceived.topic, record.PostFiled.topic):
        return None
    query = "SELECT * FROM posts WHERE event = ?1 OR event IN "
    return archive.first(PostRow, query + "(SELECT cause FROM causes WHERE event = ?1)", line.id)
