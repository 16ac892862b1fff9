"""Damage that an army takes outside battle."""

from msgspec.structs import replace

from ledger.core.base.names import counted
from ledger.core.base.rules import Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.armies.rosters import find_army, leader, put_army
from ledger.rulesets.yak.battle import exchange
from ledger.rulesets.yak.holdings import Army
from ledger.rulesets.yak.logistics.rolls import roll_logistics
from ledger.rulesets.yak.order_kinds import KingdomDecree
from ledger.rulesets.yak.realm.tracks import count_troops
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.tactics import plans
from ledger.rulesets.yak.units.modifiers import logistics_term
from ledger.rulesets.yak.units.stacks import headcount, merged, roster
from ledger.rulesets.yak.units.strength import Situation, Troop, stacks_of


def harm(clerk: Clerk, kingdom: Kingdom, army: Army, damage: int, rule: Rule, cause: str) -> None:
    """Deal damage outside battle.

    It sinks empty ships first, then falls as the plan would have it.
    """
    tables, victims = clerk.tables(Tables), plans.intent(army.plan, 1).victims
    troops = tuple(Troop(stack, "defensive") for stack in army.stacks)
    ships = army.ships
    for _ in range(damage):
        if ships > headcount(stacks_of(troops)):
            ships -= 1
        elif troops:
            troops = exchange.casualty(tables, troops, victims, Situation(None)).left
        else:
            break
    left = merged(stacks_of(troops))
    remains = f"{counted(ships, 'ship')} with {roster(left)}" if army.ships else roster(left)
    text = f"{army.name} takes {damage} damage from {cause}, which leaves {remains}."
    put_army(clerk, kingdom, replace(army, stacks=left, ships=ships), rule, text)
    count_troops(clerk, kingdom, rule, "Losses", headcount(left) - headcount(army.stacks))


class Hazard(KingdomDecree, frozen=True):
    """Roll Logistics against a storm, a plague or the like. Each point short is 1 damage."""

    verb = "yak.hazard"
    patterns = ("hazard <realm> <yak:army> against <count>",)
    example = "hazard Brim Armada against 5"

    army: str
    count: int

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        army = find_army(clerk, kingdom, self.army)
        skill = logistics_term(clerk.tables(Tables), leader(kingdom, army, "march"))
        roll = roll_logistics(clerk, kingdom, army, "endurance", rules.HAZARD, (skill,))
        if roll < self.count:
            harm(clerk, kingdom, army, self.count - roll, rules.HAZARD, "the hardship")
        else:
            clerk.tell(kingdom, rules.HAZARD, f"{army.name} comes through unharmed.")
