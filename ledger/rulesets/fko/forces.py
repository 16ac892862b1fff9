"""What the realm needs to know of a kingdom's king and armies, and may ask of them."""

from typing import NamedTuple

from ledger.core.amounts import Term
from ledger.core.clerk import Clerk
from ledger.core.game import Kingdom
from ledger.core.rules import Impossible, Rule
from ledger.core.scope import Scope


class Fleet(NamedTuple):
    id: str
    name: str
    at: str
    room: int  # in people, with its own soldiers aboard


def soldiers(kingdom: Kingdom) -> int:
    return 0


def ships(kingdom: Kingdom) -> int:
    return 0


def soldiers_at(kingdom: Kingdom, at: str) -> int:
    return 0


def upkeep(scope: Scope, kingdom: Kingdom) -> tuple[Term, ...]:
    """The Wealth that its forces cost each turn."""
    return ()


def positions(kingdom: Kingdom) -> list[str]:
    """Where its armies and its king stand."""
    return []


def trails(clerk: Clerk, kingdom: Kingdom) -> list[str]:
    """The squares that its armies have entered in this turn."""
    return []


def fleets(scope: Scope, kingdom: Kingdom) -> list[Fleet]:
    return []


def police(clerk: Clerk, kingdom: Kingdom, at: str, count: int, rule: Rule) -> None:
    """Set soldiers who stand at a square to keep order there. They cannot fight in this turn."""
    raise Impossible(rule, f"It takes {count} soldiers at {at}.")


def hunter(scope: Scope, kingdom: Kingdom) -> int | None:
    """The king's better attack bonus, or None if he is dead, held or confined."""
    return 0


def diplomacy(kingdom: Kingdom) -> int:
    """The king's ranks."""
    return 0


def confine_king(clerk: Clerk, kingdom: Kingdom, turns: int, rule: Rule) -> None:
    """He cannot leave the capital for so many turns."""


def award_triumph(clerk: Clerk, kingdom: Kingdom, rule: Rule, text: str) -> None:
    """Post it, and raise the king a level."""


def assassinate(clerk: Clerk, kingdom: Kingdom, rule: Rule) -> None:
    """Its king dies where he stands. Nothing written here may name the killer."""


def report(kingdom: Kingdom) -> list[str]:
    """A line for its king and each army, as a spy would read them."""
    return []
