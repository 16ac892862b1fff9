"""Exact numbers, and sums that keep their working."""

import re
from collections.abc import Iterable
from fractions import Fraction
from math import lcm

from msgspec import Struct

from ledger.core.base.errors import Refused
from ledger.core.base.names import legible
from ledger.core.base.wording import Prose

ZERO = Fraction(0)

_TYPED = r"(?a)[+-]?(\d{1,15}(\.\d{1,15}|/0*[1-9]\d{0,14})?|\.\d{1,15})"
_STORED = re.compile(r"-?\d{1,200}(\.\d{1,200}|/[1-9]\d{0,199})?", re.ASCII)
_MINUS_SIGNS = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\N{MINUS SIGN}"), "-")


class Term(Struct, frozen=True, forbid_unknown_fields=True):
    """One named part of a sum."""

    label: Prose
    amount: Fraction


def term(label: str, amount: Fraction | int) -> Term:
    return Term(label, Fraction(amount))


def total(terms: Iterable[Term]) -> Fraction:
    """The sum, worked in integers: adding fractions one by one is most of a posting's cost."""
    top, bottom = 0, 1
    for part in terms:
        over, under = part.amount.as_integer_ratio()
        common = lcm(bottom, under)
        top, bottom = top * (common // bottom) + over * (common // under), common
    return Fraction(top, bottom)


def parse_amount(text: str) -> Fraction:
    """Read a number as a person types it."""
    cleaned = legible(text).strip().translate(_MINUS_SIGNS)
    if not re.fullmatch(_TYPED, cleaned):
        commas = re.fullmatch(_TYPED, cleaned.replace(",", ""))
        advice = (
            "with no comma, as 1000 or 4.5" if commas else "as 4, -4 or 4.5, in at most 15 digits"
        )
        raise Refused(f"{text[:40]!r} is not a number: write it {advice}")
    return Fraction(cleaned)


def stored_amount(value: object) -> Fraction:
    """Read back what `exact` wrote."""
    if type(value) is int:
        return Fraction(value)
    if not (isinstance(value, str) and _STORED.fullmatch(value)):
        raise ValueError("expected an exact number")
    whole, point, places = value.partition(".")
    return Fraction(int(whole + places), 10 ** len(places)) if point else Fraction(value)


def thousandths(amount: Fraction) -> Fraction:
    """Round toward zero, so that compound growth cannot lengthen a denominator for ever."""
    return amount if 1000 % amount.denominator == 0 else Fraction(int(amount * 1000), 1000)


def exact(amount: Fraction) -> int | str:
    """The JSON form: a whole number, else a decimal where one ends, else a fraction."""
    if amount.denominator == 1:
        return amount.numerator
    places = amount.denominator.bit_length()
    digits, rest = divmod(abs(amount.numerator) * 10**places, amount.denominator)
    if rest:
        return str(amount)
    whole, part = divmod(digits, 10**places)
    return f"{'-' if amount < 0 else ''}{whole}.{part:0{places}}".rstrip("0")


def signed(amount: Fraction) -> str:
    return f"{'+' if amount > 0 else ''}{exact(amount)}"


def working(terms: Iterable[Term]) -> str:
    """The terms as a line of prose: `Economy: +3; Tax: +10`."""
    return "; ".join(f"{part.label}: {signed(part.amount)}" for part in terms)
