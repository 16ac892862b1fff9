"""Giving a kingdom generals, sending them to armies, and saying who follows whom."""

from msgspec.structs import replace

from ledger.core.base.names import unknown
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.armies.rosters import find_army, officers, put_army, put_secretly, sentence
from ledger.rulesets.yak.holdings import Army, Officer, Role, army_id
from ledger.rulesets.yak.order_kinds import KingdomDecree, SecretOrder
from ledger.rulesets.yak.units.generals import General


class Commission(KingdomDecree, frozen=True):
    """Give a kingdom a general, or set all the skills of one that it has."""

    verb = "yak.commission"
    patterns = ("commission <yak:general> for <realm> [with <yak:skills>]",)
    example = "commission Alan for Brim with tactics 1, logistics 2"

    general: str
    skills: General | None = None

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        general = replace(self.skills or General(), name=self.general)
        new = Officer(general)
        officer = replace(kingdom.get(Officer, new.id) or new, general=general)
        put_secretly(clerk, kingdom, officer, rules.GENERALS, f"{officer}.")


class Assign(SecretOrder, frozen=True):
    """Send a general to an army. Of two who travel together, one may lead in each role."""

    verb = "yak.assign"
    patterns = ("assign <yak:general> to <yak:army> [for [the] <yak:role>]",)
    example = "assign Alan to Red Host for battle"

    general: str
    army: str
    role: Role | None = None

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        army = find_army(clerk, kingdom, self.army)
        officer = kingdom.get(Officer, Officer(General(name=self.general)).id)
        if officer is None:
            names = (each.general.name for each in kingdom.all(Officer))
            raise Impossible(rules.GENERALS, sentence(unknown("general", self.general, names)))
        if (post := kingdom.get(Army, army_id(officer.army))) and post.at != army.at:
            reason = f"{officer.general.name} is with {post.name}, which is not at {army.place}."
            raise Impossible(rules.GENERALS, reason)
        for other in officers(kingdom, army):
            if self.role and other.role == self.role and other is not officer:
                clerk.change(kingdom, replace(other, role=None), rules.GENERALS)
        officer = replace(officer, army=army.name, role=self.role)
        clerk.change(kingdom, officer, rules.GENERALS, f"{officer}.")


class Subordinate(SecretOrder, frozen=True):
    """In battle beside another army of yours, take its general's bonuses in place of your own."""

    verb = "yak.subordinate"
    patterns = ("subordinate <yak:army>",)
    example = "subordinate Outriders"

    army: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        army = find_army(clerk, kingdom, self.army)
        text = f"{army.name} will follow the commander in battle."
        put_army(clerk, kingdom, replace(army, subordinate=True), rules.GENERALS, text)


class Detach(SecretOrder, frozen=True):
    """In battle beside another army of yours, fight as a wing under your own general."""

    verb = "yak.detach"
    patterns = ("detach <yak:army>",)
    example = "detach Outriders"

    army: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        army = find_army(clerk, kingdom, self.army)
        text = f"{army.name} will follow its own general in battle."
        put_army(clerk, kingdom, replace(army, subordinate=False), rules.GENERALS, text)
