"""Users' files: text in whatever encoding it was saved, and TOML whose faults have a line."""

import codecs
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import structs

from ledger.core.codec import plain
from ledger.core.errors import KeyPath, Problem, Refused
from ledger.core.names import slug

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile("\r\r?\n|[\n\r\x0b\x0c\x85\u2028\u2029]")
_WORD_PROCESSOR = str.maketrans("\u201c\u201d\u201e\u00a0", '""" ', "\ufeff\u200b")


def decode_text(data: bytes, source: str) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    encodings = [name for mark, name in _MARKS if data.startswith(mark)][:1]
    if not encodings and data.count(0) > len(data) // 4:
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8-sig", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text and not text.startswith("{\\rtf"):
            return text
    raise Refused(f"{source} is not plain text: save it as a UTF-8 text file")


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text)


class Document:
    """A TOML file. Decimals are kept as text, so that no float ever holds one."""

    def __init__(self, text: str, source: str) -> None:
        self.source = source
        self.lines = split_lines(text)
        text = "\n".join(self.lines)
        try:
            self.data = _parse(text)
        except Refused:
            # Curly quotes and hard spaces are mended only when the file fails as it stands.
            with self.placing_faults():
                self.data = _parse(text.translate(_WORD_PROCESSOR))

    @contextmanager
    def placing_faults(self) -> Iterator[None]:
        """Give this file's name and line numbers to the problems raised inside."""
        try:
            yield
        except Refused as refusal:
            problems = [
                structs.replace(problem, line=problem.line or self.line_of(problem.path))
                for problem in refusal.problems or [Problem(refusal.message)]
            ]
            problems.sort(key=lambda problem: problem.line or 0)
            raise Refused(f"{self.source} cannot be used:", problems, self.source) from None

    def line_of(self, path: KeyPath) -> int | None:
        """The line that spells out the most of a path. `tomllib` keeps no positions."""
        wanted = [key if isinstance(key, int) else slug(key) for key in path]
        best, best_line = 0, None
        for number, keys in self._keys_by_line():
            if keys[: len(wanted)] == wanted[: len(keys)] and min(len(keys), len(wanted)) > best:
                best, best_line = min(len(keys), len(wanted)), number
        return best_line

    def _keys_by_line(self) -> Iterator[tuple[int, list[str | int]]]:
        table: list[str | int] = []
        repeats: dict[str, int] = {}
        for number, line in enumerate(self.lines, 1):
            if header := re.match(r"\s*\[(\[?)([^=#]+?)\]", line):
                table = [*map(slug, header[2].split("."))]
                if header[1]:
                    repeats[header[2]] = repeats.get(header[2], -1) + 1
                    table.append(repeats[header[2]])
                yield number, table
            elif key := re.match(r"([^=#{]+)=", line):
                yield number, [*table, *map(slug, key[1].split("."))]


def _parse(text: str) -> dict[str, Any]:
    try:
        data: dict[str, Any] = plain(tomllib.loads(text, parse_float=str))
    except RecursionError:
        raise Refused("its brackets nest too deep") from None
    except ValueError as error:
        message, _, place = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", place)
        problem = Problem(f"this is not valid TOML: {message}", int(line[1]) if line else None)
        raise Refused(message, [problem]) from None
    return data


def parse_value(text: str) -> Any:
    """A value typed on the command line: TOML if it is that, and otherwise just text."""
    try:
        return _parse(f"value = {text}")["value"]
    except Refused:
        return text
