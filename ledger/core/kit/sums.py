"""What is often done to the terms of a sum before it is posted or shown."""

from collections.abc import Iterable
from math import floor

from ledger.core.base.amounts import Term, total


def nonzero(terms: Iterable[Term]) -> tuple[Term, ...]:
    """The terms that come to something."""
    return tuple(part for part in terms if part.amount)


def negated(terms: Iterable[Term]) -> tuple[Term, ...]:
    """The terms with their signs turned, which makes a charge of a price."""
    return tuple(Term(part.label, -part.amount) for part in terms)


def rounded_down(terms: Iterable[Term]) -> tuple[Term, ...]:
    """The terms and, unless their sum is whole, one more that takes off its fraction."""
    parts = tuple(terms)
    whole = floor(amount := total(parts))
    return parts if whole == amount else (*parts, Term("rounded down", whole - amount))
