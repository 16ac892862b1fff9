"""The rows of a random table, which must meet every result of its roll, and each only once."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from ledger.core.base.errors import Refused
from ledger.core.base.names import legible
from ledger.rulesets.freeform.language.arithmetic import LARGEST, Unworkable, apply
from ledger.rulesets.freeform.language.formulas import Call, Dice, Formula, Name, Number

_RESULT = r"(-?[0-9]{1,15})"
_SPAN = re.compile(rf"{_RESULT}(?: ?(?:-|to|\.\.) ?{_RESULT}|( ?\+| or more)|( or less))?")
_DASHES = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------")
# Their results are least and greatest where their arguments are.
_STEADY = ("+", "-", "*", "/", "negative", "min", "max", "floor", "ceil", "round")


class Span(NamedTuple):
    low: int = -LARGEST
    high: int = LARGEST

    def __str__(self) -> str:
        if self.low == -LARGEST:
            return "any result" if self.high == LARGEST else f"{self.high} or less"
        if self.high == LARGEST:
            return f"{self.low} or more"
        return str(self.low) if self.low == self.high else f"{self.low} to {self.high}"


def read_span(text: str) -> Span:
    found = _SPAN.fullmatch(" ".join(legible(text).translate(_DASHES).lower().split()))
    if not found:
        raise Refused(f'write it as 3, "3-5", "6+", "2 or less" or "never", not {text[:40]!r}')
    first, last, or_more, or_less = found.groups()
    span = Span(-LARGEST if or_less else int(first), LARGEST if or_more else int(last or first))
    if span.low > span.high:
        raise Refused(f"write the lower result first in {text!r}")
    return span


def faults(roll: Formula, rows: Mapping[str, Span]) -> Iterator[tuple[str | None, str]]:
    """The gaps, overlaps and rows out of reach, each with the row at fault if there is one."""
    ends = _ends(roll)
    reach = Span(*map(math.floor, ends)) if ends else Span()
    gives = f"`{roll.text}` gives {reach}" if ends else f"`{roll.text}` has no fixed range"
    covered, by = reach.low - 1, ""
    for name, span in sorted(rows.items(), key=lambda row: row[1]):
        if span.high < reach.low or span.low > reach.high:
            yield name, f"this row can never come up: {gives}"
            continue
        if by and span.low <= covered:
            yield name, f"{by} covers {Span(span.low, min(covered, span.high))} as well"
        elif span.low > covered + 1:
            yield None, f"no row covers {Span(covered + 1, span.low - 1)}, and {gives}"
        if span.high > covered:
            covered, by = span.high, name
    if covered < reach.high:
        yield None, f"no row covers {Span(covered + 1, reach.high)}, and {gives}"


def _ends(formula: Formula) -> tuple[Fraction, Fraction] | None:
    """The least and the most that a formula can give, where they do not depend on the game."""
    match formula:
        case Number(value=value):
            return value, value
        case Dice(count=count, sides=sides, manner=manner) if "!" not in manner:
            kept = int(manner[2:] or 1) if manner else count
            return Fraction(kept), Fraction(kept * sides)
        case Call(function=function, arguments=arguments) if function in _STEADY:
            ends = [each for each in map(_ends, arguments) if each]
            if len(ends) < len(arguments) or (function == "/" and ends[1][0] <= 0 <= ends[1][1]):
                return None
            corners = zip(*ends, strict=True) if function in ("min", "max") else product(*ends)
            with suppress(Unworkable):
                results = [apply(function, *corner) for corner in corners]
                return min(results), max(results)
            return None
        case Name() | Dice() | Call():
            return None
