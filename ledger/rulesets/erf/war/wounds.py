"""Wounds, rest and death."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.core.base.rules import RULING, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.atlas import city_at, stack
from ledger.rulesets.erf.holdings.units import Unit
from ledger.rulesets.erf.holdings.world import Corpse
from ledger.rulesets.erf.order_kinds import UnitDecree
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.tables import Tables
from ledger.rulesets.erf.units import abilities, roster


def kill(clerk: Clerk, side: Kingdom, unit: Unit, rule: Rule, how: str = "dies") -> None:
    """Remove a unit and leave its body, unless it is an illusion, a dupe or uncroaked."""
    end = how if unit.real else "is dispelled"
    clerk.remove(side, unit, rule, f"{unit.label} {end} at {unit.at}.")
    if unit.real and not unit.charm("duped") and unit.design.subtype != "uncroaked":
        clerk.put(clerk.game.world, Corpse(unit.number, unit.design, unit.at, clerk.turn), rule)


def wound(clerk: Clerk, side: Kingdom, unit: Unit, damage: int, rule: Rule) -> None:
    text = f"{unit.label} takes {damage} damage."
    clerk.change(side, replace(unit, wounds=unit.wounds + damage), rule, text)


def harm(clerk: Clerk, side: Kingdom, line: Sequence[Unit], damage: int, rule: Rule) -> list[Unit]:
    """Deal damage to each unit in turn until it is used up. Returns the dead."""
    tables, dead = clerk.tables(Tables), []
    left = [abilities.hits_left(tables, unit, stack(side, unit.at)) for unit in line]
    for unit, hits in zip(line, left, strict=True):
        if damage >= hits or (damage > 0 and not unit.real):
            kill(clerk, side, unit, rule)
            dead.append(unit)
        elif damage > 0:
            wound(clerk, side, unit, damage, rule)
        damage -= hits
    return dead


def rest(turn: SideTurn) -> None:
    for unit in turn.side.all(Unit):
        if unit.wounds and city_at(turn.side, unit.at):
            text = f"{unit.label} rests, and is whole again."
            turn.clerk.change(turn.side, replace(unit, wounds=0), rules.REST, text)


def clear_corpses(clerk: Clerk) -> None:
    lasts = clerk.tables(Tables).war.corpse_turns
    for corpse in clerk.game.world.all(Corpse):
        if clerk.turn >= corpse.turn + lasts:
            clerk.remove(clerk.game.world, corpse, rules.CORPSES)


class Wound(UnitDecree, frozen=True):
    """Deal damage to each of some units. It may kill them."""

    verb = "erf.wound"
    patterns = ("wound <party> of <realm> by|for <count>",)
    example = "wound Pikers of Alder by 2"
    count: int

    def affect(self, clerk: Clerk, side: Kingdom, unit: Unit) -> None:
        harm(clerk, side, [unit], self.count, RULING)


class Restore(UnitDecree, frozen=True):
    """Heal units, fill their juice and cure their poison."""

    verb = "erf.restore"
    patterns = ("restore <party> of <realm>",)
    example = "restore Bram of Alder"

    def affect(self, clerk: Clerk, side: Kingdom, unit: Unit) -> None:
        whole = replace(roster.without(unit, "poisoned"), wounds=0)
        text = f"{unit.label} is restored."
        clerk.change(side, abilities.refreshed(clerk.tables(Tables), whole), RULING, text)
