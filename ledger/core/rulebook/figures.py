"""What the rules work out for a sheet or a calculator, with the working."""

from fractions import Fraction

from msgspec import Struct

from ledger.core.base.amounts import Term, total
from ledger.core.base.rules import Rule


class Figure(Struct, frozen=True):
    """A number that is worked out and not stored, with its working."""

    name: str
    rule: Rule
    terms: tuple[Term, ...]

    @property
    def value(self) -> Fraction:
        return total(self.terms)


class Finding(Struct, frozen=True):
    """A calculator's result that is a word and not a number."""

    name: str
    rule: Rule
    value: str
    working: str = ""
    terms: tuple[Term, ...] = ()
