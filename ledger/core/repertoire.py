"""The characters on which every supported Python agrees: those of Unicode 14, as in Python 3.11.

A later Python knows more of them to be letters, and so would make other ids and other luck words.
"""

import re
from functools import cache
from pkgutil import get_data


def without_newer_characters(text: str) -> str:
    """A space stands for each, so that its neighbours do not combine."""
    return text if text.isascii() else _newer().sub(" ", text)


def has_newer_characters(text: str) -> bool:
    return without_newer_characters(text) != text


@cache
def _newer() -> re.Pattern[str]:
    table = (get_data("ledger.core", "unicode-14.txt") or b"").decode()
    ranges = re.sub(r"[0-9A-F]+", lambda digits: f"\\U{digits[0]:0>8}", table)
    return re.compile(f"[^{''.join(ranges.split())}]")
