"""A page as text, Markdown, BBCode or Discord messages, in which users' words stay words."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import assert_never

from projections.markup.prose import Block, Bullets, Code, Heading, Page, Paragraph, Table, is_empty

FORMATS = ("text", "markdown", "bbcode", "discord")
DISCORD_LIMIT = 2_000

# Unseen, but it parts an @ from a name and a bracket from a tag on every forum.
_BREAK = "\N{ZERO WIDTH SPACE}"
# Most pages need none of these three, so they are left for `re` to compile on first use.
_CONTROLS = "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_MARKDOWN = r"(?m)[\\`*_~|\[\]<>#&]|^[-+=]|(?<=^\d)[.)]"
_WRAPPING = r"(?:\\.|[^\\]){1,600}(?: |$)|(?:\\.|[^\\]){1,600}"

_FENCE = "```"
_NUMBER = re.compile(r"[-+]?[\d./]*")


def printable(text: str) -> str:
    """The text without anything that could steer a terminal."""
    lines = text.replace("\r\n", "\n")
    if lines.replace("\n", "").isprintable():
        return lines
    return re.sub(_CONTROLS, lambda found: " " if found[0].isspace() else "\ufffd", lines)


def render(page: Page, format_: str = "text") -> list[str]:
    """The parts to post: one, except on Discord."""
    blocks = [block for block in page if not is_empty(block)]
    if format_ == "discord":
        return list(_messages(piece for block in blocks for piece in _discord(block)))
    write = {"text": _text, "markdown": _markdown, "bbcode": _bbcode}[format_]
    return ["\n\n".join(map(write, blocks))]


def one_line(value: object) -> str:
    return " ".join(printable(str(value)).split())


def width(text: str) -> int:
    shown = (c for c in text if c != _BREAK and not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in shown)


def aligned(table: Table, escape: Callable[[str], str] = str) -> list[tuple[str, ...]]:
    """The header and the rows, padded: numbers to the right and words to the left."""
    rows = [[escape(one_line(cell)) for cell in row] for row in (table.header, *table.rows)]
    columns = []
    for cells in zip(*rows, strict=True):
        widest, numeric = max(map(width, cells)), all(map(_NUMBER.fullmatch, cells[1:]))
        gaps = [" " * (widest - width(cell)) for cell in cells]
        columns.append([g + c if numeric else c + g for g, c in zip(gaps, cells, strict=True)])
    return list(zip(*columns, strict=True))


def _grid(table: Table, escape: Callable[[str], str] = str) -> list[str]:
    lines = ["  ".join(row).rstrip() for row in aligned(table, escape)]
    return lines if any(table.header) else lines[1:]


def _bullets(block: Bullets, escape: Callable[[str], str] = str) -> list[str]:
    return [f"{'  ' * item.depth}- {escape(one_line(item.text))}" for item in block.items]


def _text(block: Block) -> str:
    match block:
        case Heading(text, level):
            text = one_line(text)
            return f"{text}\n{'=-'[level - 1] * width(text)}"
        case Paragraph(text) | Code(text):
            return printable(text)
        case Bullets():
            return "\n".join(_bullets(block))
        case Table():
            return "\n".join(_grid(block))
        case _:
            assert_never(block)


def _no_pings(text: str) -> str:
    return text.replace("@", f"@{_BREAK}")


def _escape_markdown(text: str) -> str:
    return _no_pings(re.sub(_MARKDOWN, lambda found: f"\\{found[0]}", printable(text)))


def _fenceable(text: str) -> str:
    return _no_pings(text.replace("`", "'"))


def _markdown(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_escape_markdown(one_line(text))}"
        case Paragraph(text):
            return _escape_markdown(text)
        case Code(text):
            return f"{_FENCE}\n{_fenceable(printable(text))}\n{_FENCE}"
        case Bullets():
            return "\n".join(_bullets(block, _escape_markdown))
        case Table():
            return _markdown_table(block)
        case _:
            assert_never(block)


def _markdown_table(table: Table) -> str:
    rows = [[_markdown_cell(cell) for cell in row] for row in (table.header, *table.rows)]
    rows.insert(1, ["---"] * len(table.header))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _markdown_cell(cell: object) -> str:
    text = one_line(cell)
    return text if _NUMBER.fullmatch(text) else _escape_markdown(text)


def _escape_bbcode(text: str) -> str:
    return _no_pings(printable(text).replace("[", f"[{_BREAK}"))


def _bbcode(block: Block) -> str:
    match block:
        case Heading(text, level):
            bold = f"[b]{_escape_bbcode(one_line(text))}[/b]"
            return f"[u]{bold}[/u]" if level == 1 else bold
        case Paragraph(text):
            return _escape_bbcode(text)
        case Code(text):
            return f"[code]\n{_escape_bbcode(text)}\n[/code]"
        case Bullets():
            return _bbcode_list(block)
        case Table():
            return "\n".join(["[code]", *_grid(block, _escape_bbcode), "[/code]"])
        case _:
            assert_never(block)


def _bbcode_list(block: Bullets) -> str:
    lines, depth = [], -1
    for each in block.items:
        lines += ["[list]"] * (each.depth - depth) + ["[/list]"] * (depth - each.depth)
        lines.append(f"[*]{_escape_bbcode(one_line(each.text))}")
        depth = each.depth
    return "\n".join(lines + ["[/list]"] * (depth + 1))


def _length(text: str) -> int:
    """The length in UTF-16 units, which is never less than Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def _discord(block: Block) -> Iterator[str]:
    """The block in pieces that each fit a message."""
    if not isinstance(block, Table | Code):
        lines = _markdown(block).split("\n")
        short = (part for line in lines for part in _wrapped(line))
        yield from _packed(list(short), "\n", DISCORD_LIMIT)
        return
    head: list[str] = []
    if isinstance(block, Code):
        rows = [_fenceable(line) for line in printable(block.text).split("\n")]
    else:
        rows = _grid(block, _fenceable)
        if any(block.header):
            head.append(rows.pop(0))
    opening, closing = "\n".join([_FENCE, *head, ""]), f"\n{_FENCE}"
    room = DISCORD_LIMIT - _length(opening + closing)
    if any(_length(row) > room for row in rows):
        # A row that no message can hold is told as prose, so that nothing of it is lost.
        yield from _discord(Paragraph("\n".join(map(one_line, [*head, *rows]))))
    else:
        yield from (opening + part + closing for part in _packed(rows, "\n", room))


def _wrapped(line: str) -> list[str]:
    """The line in parts that fit, never cut between a backslash and what it escapes."""
    if _length(line) <= DISCORD_LIMIT:
        return [line]
    return [part.strip() for part in re.findall(_WRAPPING, line)]


def _messages(pieces: Iterator[str]) -> Iterator[str]:
    # A heading travels with what it heads, where both fit.
    joined: list[str] = []
    for piece in pieces:
        if (
            joined
            and re.fullmatch("#.*", joined[-1])
            and _length(joined[-1] + piece) < DISCORD_LIMIT
        ):
            joined[-1] += f"\n{piece}"
        else:
            joined.append(piece)
    return _packed(joined, "\n", DISCORD_LIMIT)


def _packed(pieces: Sequence[str], separator: str, limit: int) -> Iterator[str]:
    held: list[str] = []
    used = 0
    for piece in pieces:
        if held and used + _length(piece) > limit:
            yield separator.join(held)
            held, used = [], 0
        held.append(piece)
        used += _length(piece + separator)
    if held:
        yield separator.join(held)
