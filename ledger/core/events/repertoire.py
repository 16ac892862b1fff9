"""The characters on which every supported Python agrees: those of Unicode 14, as in Python 3.11.

A later Python knows more of them to be letters, and so would make other ids and other luck words.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pkgutil import get_data

from ledger.core.base.errors import Refused
from ledger.core.events import record
from ledger.core.events.codec import to_json
from ledger.core.events.envelope import CAMPAIGN, Event

_JUDGED = (
    record.SetUp,
    record.Reset,
    record.Join,
    record.Amend,
    record.Decree,
    record.BattleCalled,
)
_PICTURES = range(0x1F000, 0x1FB00)  # emoji and other symbols, which no Python takes for letters


def without_newer_characters(text: str) -> str:
    """The text with a space for each newer character, so that its neighbours do not combine."""
    return text if text.isascii() else _newer().sub(" ", text)


def has_newer_characters(text: str) -> bool:
    return without_newer_characters(text) != text


def check_repertoire(text: str, kingdoms: Iterable[str] = ()) -> None:
    """Refuse newer characters in text that the rules make ids from, but for a kingdom's name."""
    if text.isascii():
        return
    known = "".join(kingdoms)
    for character in _newer().findall(text):
        if ord(character) not in _PICTURES and character not in known:
            raise Refused(
                f"the character {character} (U+{ord(character):X}) is too new for every Python to "
                "read it alike, so a player could not check the turn: use another"
            )


def check_inputs(events: Iterable[Event], seats: Sequence[record.Seat]) -> None:
    """Refuse newer characters in what the GM writes. A post is checked as each line is read."""
    kingdoms = [seat.name for seat in seats]
    for event in (event for event in events if event.stream == CAMPAIGN):
        given = record.act_of(event) or event.fact
        if isinstance(given, record.Answer):
            check_repertoire(to_json(given.effects).decode(), kingdoms)
        elif isinstance(given, _JUDGED):
            check_repertoire(to_json(given).decode(), kingdoms)


@cache
def _newer() -> re.Pattern[str]:
    table = (get_data("ledger.core.events", "unicode-14.txt") or b"").decode()
    ranges = re.sub(r"[0-9A-F]+", lambda digits: f"\\U{digits[0]:0>8}", table)
    return re.compile(f"[^{''.join(ranges.split())}]")
