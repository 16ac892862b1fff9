"""Turning a store into Cultural Value, Manna or people."""

from fractions import Fraction

from ledger.core.base.amounts import Term, exact
from ledger.core.base.rules import Impossible
from ledger.core.kit.paying import pay, require
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import tracks
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.economy import accounts
from ledger.rulesets.fko.order_kinds import Governing

# What each venture is paid from, and under which rule.
VENTURES = {
    "cultural-value": (tracks.CULTURE, rules.CULTURAL_VALUE),
    "manna": (tracks.CULTURE, rules.MANNA),
    "growth": (tracks.FOOD, rules.GROWTH),
}


class Invest(Governing, frozen=True):
    """Turn Cultural Production into Cultural Value or Manna, or stored Food into growth.

    With no sum, the whole store goes.
    """

    verb = "fko.invest"
    patterns = (
        "invest [<amount>] in|into <venture>",
        "invest|spend|put all|everything in|into|on <venture>",
        "invest|spend|put <amount> [food|culture] in|into|on <venture>",
    )
    example = "invest 2 in cultural value"

    venture: str
    amount: Fraction | None = None

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        source, rule = VENTURES[self.venture]
        if not (amount := self.amount or kingdom[source.id]):
            clerk.tell(kingdom, rule, f"There is no {source.name} left to invest.")
            return
        require(kingdom, source, amount, rule)
        if self.venture == "growth":
            if not accounts.grow(clerk, kingdom, amount):
                raise Impossible(rule, f"{exact(amount)} Food is too little for one more person.")
            return
        track = clerk.tracks[self.venture]
        stat = "manna-rate" if track is tracks.MANNA else ""
        rates = Modifiers.of(clerk, kingdom).terms(stat, 1, source.name)
        pay(clerk, kingdom, source, rule, "Invested", Term(track.name, amount))
        returns = (Term(rate.label, rate.amount * amount) for rate in rates)
        clerk.post(kingdom, track, rule, "Invested", *returns)
