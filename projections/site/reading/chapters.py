"""Lines in chapters, each beside what a correction has replaced."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ledger.core.events.envelope import CAMPAIGN, WORLD
from projections.site.reading.archive import Archive
from projections.site.reading.lines import Line


class Entry(NamedTuple):
    """A line and, if it is an order, all that came of it."""

    line: Line
    results: list[Line]


class Version(NamedTuple):
    """How a chapter read before a correction."""

    entries: list[Entry]
    gone: set[str]  # the lines that the new one lacks


class Chapter(NamedTuple):
    """What one stream tells of one step."""

    step: int
    stream: str
    entries: list[Entry]
    replaced: list[Version]
    new: set[str]  # the lines that the version before lacks


def chapters(archive: Archive, lines: Iterable[Line]) -> list[Chapter]:
    """Each step's chapters, in this order: the GM, the world, the battles and each kingdom."""
    streams = [CAMPAIGN, WORLD, "battle", *(f"kingdom/{id_}" for id_ in archive.kingdoms)]
    rank = {stream: place for place, stream in enumerate(streams)}
    found: dict[tuple[int, str], dict[int | None, list[Line]]] = {}
    for line in lines:
        versions = found.setdefault((line.step, line.stream), {None: []})
        versions.setdefault(line.branch if line.superseded else None, []).append(line)
    ordered = sorted(found, key=lambda key: (key[0], rank.get(key[1], rank["battle"])))
    return [_chapter(step, stream, found[step, stream]) for step, stream in ordered]


def _chapter(step: int, stream: str, versions: dict[int | None, list[Line]]) -> Chapter:
    standing = versions.pop(None)
    earlier = [each for each in reversed(versions.values()) if _texts(each) != _texts(standing)]
    replaced = [Version(_entries(each), _only_in(each, standing)) for each in earlier]
    new = _only_in(standing, earlier[0]) if earlier else set()
    return Chapter(step, stream, _entries(standing), replaced, new)


def _texts(lines: Iterable[Line]) -> list[str]:
    return [line.text for line in lines]


def _only_in(lines: Sequence[Line], others: Sequence[Line]) -> set[str]:
    unmatched, ids = Counter(_texts(others)), set()
    for line in lines:
        unmatched[line.text] -= 1
        if unmatched[line.text] < 0:
            ids.add(line.id)
    return ids


def _entries(lines: Iterable[Line]) -> list[Entry]:
    """The lines as entries. An order stands where the last thing that came of it does."""
    entries: dict[str, Entry] = {}
    for line in lines:
        if line.for_order and (order := entries.pop(line.for_order, None)):
            order.results.append(line)
            entries[line.for_order] = order
        else:
            entries[line.id] = Entry(line, [])
    return list(entries.values())
