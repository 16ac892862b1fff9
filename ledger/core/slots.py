"""The slots that rulesets build their orders from."""

import re
from collections.abc import Mapping
from fractions import Fraction

from ledger.core.amounts import exact, parse_amount
from ledger.core.errors import Refused
from ledger.core.grammar import WHOLE_LINE, Slot
from ledger.core.grid import Grid
from ledger.core.names import check_name, match, slug, unknown

_LONGEST_UNQUOTED = 8
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER_WORDS = {"a": 1, "an": 1} | {word: n for n, word in enumerate(_NUMBERS, 1)}


def _amount(text: str) -> Fraction:
    amount = Fraction(_NUMBER_WORDS[text.lower()]) if text.lower() in _NUMBER_WORDS else None
    amount = amount or parse_amount(text)
    if amount <= 0:
        raise Refused(f"the amount must be more than 0, and {text} is not")
    if (amount * 1000).denominator != 1:
        raise Refused(f"an amount has at most three decimal places, unlike {text}")
    return amount


def _count(text: str) -> int:
    amount = _amount(text)
    if amount.denominator != 1:
        raise Refused(f"a whole number is needed here, not {text}")
    return int(amount)


def _new_name(text: str) -> str:
    if '"' in text:
        raise Refused(f"a double quote is not closed in {text}")
    return check_name(re.sub(r"^'(.+)'$", r"\1", text))


def _quoted(name: str) -> str:
    return f'"{name}"' if " " in name else name


AMOUNT = Slot(_amount, lambda amount: str(exact(amount)))
COUNT = Slot(_count)
TEXT = Slot(str, most_words=WHOLE_LINE)
NEW_NAME = Slot(_new_name, lambda name: f'"{name}"', _LONGEST_UNQUOTED)


def one_of(what: str, names: Mapping[str, str]) -> Slot:
    """A slot for one of some named things. It reads a name and gives the id."""
    ids = {slug(name): id_ for id_, name in names.items()}

    def read(text: str) -> str:
        found = match(text, ids)
        if found is None:
            raise Refused(unknown(what, text, names.values()))
        return ids[found]

    def spell(id_: str) -> str:
        # A name that looks like markup would not survive being pasted back.
        return (
            _quoted(names[id_])
            if re.fullmatch(r"(?:[^\W_]|[' -])+", names[id_])
            else slug(names[id_])
        )

    longest = max((len(name.split()) for name in names.values()), default=0)
    return Slot(read, spell, max(longest, _LONGEST_UNQUOTED))


def read_squares(grid: Grid, text: str) -> tuple[str, ...]:
    names = [name for name in re.split(r"[,&\s]+", text) if name and name.lower() != "and"]
    if not names:
        raise Refused("name at least one square, such as D2")
    return tuple(dict.fromkeys(map(grid.square, names)))


def squares(grid: Grid) -> Slot:
    return Slot(lambda text: read_squares(grid, text), ", ".join, most_words=60)
