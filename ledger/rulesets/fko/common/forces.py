"""How many soldiers and ships a kingdom has, and where they are."""

from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.holdings.war import Army


def soldiers(kingdom: Kingdom) -> int:
    """The people in a kingdom's armies, wizards and crews included."""
    return sum(army.people for army in kingdom.all(Army))


def ships(kingdom: Kingdom) -> int:
    return sum(unit.count for army in kingdom.all(Army) for unit in army.ships)


def soldiers_at(kingdom: Kingdom, at: str) -> int:
    return sum(army.people for army in kingdom.all(Army) if army.at == at)


def positions(kingdom: Kingdom) -> list[str]:
    """The squares where a kingdom's armies stand."""
    return [army.at for army in kingdom.all(Army)]


def trails(clerk: Clerk, kingdom: Kingdom) -> list[str]:
    """The squares that a kingdom's armies have entered in this turn."""
    moved = (army for army in kingdom.all(Army) if army.marched == clerk.turn)
    return list(dict.fromkeys(at for army in moved for at in army.trail[1:]))


def fleets(kingdom: Kingdom) -> list[Army]:
    return [army for army in kingdom.all(Army) if army.ships]
