"""How rules say what they take for granted of their holdings, so that an edit can be held to it.

Judging never reads these, so a release may tighten them without changing any old turn.
"""

from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct, structs

from ledger.core.base.amounts import exact
from ledger.core.base.errors import Refused
from ledger.core.base.names import slug, unknown
from ledger.core.maps.grid import Grid
from ledger.core.state.game import Game, Holder, Holding

# Raises `Refused` with the cause. It is never given None, and is given a list's items one by one.
Check = Callable[[Any], object]
Home = Literal["kingdom", "world", "either", "battle", "sighting"]

LARGEST = 10**9


class Items(Struct, frozen=True):
    """What is assumed of a list or a table, beyond that each value passes a check."""

    each: Check | None = None
    keys: Check | None = None
    least: int = 0
    most: int = LARGEST
    distinct: bool = False


class Assumed(Struct, frozen=True):
    """What is assumed of a kind of holding, or of a part. A bare number is 0 to `LARGEST`."""

    shape: type[Struct]
    home: Home | None  # who holds it, unless it is a part
    wholes: tuple[Check, ...]  # each is given the whole of it
    fields: dict[str, Check | Items]
    needed: bool = False  # its holder cannot be without one
    only_by_rule: str = ""  # why a GM cannot create one, if that is so


def held_by(home: Home, kind: type[Holding], /, *wholes: Check, **fields: Check | Items) -> Assumed:
    return Assumed(kind, home, wholes, fields)


def part(shape: type[Struct], /, *wholes: Check, **fields: Check | Items) -> Assumed:
    return Assumed(shape, None, wholes, fields)


def needed(assumed: Assumed) -> Assumed:
    return structs.replace(assumed, needed=True)


def only_by_rule(why: str, assumed: Assumed) -> Assumed:
    return structs.replace(assumed, only_by_rule=why)


def between(least: int, most: int = LARGEST) -> Check:
    def check(number: int | Fraction) -> None:
        if number < least:
            raise Refused(f"it must be at least {least}, and {exact(Fraction(number))} is not")
        if number > most:
            raise Refused(f"it must be at most {most}, and {exact(Fraction(number))} is not")

    return check


NATURAL, POSITIVE, SIGNED = between(0), between(1), between(-LARGEST)
PERCENT = between(0, 100)


def require(holds: Callable[[Any], object], otherwise: str) -> Check:
    def check(value: object) -> None:
        if not holds(value):
            raise Refused(otherwise)

    return check


WORDED = require(slug, "it needs a letter or a digit")


def among(what: str, known: Collection[str]) -> Check:
    def check(name: str) -> None:
        if name not in known:
            raise Refused(unknown(what, name, known))

    return check


def or_blank(check: Check) -> Check:
    return lambda text: text and check(text)


def id_in(holder: Holder, kind: type[Holding], what: str) -> Check:
    """A check that text is the id of another holding."""
    return among(what, dict.fromkeys(each.id for each in holder.all(kind)))


def kingdom_in(game: Game) -> Check:
    return among("kingdom", [kingdom.id for kingdom in game.kingdoms])


def square_on(grid: Callable[[], Grid]) -> Check:
    """A check that text names a square. It reads the map late, since that may be at fault too."""

    def check(name: str) -> None:
        if (spelt := grid().square(name)) != name:
            raise Refused(f"write {name!r} as {spelt}")

    return check


def drawn_in(letters: Iterable[str]) -> Check:
    """A check that a row of a map has a terrain's letter for each square."""
    known = sorted(letters)

    def check(row: str) -> None:
        for letter in row:
            among("terrain with the letter", known)(letter)

    return check


def check_ways(
    start: str, ways: Iterable[tuple[str, int | Fraction]], places: Collection[str]
) -> None:
    """Check the ways out of one of some named places, each with its days."""
    for end, days in ways:
        among("other place", [place for place in places if place != start])(end)
        if days <= 0:
            raise Refused(f"the way to {end} must take some time")
