"""The operators and functions of a formula. They are exact, and refuse a number past all use."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

LARGEST = 10**15 - 1
_MOST_BITS = 2048  # of a denominator: enough for 1.05 ^ 400
_TOO_LARGE = "a number in it has more than 15 digits"
_TOO_FINE = "a fraction in it is too fine to keep exact"


class Unworkable(Exception):
    """A formula has no value as things stand."""


# What may be called by name, each as it is written.
FUNCTIONS = {
    "min": "min(a, b, ...)",
    "max": "max(a, b, ...)",
    "floor": "floor(x)",
    "ceil": "ceil(x)",
    "round": "round(x)",
    "abs": "abs(x)",
    "mod": "mod(x, divisor)",
    "if": "if(condition, then, otherwise)",
    "dice": "dice(count, sides)",
}


def _round(number: Fraction) -> int:
    """Round a half away from zero, as a spreadsheet does."""
    return int(number + Fraction(1 if number > 0 else -1, 2))


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        raise Unworkable("a power must be a whole number, or the result would not be exact")
    # Judged beforehand, since merely working out 9 ^ 9 ^ 9 would take hours.
    bits = max(abs(base.numerator), base.denominator).bit_length() - 1
    if bits * abs(exponent) > 2 * _MOST_BITS:
        raise Unworkable(_TOO_LARGE if (abs(base) > 1) == (exponent > 0) else _TOO_FINE)
    return base**exponent.numerator


_OPERATIONS: dict[str, Callable[..., Fraction | int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _power,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
    "not": operator.not_,
    "negative": operator.neg,
    "min": min,
    "max": max,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": _round,
    "abs": abs,
    "mod": operator.mod,
}


def apply(function: str, *arguments: Fraction) -> Fraction:
    try:
        result = Fraction(_OPERATIONS[function](*arguments))
    except ZeroDivisionError:
        raise Unworkable("it divides by zero") from None
    if abs(result) > LARGEST:
        raise Unworkable(_TOO_LARGE)
    if result.denominator.bit_length() > _MOST_BITS:
        raise Unworkable(_TOO_FINE)
    return result
