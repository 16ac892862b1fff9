"""Keys with their values, such as `melee 5, armor 1, on a pony` or `500 targets, 3 rounds`."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

from msgspec import inspect

from ledger.core.base.errors import Bug, Refused
from ledger.core.base.names import match, slug, unknown
from ledger.core.base.shapes import Shape, fit

S = TypeVar("S", bound=Shape)

_PARTS = re.compile(r",(?![0-9]{3}\b)|;|\band\b", re.IGNORECASE)
_WORD = re.compile(r"[+\-\u2010-\u2014\u2212]?[0-9][0-9.,]*|[^\W\d_][\w'-]*|[^\s:=\"]")
_FILLER = frozenset(["a", "an", "the", "with", "for", "of", "at", "in", "ft", "feet", "."])


def read_key_values(text: str, kind: type[S], synonyms: Mapping[str, str] | None = None) -> S:
    """Read a text into a shape. A synonym stands for a key, or for a key and its value."""
    fields = _fields(kind)
    text = "" if slug(text) in ("", "nothing") else text
    given: dict[str, Any] = {}
    for key, value in pairs(text, fields, synonyms or {}):
        if isinstance(fields[key], inspect.VarTupleType):
            given.setdefault(key, []).append(value)
        elif given.setdefault(key, value) != value:
            raise Refused(f"{key} is given twice")
    return fitted(given, kind)


@cache
def _fields(kind: type[Shape]) -> dict[str, inspect.Type]:
    info = inspect.type_info(kind)
    if not isinstance(info, inspect.StructType):
        raise Bug(f"{kind.__name__} has no fields to read")
    return {field.encode_name: field.type for field in info.fields}


def fitted(given: Mapping[str, Any], kind: type[S]) -> S:
    """The values as a shape. A refusal has all its faults in one line, as an order's must."""
    try:
        return fit(dict(given), kind)
    except Refused as refusal:
        faults = (": ".join([*map(str, p.path[:1]), p.message]) for p in refusal.problems)
        raise Refused("; ".join(faults)) from None


def pairs(
    text: str, fields: Mapping[str, inspect.Type], synonyms: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Each key with its value. A number may stand before its key or after it."""
    for part in _PARTS.split(text.rstrip(". ")):
        words = [word for word in _WORD.findall(part) if word.lower() not in _FILLER]
        while words:
            number = words.pop(0) if _is_number(words[0]) else ""
            if not words:
                raise Refused(f"say what {number} is: {unknown('key', number, fields)}")
            key, said = _take_key(words, fields, synonyms)
            if value := number or said:
                yield key, value
            elif isinstance(fields[key], inspect.BoolType):
                yield key, words.pop(0) if words[:1] in (["yes"], ["no"]) else "yes"
            elif not words:
                raise Refused(f"{key} needs a value")
            elif _is_number(words[0]):
                yield key, words.pop(0)
            else:
                yield key, " ".join(words)
                words = []


def _take_key(
    words: list[str], fields: Mapping[str, object], synonyms: Mapping[str, str]
) -> tuple[str, str]:
    for length in (2, 1):
        if found := match(" ".join(words[:length]), [*fields, *synonyms]):
            del words[:length]
            key, _, value = synonyms.get(found, found).partition(" ")
            return key, value
    raise Refused(unknown("word", words[0], [*fields, *synonyms]))


def _is_number(word: str) -> bool:
    return word[-1:].isdigit() and not word[0].isalpha()
