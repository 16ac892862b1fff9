"""A page for a terminal: in colour, and folded to its width."""

import textwrap
from collections.abc import Iterator
from typing import assert_never

from projections.markup.formats import aligned, one_line, printable, render, width
from projections.markup.prose import (
    Bad,
    Block,
    Bullets,
    Code,
    Doubtful,
    Good,
    Heading,
    Page,
    Paragraph,
    Table,
    is_empty,
)

_BOLD, _UNDERLINED = 1, 4
_COLOURS = {Bad: 31, Good: 32, Doubtful: 33}
_NARROWEST = 24  # for a column that is folded
_GAP = "  "


def for_terminal(page: Page, columns: int) -> str:
    return "\n\n".join("\n".join(_lines(block, columns)) for block in page if not is_empty(block))


def _styled(text: str, code: int | None) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if code and text.strip() else text


def _toned(text: str, like: object) -> str:
    return _styled(text, next((n for tone, n in _COLOURS.items() if isinstance(like, tone)), None))


def _lines(block: Block, columns: int) -> Iterator[str]:
    match block:
        case Heading():
            yield from (_styled(line, _BOLD) for line in render([block])[0].split("\n"))
        case Bullets(items):
            for item in items:
                margin = _GAP * item.depth
                folded = _folded(one_line(item.text), columns - len(margin) - 2)
                for number, line in enumerate(folded):
                    yield margin + (_GAP if number else "- ") + _toned(line, item.text)
        case Table():
            yield from _table(block, columns)
        case Paragraph(text) | Code(text):
            # Never folded: it may hold a command to copy.
            yield _toned(printable(text), text)
        case _:
            assert_never(block)


def _folded(text: str, room: int) -> list[str]:
    """The text in lines, with hashes and ids kept whole."""
    room = max(room, _NARROWEST)
    return textwrap.wrap(text, room, break_long_words=False, break_on_hyphens=False) or [""]


def _table(table: Table, columns: int) -> Iterator[str]:
    """A table's lines. The last column folds under itself or, with no room, below its row."""
    header, *rows = aligned(table)
    margin = sum(width(cell + _GAP) for cell in header[:-1])
    below = columns - margin < min(_NARROWEST, width(header[-1]))
    indent = 2 * len(_GAP) if below else margin
    if any(table.header):
        shown = _GAP.join(header[:-1] if below else header).rstrip()
        yield _styled(shown, _UNDERLINED)
    for cells, given in zip(rows, table.rows, strict=True):
        start = "".join(_toned(c, like) + _GAP for c, like in zip(cells[:-1], given, strict=False))
        lines = _folded(cells[-1].rstrip(), columns - indent)
        if below:
            lines.insert(0, "")
        first, *rest = (_toned(line, given[-1]) for line in lines)
        yield (start + first).rstrip()
        yield from (" " * indent + line for line in rest if line)
