"""The slots that rulesets build their orders from."""

import re
from collections.abc import Mapping
from fractions import Fraction

from ledger.core.base.amounts import exact, parse_amount
from ledger.core.base.errors import Refused
from ledger.core.base.names import check_name, match, slug, unknown
from ledger.core.maps.grid import Grid
from ledger.core.rulebook.grammar import WHOLE_LINE, Slot

_LONGEST_UNQUOTED = 8
_MOST_SQUARES = 500
_NUMBERS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
_NUMBER_WORDS = {"a": 1, "an": 1} | {word: n for n, word in enumerate(_NUMBERS.split(), 1)}
_MAYBE_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{2}0")


def _amount(text: str) -> Fraction:
    amount = Fraction(_NUMBER_WORDS.get(text.lower()) or parse_amount(text))
    if _MAYBE_THOUSANDS.fullmatch(text):
        raise Refused(f"{text} could be {exact(amount)} or {text.replace('.', '')}: write which")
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
        plain = re.fullmatch(r"(?:[^\W_]|[' -])+", names[id_])
        return _quoted(names[id_]) if plain else slug(names[id_])

    longest = max((len(name.split()) for name in names.values()), default=0)
    return Slot(read, spell, max(longest, _LONGEST_UNQUOTED))


def read_squares(grid: Grid, text: str) -> tuple[str, ...]:
    names = [name for name in re.split(r"[,;&\s]+", text) if name and name.lower() != "and"]
    if not names:
        raise Refused("name at least one square, such as D2")
    return tuple(dict.fromkeys(map(grid.square, names)))


def squares(grid: Grid) -> Slot:
    return Slot(lambda text: read_squares(grid, text), ", ".join, most_words=_MOST_SQUARES)
