"""Finds the lines of a post that are meant as orders, and takes the forum's markup off them.

Whatever is cut leaves its line ends behind, so a line keeps the number that its writer sees.
"""

import re
import unicodedata
from typing import NamedTuple

from ledger.core.documents import split_lines
from ledger.core.errors import Problem, Refused

_I = re.IGNORECASE
_STRAIGHT_QUOTES = str.maketrans(
    "\u201c\u201d\u201e\u201f\u00ab\u00bb\u2018\u2019\u201a\u201b", '""""""\'\'\'\''
)
_WITHDRAWN_TAG = re.compile(
    r"[\[<](/?)(quote|blockquote|s|strike|del)(?:[= ][^\]>\n]{0,300})?[\]>]", _I
)
_STRUCK = re.compile("~~(?=[^~\\s]).*?~~|(?:.[\u0335\u0336])+", re.DOTALL)
_QUOTED_LINE = re.compile(r"(?m)^ *(?:>>> (?s:.*)|>(?!!).*)")
_ORDERS_BLOCK = re.compile(r"\[orders?\](.*?)(?:\[/orders?\]|\Z)", _I | re.DOTALL)
_CODE_BLOCK = re.compile(
    r"(?:```(?:(?!pass\b)\w+(?=\n))?|\[code(?:=\w*)?\])(.*?)(?:```|\[/code\]|\Z)", _I | re.DOTALL
)
_HEADING = re.compile(r"[#\s]*(?:my |our |turn \d+ )?orders(?: for [^:]{1,40})?(?: ?:|$)", _I)
_FORMATTING = re.compile(
    r"\[/?(?:[biu*]|color|size|font|list|li|ul|ol|center|left|right|indent|i?spoiler|icode|url|hr)"
    r"(?:[= ][^\]]{0,300})?\]|</?(?:[biup]|em|strong|li|ul|ol|br ?/?)>"
    r"|\|\||>!|!<|[*`]+|(?<!\w)_+|(?<!_)_+(?!\w)",
    _I,
)
_BULLET = re.compile(
    "^(?:[-+\u2013\u2014] |[\u2022\u25e6\u25aa\u2023\u00b7] ?|\\(?\\d{1,4}[.)] ?)+"
)
_QUOTED_OR_COMMENT = re.compile(r'("[^"]*")|(?:^|\s)(?:#|//).*')


class Written(NamedTuple):
    number: int
    text: str


class Sorted(NamedTuple):
    orders: list[Written]
    story: list[Written]


def sort_post(post: str) -> Sorted:
    """With an orders block, a code block or an `Orders:` heading, all else is story."""
    text = _without_withdrawn("\n".join(map(_legible, split_lines(post))))
    for block in (_ORDERS_BLOCK, _CODE_BLOCK):
        if found := list(block.finditer(text)):
            story = block.sub(lambda whole: _blank(whole[0]), text)
            return Sorted(_under_heading(_lines(_inside(found, text)), keep=True), _lines(story))
    lines = _lines(text)
    orders = _under_heading(lines, keep=False)
    start = next((line.number for line in lines if _HEADING.match(line.text)), 0)
    return Sorted(orders, [line for line in lines if line.number < start])


def _legible(line: str) -> str:
    line = unicodedata.normalize("NFKC", line).translate(_STRAIGHT_QUOTES)
    if line.isprintable():
        return line
    return "".join(" " if c.isspace() else c for c in line if c.isspace() or not _invisible(c))


def _invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf")


def _blank(text: str) -> str:
    return " " + "\n" * text.count("\n")


def _without_withdrawn(text: str) -> str:
    """Cut what is quoted from somebody else, or struck out."""
    kept: list[str] = []
    opened: list[re.Match[str]] = []
    position = 0
    for tag in _WITHDRAWN_TAG.finditer(text):
        if not tag[1]:
            opened.append(tag)
        elif not opened:
            raise _unbalanced(text, tag, "was never opened")
        elif (first := opened.pop()) and not opened:
            kept += [text[position : first.start()], _blank(text[first.start() : tag.end()])]
            position = tag.end()
    if opened:
        raise _unbalanced(text, opened[0], "is never closed")
    text = "".join([*kept, text[position:]])
    for withdrawn in (_QUOTED_LINE, _STRUCK):
        text = withdrawn.sub(lambda found: _blank(found[0]), text)
    return text


def _unbalanced(text: str, tag: re.Match[str], fault: str) -> Refused:
    message = f"{tag[0]} {fault}, so it is not clear which lines are meant: mend the tags"
    return Refused(message, [Problem(message, text.count("\n", 0, tag.start()) + 1)])


def _inside(blocks: list[re.Match[str]], text: str) -> str:
    parts, position = [], 0
    for block in blocks:
        parts += [_blank(text[position : block.start(1)]), block[1]]
        position = block.end(1)
    return re.sub(r"```\w*(?=\n|\Z)|\[/?(?:code|orders?)\]", " ", "".join(parts), flags=_I)


def _lines(text: str) -> list[Written]:
    lines = (Written(n, _bare(line)) for n, line in enumerate(text.split("\n"), 1))
    return [line for line in lines if any(map(str.isalnum, line.text))]


def _bare(line: str) -> str:
    line = " ".join(_FORMATTING.sub("", line).split())
    if _HEADING.match(line):
        return line
    return _trimmed(line)


def _trimmed(line: str) -> str:
    line = _QUOTED_OR_COMMENT.sub(lambda found: found[1] or "", _BULLET.sub("", line.strip()))
    return line.strip().rstrip(".,;! ")


def _under_heading(lines: list[Written], keep: bool) -> list[Written]:
    """Drop headings and, unless told to keep it, whatever stands above the first."""
    kept: list[Written] = []
    for line in lines:
        if heading := _HEADING.match(line.text):
            kept, keep = kept if keep else [], True
            if rest := _trimmed(line.text[heading.end() :]):
                kept.append(Written(line.number, rest))
        else:
            kept.append(line)
    return kept
