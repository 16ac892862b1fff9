"""Text in whatever encoding it was saved, with whatever line ends."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

from ledger.core.base.errors import Problem, Refused

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = "\r\r?\n|[\n\r\x0b\x0c\x85\u2028\u2029]"
_NOT_TEXT = (b"{\\rtf", b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Windows-1252 would decode Cyrillic or Greek too, as nonsense such as this run of accents.
_OTHER_ALPHABET = rb"[\xc0-\xff]{4}"


class Text(NamedTuple):
    """What somebody wrote, and the name by which a fault in it is placed."""

    text: str
    source: str


def decode_text(data: bytes, source: str) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    refusal = f"{source} is not plain text: save it as a UTF-8 text file"
    if data.startswith(_NOT_TEXT):
        raise Refused(refusal)
    try:
        wide = _wide_encoding(data)
        text = data.decode(wide) if wide else _decode_narrow(data)
    except UnicodeError:
        raise Refused(refusal) from None
    text = text.rstrip("\0\x1a")  # padding, and the end-of-file mark of DOS
    if "\0" in text:
        line = len(split_lines(text.partition("\0")[0]))
        raise Refused(refusal, [Problem("there is a NUL character here", line)], source)
    return text


def _wide_encoding(data: bytes) -> str | None:
    if marked := [name for mark, name in _MARKS if data.startswith(mark)]:
        return marked[0]
    even, odd = data[::2].count(0), data[1::2].count(0)
    if len(data) % 2 == 0 and abs(even - odd) > max(1, len(data) // 16):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_narrow(data: bytes) -> str:
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeError):
        return data.decode()
    # Line by line, since posts pasted together may have been saved in different ways.
    return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeError:
        if re.search(_OTHER_ALPHABET, line):
            raise
        return line.decode("cp1252")


def split_lines(text: str) -> list[str]:
    return re.split(_LINE_END, text)
