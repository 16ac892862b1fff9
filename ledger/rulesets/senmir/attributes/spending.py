"""Spending Piety, Prestige or Wealth on whatever the GM allows."""

from fractions import Fraction

from ledger.core.base.amounts import Term, exact
from ledger.core.base.rules import Impossible
from ledger.core.kit.paying import require
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import NO, Takes
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import rules
from ledger.rulesets.senmir.attributes import tracks
from ledger.rulesets.senmir.month.order_kinds import OwnAffair

CURRENCIES = {
    "piety": (tracks.PIETY, rules.PIETY),
    "prestige": (tracks.PRESTIGE, rules.PRESTIGE),
    "wealth": (tracks.WEALTH, rules.WEALTH),
}


class Spend(OwnAffair, frozen=True):
    """Spend Piety, Prestige or Wealth on something. The GM says what it achieves."""

    verb = "senmir.spend"
    patterns = ("spend <amount> <currency> on <text>", "spend <amount> <currency> to|for <text>")
    example = "spend 1 piety on a dry harvest"
    amount: Fraction
    currency: str
    text: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        track, rule = CURRENCIES[self.currency]
        # Nobody may spend below 0: only a forced loss takes Prestige or Piety there.
        require(kingdom, track, self.amount, rule)
        offered = f"{exact(self.amount)} {track.name}"
        text = f'{kingdom.name} would spend {offered} on "{self.text}". What does it achieve?'
        takes, basis = Takes("text", NO, (NO,)), f"{self.amount} {self.text}"
        if clerk.ask(kingdom, f"spend {track.id}", rule, text, takes, basis) == NO:
            raise Impossible(rule, "The GM does not grant it, so nothing is spent.")
        clerk.post(kingdom, track, rule, "Spending", Term("spent", -self.amount))
