"""The orders that send an army somewhere, and say how it is to fight."""

from msgspec.structs import replace

from ledger.core.base.audience import Audience
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.actions import Decree, carry_out_orders
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.holdings.battle import Plan
from ledger.rulesets.fko.holdings.war import write_key_values
from ledger.rulesets.fko.land.atlas import Atlas, distance
from ledger.rulesets.fko.military import armies
from ledger.rulesets.fko.order_kinds import WarOrder
from ledger.rulesets.fko.tables import Tables


def command(clerk: Clerk, kingdom: Kingdom) -> None:
    """Take the orders of war as they were written, so that each can build on the one before."""
    carry_out_orders(clerk, WarOrder, clerk, kingdom)


class March(WarOrder, frozen=True):
    """Send an army or a fleet to a square or a city. It goes on each turn until it is there."""

    verb = "fko.war.march"
    patterns = ("march|sail <army> to|on <where> [via <via>]",)
    example = "march Vanguard to D4"

    army: str
    where: str
    via: tuple[str, ...] = ()

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        army, known = armies.obedient(kingdom, self.army), Atlas.known_to(clerk, kingdom)
        goals = (*self.via, self.where)
        for at in goals:
            if (square := known.get(at)) and not armies.admits(clerk.tables(Tables), army)(square):
                reason = f"{army.name} cannot enter the {square.terrain} at {at}."
                raise Impossible(rules.MARCH, reason)
        if goals == (army.at,):
            Halt(army.name).carry_out(clerk, kingdom)
            return
        errand = replace(armies.errand_of(kingdom, army), goals=goals)
        text = f"{army.name} is bound for {self.where}."
        armies.entrust(clerk, kingdom, errand, rules.MARCH, text)


class Halt(WarOrder, frozen=True):
    """Stop an army where it is."""

    verb = "fko.war.halt"
    patterns = ("halt <army>",)
    example = "halt Vanguard"

    army: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        army = armies.obedient(kingdom, self.army)
        errand = replace(armies.errand_of(kingdom, army), goals=())
        armies.entrust(clerk, kingdom, errand, rules.MARCH, f"{army.name} stays at {army.at}.")


class Land(WarOrder, frozen=True):
    """Put all that a fleet carries ashore, in its square or beside it. That is their move."""

    verb = "fko.war.land"
    patterns = ("land <army> at|on <where> [as <other>]",)
    example = "land Armada at D4 as Marines"

    army: str
    where: str
    other: str = ""

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        fleet, name = armies.obedient(kingdom, self.army), self.other or f"{self.army} Ashore"
        units = armies.less(fleet.units, fleet.ships)
        if not (fleet.ships and (units or fleet.king)):
            raise Impossible(rules.FLEET, f"{fleet.name} is not a fleet with anybody to land.")
        if armies.find(kingdom, name):
            raise Impossible(rules.FLEET, f"There is an army called {name}: land them as another.")
        trail = (fleet.at, self.where)
        party = replace(
            fleet, name=name, at=self.where, units=units, marched=clerk.turn, trail=trail
        )
        square = Atlas.of(clerk).get(self.where) if distance(*trail) <= 1 else None
        if not (square and armies.admits(clerk.tables(Tables), party)(square)):
            reason = f"{self.where} is not open ground within reach of {fleet.at}."
            raise Impossible(rules.FLEET, reason)
        emptied = replace(fleet, units=fleet.ships, king=False, general="", bodies=())
        clerk.change(kingdom, emptied, rules.FLEET)
        clerk.add(kingdom, party, rules.FLEET, f"{name} goes ashore at {self.where}.")


class SetPlan(WarOrder, frozen=True):
    """Say how an army fights: attack, hold, ambush, intimidate or withdraw; tight or loose;
    units of so many; retreat at some morale; and the units that its general leads."""

    verb = "fko.war.plan"
    patterns = ("plan [for] <army> to|with|as <plan>", "plan [for] <army> <plan>")
    example = "plan Vanguard to hold, tight, retreat at -20"

    army: str
    plan: Plan

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        army = armies.named(kingdom, self.army)
        errand = replace(armies.errand_of(kingdom, army), plan=self.plan)
        text = f"The plan for {army.name}: {write_key_values(self.plan)}."
        armies.entrust(clerk, kingdom, errand, rules.COMMAND, text)


class Dispatch(Decree, frozen=True):
    """Order the march of an army, such as an NPC's."""

    verb = "fko.war.dispatch"
    patterns = ("dispatch <army> of <realm> to <where>",)
    example = "dispatch Horde of Brim to F8"

    realm: str
    army: str
    where: str

    def readers(self, scope: Scope) -> Audience:
        return scope.game.kingdom(self.realm).keepers

    def carry_out(self, clerk: Clerk) -> None:
        March(self.army, self.where).carry_out(clerk, clerk.game.kingdom(self.realm))
