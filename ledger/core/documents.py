"""Users' files: text in whatever encoding it was saved, and TOML whose faults have a line."""

import codecs
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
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
_NOT_TEXT = (b"{\\rtf", b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Windows-1252 would decode Cyrillic or Greek too, as nonsense such as this run of accents.
_OTHER_ALPHABET = re.compile(rb"[\xc0-\xff]{4}")

_STRING = r"""(?s:"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5})|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+'"""
_TOKEN = re.compile(rf"{_STRING}|#.*|[\w-]+|\S|\n")
_SLIP = re.compile(
    rf"(?P<sound>{_STRING}|#.*)|(?P<yes_or_no>\b(?:True|TRUE|False|FALSE)\b)|^```\w*$"
    r"|[\u201c\u201d\u201e](?P<double>[^\"\u201c\u201d\n]*+)[\"\u201c\u201d]"
    r"|\u2018(?P<single>[^\"\u2018\n]*)\u2019|(?P<space>[^\S\n])|[\ufeff\u200b]",
    re.MULTILINE,
)
_STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u201e", '"""')
_WHOLE_ENTRY = re.compile(r"\s*[\w-]+\s*=(?:[^\[{]*|.*[\]}]\s*)")
_ADVICE = {
    "Expected ']": 'a name with spaces or accents goes in quotes, as in [kingdoms."New Brim"]',
    "Cannot": "it is given twice",
    "Unclosed": "a comma, bracket or quote is missing here or just above",
    "Unescaped": "write a backslash twice",
    "": 'write key = value, with text in "double quotes" and decimals as 1.5',
}
_DEEPEST = 20
_MOST_SYNTAX_FAULTS = 10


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
        if _OTHER_ALPHABET.search(line):
            raise
        return line.decode("cp1252")


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text)


class Document:
    """A TOML file. Decimals are kept as text, so that no float ever holds one."""

    def __init__(self, text: str, source: str) -> None:
        self.source = source
        with self.placing_faults():
            self.data, self._sound_text = _parse_leniently("\n".join(split_lines(text)))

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
        """The line that spells out the most of a path."""
        place = self._places if path else _Place(None)
        for key in path:
            # One table may stand for a list of one, so a missing index is passed over.
            inner = place.find(key) or (place if key == 0 else None)
            if inner is None:
                break
            place = inner
        return place.line

    @cached_property
    def _places(self) -> "_Place":
        return _Locator(self._sound_text).document()


class _Place:
    """Where a key or a list's item is written, and the places inside it."""

    def __init__(self, line: int | None) -> None:
        self.line = line
        self.items: list[_Place] = []
        self.keys: dict[str, _Place] = {}
        self.loose_keys: dict[str, _Place] = {}

    def find(self, key: str | int) -> "_Place | None":
        if isinstance(key, int):
            return self.items[key] if key < len(self.items) else None
        return self.keys.get(key) or self.loose_keys.get(slug(key).removesuffix("s"))

    def enter(self, key: str, line: int) -> "_Place":
        place = self.keys.setdefault(key, _Place(line))
        self.loose_keys.setdefault(slug(key).removesuffix("s"), place)
        return place

    def add_item(self, line: int) -> "_Place":
        self.items.append(_Place(line))
        return self.items[-1]


class _Locator:
    """Walks TOML that is known to be valid, because `tomllib` keeps no positions."""

    def __init__(self, text: str) -> None:
        self.line = 1
        self.tokens = (token[0] for token in _TOKEN.finditer(text) if token[0][0] != "#")

    def take(self) -> str:
        token = next(self.tokens, "")
        self.line += token.count("\n")
        return token

    def document(self) -> _Place:
        root = table = _Place(None)
        while token := self.take():
            if token == "[":
                first = self.take()
                table = self.key(root, self.take() if first == "[" else first)
                if first == "[":
                    table = table.add_item(self.line)
                    self.take()
            elif token != "\n":
                self.value(self.key(table, token), self.take())
        return root

    def key(self, place: _Place, token: str) -> _Place:
        while token not in ("=", "]", ""):
            if token != ".":
                place = place.items[-1] if place.items else place
                place = place.enter(token[1:-1] if token[0] in "\"'" else token, self.line)
            token = self.take()
        return place

    def value(self, place: _Place, token: str) -> str:
        """Walk one value, and give the token that ends it."""
        closer = {"[": "]", "{": "}"}.get(token)
        while closer and token not in (closer, ""):
            token = self.take()
            if token in (",", "\n", closer, ""):
                continue
            if closer == "]":
                token = self.value(place.add_item(self.line), token)
            else:
                token = self.value(self.key(place, token), self.take())
        if closer:
            token = self.take()
        while token not in (",", "]", "}", "\n", ""):
            token = self.take()
        return token


def _mended(text: str) -> str:
    """Undo what word processors and forums do to TOML, leaving sound strings as they are."""

    def mend(slip: re.Match[str]) -> str:
        if slip.lastgroup in ("double", "single"):
            return f'"{slip[slip.lastgroup]}"'
        return slip["sound"] or (slip["yes_or_no"] or "").lower() or " " * bool(slip["space"])

    return _SLIP.sub(mend, text)


def _parse_leniently(text: str) -> tuple[dict[str, Any], str]:
    """The data, and the text as it had to be mended. Failing that, each fault that can be told."""
    with suppress(Refused):
        return _parse(text), text
    with suppress(Refused):
        return _parse(mended := _mended(text)), mended
    lines = _mended(text.translate(_STRAIGHT_QUOTES)).split("\n")
    problems: list[Problem] = []
    while len(problems) < _MOST_SYNTAX_FAULTS:
        try:
            data = _parse("\n".join(lines))
        except Refused as refusal:
            problems += refusal.problems or [Problem(refusal.message)]
            line = problems[-1].line
            # Past any other kind of line, further faults would be echoes of this one.
            if not line or not _WHOLE_ENTRY.fullmatch(lines[line - 1]):
                break
            lines[line - 1] = ""
        else:
            if not problems:
                return data, "\n".join(lines)
            break
    raise Refused("this is not valid TOML", problems)


def _parse(text: str) -> dict[str, Any]:
    try:
        parsed = tomllib.loads(text, parse_float=lambda number: number.replace("_", ""))
        data: dict[str, Any] = plain(parsed)
    except RecursionError:
        raise Refused("its tables or lists nest too deep") from None
    except tomllib.TOMLDecodeError as error:
        raise Refused(str(error), [_syntax_fault(str(error), text)]) from None
    except ValueError:
        raise Refused("a number in it has far too many digits") from None
    if _nests_deeper(data, _DEEPEST):
        raise Refused("its tables or lists nest too deep")
    return data


def _nests_deeper(value: object, depth: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth < 0 or any(_nests_deeper(each, depth - 1) for each in inner)


def _syntax_fault(error: str, text: str) -> Problem:
    message, _, place = error.partition(" (at ")
    advice = next(advice for start, advice in _ADVICE.items() if message.startswith(start))
    if found := re.match(r"line (\d+)", place):
        line = int(found[1])
    else:
        line, advice = text.rstrip().count("\n") + 1, f"the file ends too soon; {advice}"
    return Problem(f"this is not valid TOML ({message}): {advice}", line)


def parse_value(text: str) -> Any:
    """A value typed on the command line: TOML if it is that, and otherwise just text."""
    with suppress(Refused):
        value, *more = _parse(f"value = {text}").values()
        if not more:
            return value
    return text
