"""Who rules a kingdom, where he is, and his fall."""

from msgspec.structs import replace

from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.holdings.land import capital_of
from ledger.rulesets.fko.holdings.war import Army, King
from ledger.rulesets.fko.military import armies


def ruler(kingdom: Kingdom) -> King | None:
    """The king if he lives, or else his stand-in."""
    return next((king for king in kingdom.all(King) if not king.lies), None)


def living(kingdom: Kingdom) -> King:
    if king := ruler(kingdom):
        return king
    raise Impossible(rules.STAND_IN, f"{kingdom.name} has no living ruler: crown one.")


def escort(kingdom: Kingdom) -> Army | None:
    """The army that the ruler is with. If there is none, he holds court in the capital."""
    return next((army for army in kingdom.all(Army) if army.king), None)


def whereabouts(kingdom: Kingdom) -> str | None:
    found = escort(kingdom) or capital_of(kingdom)
    return found.at if found else None


def hunting_bonus(kingdom: Kingdom) -> int | None:
    """The king's better attack bonus, or None if he is dead, held or confined."""
    king = ruler(kingdom)
    if king is None or king.profile is None or king.confined:
        return None
    return max(king.profile.melee or 0, king.profile.ranged or 0)


def diplomacy(kingdom: Kingdom) -> int:
    """The ruler's ranks in Diplomacy."""
    king = ruler(kingdom)
    return king.diplomacy if king else 0


def leave_army(clerk: Clerk, kingdom: Kingdom, rule: Rule, text: str = "") -> None:
    if army := escort(kingdom):
        armies.store(clerk, kingdom, replace(army, king=False), rule, text)


def confine(clerk: Clerk, kingdom: Kingdom, turns: int, rule: Rule) -> None:
    """Keep the ruler in the capital for so many turns."""
    if king := ruler(kingdom):
        leave_army(clerk, kingdom, rule)
        text = f"{king.name} must keep to the capital to the end of turn {clerk.turn + turns}."
        clerk.change(kingdom, replace(king, confined=clerk.turn + turns), rule, text)


def fall(clerk: Clerk, kingdom: Kingdom, rule: Rule) -> None:
    """Kill the ruler where he stands. Only a true king can be raised again."""
    king, at = ruler(kingdom), whereabouts(kingdom)
    if king is None:
        return
    leave_army(clerk, kingdom, rule)
    if king.stand_in or at is None:
        clerk.remove(kingdom, king, rule, f"{king.name} is dead.")
    else:
        clerk.change(
            kingdom, replace(king, lies=at, confined=0), rule, f"{king.name} falls at {at}."
        )
