"""What the realm needs to know of a kingdom's king and armies, and may ask of them."""

from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.base.amounts import Term
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.war import armies, kings
from ledger.rulesets.fko.war import upkeep as pay
from ledger.rulesets.fko.war.holdings import Army, King


class Fleet(NamedTuple):
    id: str
    name: str
    at: str
    room: int  # in people, with its own soldiers aboard


def soldiers(kingdom: Kingdom) -> int:
    return pay.soldiers(kingdom)


def ships(kingdom: Kingdom) -> int:
    return sum(unit.count for army in kingdom.all(Army) for unit in army.ships)


def soldiers_at(kingdom: Kingdom, at: str) -> int:
    return sum(army.people for army in armies.at(kingdom, at))


def upkeep(scope: Scope, kingdom: Kingdom) -> tuple[Term, ...]:
    """The Wealth that its forces cost each turn."""
    return pay.wages(scope, kingdom)


def positions(kingdom: Kingdom) -> list[str]:
    """Where its armies stand. A king who is with none is in the capital."""
    return [army.at for army in kingdom.all(Army)]


def trails(clerk: Clerk, kingdom: Kingdom) -> list[str]:
    """The squares that its armies have entered in this turn."""
    moved = (army for army in kingdom.all(Army) if army.marched == clerk.turn)
    return list(dict.fromkeys(at for army in moved for at in army.trail[1:]))


def fleets(scope: Scope, kingdom: Kingdom) -> list[Fleet]:
    return [
        Fleet(army.id, army.name, army.at, army.room) for army in kingdom.all(Army) if army.ships
    ]


def police(clerk: Clerk, kingdom: Kingdom, at: str, count: int, rule: Rule) -> None:
    """Set soldiers who stand at a square to keep order there. They cannot fight in this turn."""
    present = [army for army in armies.at(kingdom, at) if not army.routed]
    if (there := sum(army.people for army in present)) < count:
        raise Impossible(rule, f"It takes {count} soldiers at {at}, and there are {there}.")
    for army in present:
        if sent := min(army.people, count):
            text = f"{army.name} stays at {at}, where {sent} of its soldiers keep order."
            clerk.change(kingdom, replace(army, policed=clerk.turn, police=sent), rule, text)
            count -= sent


def hunter(scope: Scope, kingdom: Kingdom) -> int | None:
    """The king's better attack bonus, or None if he is dead, held or confined."""
    king = kings.ruler(kingdom)
    if king is None or king.profile is None or king.confined:
        return None
    return max(king.profile.melee or 0, king.profile.ranged or 0)


def diplomacy(kingdom: Kingdom) -> int:
    """The king's ranks."""
    king = kings.ruler(kingdom)
    return king.diplomacy if king else 0


def confine_king(clerk: Clerk, kingdom: Kingdom, turns: int, rule: Rule) -> None:
    """He cannot leave the capital for so many turns."""
    if king := kings.ruler(kingdom):
        kings.leave_army(clerk, kingdom, rule)
        text = f"{king.name} must keep to the capital to the end of turn {clerk.turn + turns}."
        clerk.change(kingdom, replace(king, confined=clerk.turn + turns), rule, text)


def award_triumph(clerk: Clerk, kingdom: Kingdom, rule: Rule, text: str) -> None:
    """Post it, and raise the king a level."""
    kings.award_triumph(clerk, kingdom, rule, text)


def assassinate(clerk: Clerk, kingdom: Kingdom, rule: Rule) -> bool:
    """Whether there was a king to die. Nothing written here may name the killer."""
    ruled = kings.ruler(kingdom) is not None
    kings.fall(clerk, kingdom, rule)
    return ruled


def report(kingdom: Kingdom) -> list[str]:
    """A line for its king and each army, as a spy would read them."""
    return [str(holding) for holding in (*kingdom.all(King), *kingdom.all(Army))]
