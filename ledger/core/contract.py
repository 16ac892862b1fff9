"""What a ruleset is: a frozen record of data and functions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from pkgutil import get_data
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from ledger.core.amounts import ZERO, Term, total
from ledger.core.errors import Problem
from ledger.core.game import Battle, Holding, Kingdom
from ledger.core.grammar import Deed, Form, Vocabulary
from ledger.core.rules import Rule, Rulebook
from ledger.core.shapes import Shape

if TYPE_CHECKING:
    from ledger.core.clerk import Clerk
    from ledger.core.scope import Scope


class Figure(Struct, frozen=True):
    """A number that is worked out and not stored, with its working."""

    name: str
    rule: Rule
    terms: tuple[Term, ...]

    @property
    def value(self) -> Fraction:
        return total(self.terms)


class Cap(Struct, frozen=True):
    of: Callable[[Scope, Kingdom], Figure]
    rule: Rule  # under which an excess is dropped


class Track(Struct, frozen=True):
    id: str
    name: str
    whole: bool = False
    floor: Fraction | None = ZERO
    cap: Cap | None = None
    # Set on a track that mirrors something else: what a GM should do instead of adjusting it.
    follows: str = ""
    hidden_until_used: bool = False


class Calculator(Struct, frozen=True):
    """A formula of the book for `calc`. The docstring of `keys` is its help."""

    name: str
    keys: type[Shape]
    run: Callable[[Any, Any], Sequence[Figure]]  # from the tables and the keys
    example: str


class Realm(Struct, frozen=True, kw_only=True):
    """The part of a ruleset that runs kingdoms from turn to turn."""

    world: type[Shape]  # the set-up's own keys
    kingdom: type[Shape]  # and those under each kingdom
    template: str  # a working example of both, for `init`
    found: Callable[[Clerk, Any, Mapping[str, Any]], None]
    orders: Sequence[Form]
    decrees: Sequence[Form]
    words: Callable[[Scope, Kingdom | None], Vocabulary]
    phases: Sequence[Callable[[Clerk], None]]
    decree: Callable[[Clerk, Deed], None]
    tracks: Callable[[Scope], Sequence[Track]]
    figures: Callable[[Scope, Kingdom], Sequence[Figure]]
    date: Callable[[int], str]
    invariants: Callable[[Scope], Iterable[str]]


class Battles(Struct, frozen=True, kw_only=True):
    """The part of a ruleset that fights."""

    ground: type[Shape]  # a battle file's own keys
    side: type[Shape]  # and those under each side
    objections: Callable[[Scope, Any, Sequence[Any]], Iterable[Problem]]
    muster: Callable[[Clerk, Battle, Any, Mapping[str, Any]], None]
    advance: Callable[[Clerk, Battle], None]  # by the least that can stand alone


class Ruleset(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    revision: int  # raised by any change to its code that can alter an outcome
    rules: Rulebook
    tables: type[Shape]
    default_tables: str  # TOML, beginning with [options]
    holdings: Sequence[type[Holding]]
    calculators: Sequence[Calculator]
    realm: Realm | None = None
    battles: Battles | None = None


def packaged(package: str, name: str) -> str:
    """A text file that ships beside a package's code."""
    return (get_data(package, name) or b"").decode()
