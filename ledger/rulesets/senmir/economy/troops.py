"""Raising Troops, and sending them home."""

from ledger.core.base.amounts import Term, exact, term
from ledger.core.base.rules import Impossible
from ledger.core.kit.paying import pay
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import rules
from ledger.rulesets.senmir.attributes import formulas
from ledger.rulesets.senmir.attributes.tracks import TROOPS, WEALTH
from ledger.rulesets.senmir.month.order_kinds import OwnAffair
from ledger.rulesets.senmir.tables import Tables


class Raise(OwnAffair, frozen=True):
    """Raise Troops, up to your Military."""

    verb = "senmir.raise"
    patterns = ("raise|recruit <count> troop(s)",)
    example = "raise 2 troops"
    count: int

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        tables = clerk.tables(Tables)
        troops = kingdom["troops"] + self.count
        most = formulas.max_troops(tables, kingdom.tracks).value
        if troops > most:
            reason = f"That would make {troops} Troops, and Military allows {most}."
            raise Impossible(rules.TROOPS_CAP, reason)
        price = Term(f"{self.count} x {exact(tables.costs.troop)}", self.count * tables.costs.troop)
        pay(clerk, kingdom, WEALTH, rules.TROOP_COST, "Raising Troops", price)
        clerk.post(kingdom, TROOPS, rules.TROOP_COST, "Raising Troops", term("raised", self.count))


class Disband(OwnAffair, frozen=True):
    """Send Troops home."""

    verb = "senmir.disband"
    patterns = ("disband <count> troop(s)",)
    example = "disband 1 troop"
    count: int

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        pay(clerk, kingdom, TROOPS, rules.TROOP_COST, "Disbanding", term("sent home", self.count))
