"""Events, arranged as they are told: in chapters, in rounds, and with their causes."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ledger.core.events import outcomes, record
from ledger.core.events.envelope import CAMPAIGN, WORLD
from ledger.core.state.dice import draw
from projections.site.reading.archive import Archive, Row

# An event, with what its line shows of a posting, a roll or a ruling.
LINES = """
    SELECT e.*, p.track, p.amount, p.balance, r.expression, r.sides, r.faces, r.total, r.source,
        r.foreseeable, coalesce(p.text, r.purpose, o.text, g.text) AS what, p.working, g.why,
        g.kind, g.struck_by, o.failure
    FROM events e
    LEFT JOIN postings p ON p.event = e.id
    LEFT JOIN rolls r ON r.event = e.id
    LEFT JOIN orders o ON o.event = e.id
    LEFT JOIN rulings g ON g.event = e.id
"""
_DICE_SHOWN = 24


class Entry(NamedTuple):
    """A line and, if it is an order, all that came of it."""

    line: Row
    results: list[Row]


class Version(NamedTuple):
    """How a chapter read before a correction."""

    entries: list[Entry]
    gone: set[str]  # the lines that the new one lacks


class Chapter(NamedTuple):
    step: int
    stream: str
    entries: list[Entry]
    replaced: list[Version]
    new: set[str]  # the lines that the version before lacks


def chapters(archive: Archive, lines: Iterable[Row]) -> list[Chapter]:
    """For each step: the GM, the world, the battles and each kingdom."""
    streams = [CAMPAIGN, WORLD, "battle", *(f"kingdom/{id_}" for id_ in archive.kingdoms)]
    rank = {stream: place for place, stream in enumerate(streams)}
    found: dict[tuple[int, str], dict[int | None, list[Row]]] = {}
    for line in lines:
        versions = found.setdefault((line.step, line.stream), {None: []})
        versions.setdefault(line.branch if line.superseded else None, []).append(line)
    ordered = sorted(found, key=lambda key: (key[0], rank.get(key[1], rank["battle"])))
    return [_chapter(step, stream, found[step, stream]) for step, stream in ordered]


def _chapter(step: int, stream: str, versions: dict[int | None, list[Row]]) -> Chapter:
    standing = versions.pop(None)
    earlier = [each for each in reversed(versions.values()) if _texts(each) != _texts(standing)]
    replaced = [Version(_entries(each), _only_in(each, standing)) for each in earlier]
    new = _only_in(standing, earlier[0]) if earlier else set()
    return Chapter(step, stream, _entries(standing), replaced, new)


def _texts(lines: Iterable[Row]) -> list[str]:
    return [line.text for line in lines]


def _only_in(lines: Sequence[Row], others: Sequence[Row]) -> set[str]:
    unmatched, ids = Counter(_texts(others)), set()
    for line in lines:
        unmatched[line.text] -= 1
        if unmatched[line.text] < 0:
            ids.add(line.id)
    return ids


def _entries(lines: Iterable[Row]) -> list[Entry]:
    """An order stands where the last thing that came of it does."""
    entries: dict[str, Entry] = {}
    for line in lines:
        if order := entries.pop(line.for_order, None):
            order.results.append(line)
            entries[line.for_order] = order
        else:
            entries[line.id] = Entry(line, [])
    return list(entries.values())


def reasons(archive: Archive, lines: Iterable[Row]) -> dict[str, Row]:
    """The ruling behind each event that has one."""
    rows = archive.all(
        "SELECT c.event AS effect, r.event, r.turn, r.why FROM json_each(?) j "
        "CROSS JOIN causes c ON c.event = j.value CROSS JOIN rulings r ON r.event = c.cause",
        json.dumps([line.id for line in lines]),
    )
    return {row.effect: row for row in rows}


class Round(NamedTuple):
    number: int  # 0 for the muster
    lines: list[Row]
    dice: dict[str, dict[str, Row]]  # for each exchange, each side's roll


def rounds(lines: Iterable[Row]) -> list[Round]:
    found = [Round(0, [], {})]
    for line in lines:
        before, dice = found[-1].lines, dict[str, Row]()
        if line.topic == outcomes.Exchanged.topic:
            while before and before[-1].faces and before[-1].kingdom not in (None, *dice):
                roll = before.pop()
                dice[roll.kingdom] = roll
        if line.round not in (None, found[-1].number):
            is_unannounced = line.topic == outcomes.Exchanged.topic and not dice
            found.append(Round(line.round, _take_lead_up(before) if is_unannounced else [], {}))
        if line.news:
            found[-1].lines.append(line)
            found[-1].dice[line.id] = dice
    return found


def _take_lead_up(lines: list[Row]) -> list[Row]:
    """A round that is marked by its exchange alone began with the first roll since the last."""
    start = len(lines)
    for place, line in reversed(list(enumerate(lines))):
        if line.topic == outcomes.Exchanged.topic:
            break
        start = place if line.faces else start
    taken, lines[start:] = lines[start:], []
    return taken


class Throw(NamedTuple):
    """One die, worked out again from its seed."""

    sides: int
    face: int
    draw: str
    share: str  # of the way from 0 to 2^256
    scaled: str
    gives: int


class Proof(NamedTuple):
    roll: Row
    throws: list[Throw]
    more: int


def proofs(archive: Archive, lines: Iterable[Row]) -> dict[str, Proof]:
    query = """SELECT r.*, s.owner, s.commitment, s.revealed FROM rolls r
        LEFT JOIN seeds s ON s.id = r.seed WHERE r.event = ?"""
    return {line.id: _proof(archive.one(query, line.id)) for line in lines if line.source}


def _proof(roll: Row) -> Proof:
    if not (roll.revealed and roll.faces):
        return Proof(roll, [], 0)
    dice = list(zip(map(int, roll.sides.split(",")), map(int, roll.faces.split(",")), strict=True))
    throws = []
    for index, (sides, face) in enumerate(dice[:_DICE_SHOWN]):
        drawn = draw(roll.revealed, roll.luck, roll.address, index)
        gives = (drawn * sides >> 256) + 1
        throws.append(
            Throw(sides, face, f"{drawn:064x}", _cut(drawn, 6), _cut(drawn * sides, 3), gives)
        )
    return Proof(roll, throws, len(dice) - len(throws))


def _cut(draw: int, places: int) -> str:
    """Over 2^256, and never rounded up, which could show the wrong whole part."""
    whole, part = divmod(draw * 10**places >> 256, 10**places)
    return f"{whole}.{part:0{places}}"


def post_of(archive: Archive, line: Row) -> Row | None:
    """The post that an event received or filed."""
    if line.topic not in (record.PostReceived.topic, record.PostFiled.topic):
        return None
    query = "SELECT * FROM posts WHERE event = ?1 OR event IN "
    return archive.first(query + "(SELECT cause FROM causes WHERE event = ?1)", line.id)
