"""The tracks that pay for armies and count them, yak's own or another realm's."""

from fractions import Fraction

from ledger.core.base.amounts import Term, exact, term, total, working
from ledger.core.base.audience import covers
from ledger.core.base.rules import Rule
from ledger.core.kit import paying
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope, Track
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.realm.theatre import commanded, theatre
from ledger.rulesets.yak.tables import Tables

# Spending would tell what a kingdom has bought, and so what it may be hiding.
TREASURY = Track("treasury", "Treasury", tradable=True, seen_by="owner")
INCOME = Track("income", "Income")


def collect_income(clerk: Clerk) -> None:
    for kingdom in commanded(clerk):
        income = Term("set by the GM", kingdom[INCOME.id])
        clerk.post(kingdom, TREASURY, rules.INCOME, "The season's income", income)


def purse(scope: Scope) -> Track | None:
    id_ = theatre(scope).purse(scope)
    return scope.tracks[id_] if id_ else None


def in_money(scope: Scope, label: str, number: int, d: Fraction) -> Term:
    """The price of so many things at so many d each."""
    alone = scope.mix.lead == rules.RULES.prefix
    rate = 1 if alone else scope.tables(Tables).campaign.money_per_d
    at_rate = f" x {exact(Fraction(rate))}" if rate != 1 else ""
    return Term(f"{label} x {exact(d)}d{at_rate}", number * d * rate)


def pay(clerk: Clerk, kingdom: Kingdom, rule: Rule, text: str, *price: Term) -> None:
    """Pay a price. If more may see the purse than know what was bought, tell the working apart."""
    if not (track := purse(clerk)):
        return
    cost = total(price)
    paying.require(kingdom, track, cost, rule)
    if cost and not covers(clerk.told_of(kingdom), track.readers(kingdom)):
        clerk.tell(kingdom, rule, f"{text}, in full: {working(price)}.")
        price = (Term("the armies", cost),)
    paying.pay(clerk, kingdom, track, rule, text, *price)


def troop_track(scope: Scope) -> Track | None:
    id_ = theatre(scope).troops(scope)
    return scope.tracks[id_] if id_ else None


def count_troops(clerk: Clerk, kingdom: Kingdom, rule: Rule, text: str, change: int) -> None:
    if track := troop_track(clerk):
        clerk.post(kingdom, track, rule, text, term("units", change))
