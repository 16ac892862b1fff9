"""Scouting for the armies of others."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core.base.amounts import term
from ledger.core.base.names import counted
from ledger.core.base.rules import Impossible
from ledger.core.maps import paths
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.armies.banners import battle_lines
from ledger.rulesets.yak.armies.rosters import find_army, leader
from ledger.rulesets.yak.holdings import Army
from ledger.rulesets.yak.logistics.rolls import roll_logistics
from ledger.rulesets.yak.order_kinds import SecretOrder
from ledger.rulesets.yak.realm.theatre import theatre, ways
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units.modifiers import logistics_term
from ledger.rulesets.yak.units.profiles import profile
from ledger.rulesets.yak.units.stacks import roster


def scout_bonus(scope: Scope, army: Army) -> int:
    """The bonus of an army's best scout. Scouts do not add up."""
    tables = scope.tables(Tables)
    return max((profile(tables, stack.unit).scouting for stack in army.stacks), default=0)


class Scout(SecretOrder, frozen=True):
    """Roll Logistics to find and count the other armies within a turn's march."""

    verb = "yak.scout"
    patterns = ("scout with <yak:army>",)
    example = "scout with Outriders"
    comes_last = True  # so that what scouts find does not depend on whose orders come first

    army: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        tables, army = clerk.tables(Tables), find_army(clerk, kingdom, self.army)
        if army.scouted == clerk.turn:
            raise Impossible(rules.SCOUTING, f"{army.name} has scouted this turn already.")
        clerk.change(kingdom, replace(army, scouted=clerk.turn), rules.SCOUTING)
        skill = logistics_term(tables, leader(kingdom, army, "march"))
        terms = skill, term("scouts", scout_bonus(clerk, army))
        roll = roll_logistics(clerk, kingdom, army, "scouting", rules.SCOUTING, terms)
        if roll < tables.logistics.scouting_target:
            clerk.tell(kingdom, rules.SCOUTING, "The riders come back with nothing sure.")
            return
        news = " ".join(_news_within_a_march(clerk, kingdom, army))
        clerk.tell(kingdom, rules.SCOUTING, news or "No other army is within a march.")


def _news_within_a_march(scope: Scope, kingdom: Kingdom, army: Army) -> Iterator[str]:
    """A sentence on each army found. Only a search in battle finds units that a plan would hide."""
    days = theatre(scope).days(scope)
    routes = paths.routes(army.at, lambda at: ways(scope, kingdom, at), days)
    reach = {route.end for route in routes}
    for owner, line in battle_lines(scope):
        if owner is kingdom or line.armies[0].at not in reach:
            continue
        for other in line.armies:
            seen = line.part_of(other, line.in_sight)
            if seen or other.ships:
                ships = f"{counted(other.ships, 'ship')} and " if other.ships else ""
                has = ships + roster(seen)
                yield f"{owner.name}'s {other.name} is at {other.place}, with {has}."
