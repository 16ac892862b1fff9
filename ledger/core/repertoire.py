"""The characters on which every supported Python agrees: those of Unicode 14, as in Python 3.11.

A later Python knows more of them to be letters, and so would make other ids and other luck words.
"""

import re
from collections.abc import Iterable
from functools import cache
from pkgutil import get_data

from ledger.core.errors import Refused

_PICTURES = range(0x1F000, 0x1FB00)  # emoji and other symbols, which no Python takes for letters


def without_newer_characters(text: str) -> str:
    """A space stands for each, so that its neighbours do not combine."""
    return text if text.isascii() else _newer().sub(" ", text)


def has_newer_characters(text: str) -> bool:
    return without_newer_characters(text) != text


def check_repertoire(text: str, kingdoms: Iterable[str] = ()) -> None:
    """For text that the rules make ids from. A kingdom keeps a name that it has already."""
    known = "".join(kingdoms)
    for character in () if text.isascii() else _newer().findall(text):
        if ord(character) not in _PICTURES and character not in known:
            raise Refused(
                f"the character {character} (U+{ord(character):X}) is too new for every Python to "
                "read it alike, so a player could not check the turn: use another"
            )


@cache
def _newer() -> re.Pattern[str]:
    table = (get_data("ledger.core", "unicode-14.txt") or b"").decode()
    ranges = re.sub(r"[0-9A-F]+", lambda digits: f"\\U{digits[0]:0>8}", table)
    return re.compile(f"[^{''.join(ranges.split())}]")
