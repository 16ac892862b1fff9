"""Income, upkeep and Troops."""

from fractions import Fraction
from math import floor

from ledger.core.base.amounts import ZERO, Term, exact, term, thousandths
from ledger.core.base.expressions import Expression
from ledger.core.base.rules import Impossible
from ledger.core.kit.means import require
from ledger.core.rulebook.clerk import Clerk, Given
from ledger.core.rulebook.contract import Figure
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import formulas, rules, tracks
from ledger.rulesets.senmir.holdings import Output, Settlement
from ledger.rulesets.senmir.orders import Disband, Raise, RefuseUpkeep
from ledger.rulesets.senmir.tables import Tables, read_tax


def collect_income(clerk: Clerk, kingdom: Kingdom) -> None:
    tax = read_tax(clerk.tables(Tables).options.flat_tax)
    if isinstance(tax, Expression):
        rolled = clerk.roll(tax.text, f"income/{kingdom.id}", rules.TAX, "Tax", kingdom)
        tax = Fraction(max(rolled.total, 0))
    clerk.post(
        kingdom, tracks.WEALTH, rules.INCOME, "Income", *formulas.income(kingdom.tracks, tax)
    )


def produce_goods(clerk: Clerk, realm: Kingdom) -> None:
    for output in realm.all(Output):
        made = term("made this month", output.count)
        clerk.post(realm, tracks.goods(clerk, output.good), rules.OUTPUT, "Output", made)


def upkeep_bill(scope: Scope, kingdom: Kingdom) -> Figure:
    tables = scope.tables(Tables)
    terms = [Term("Size, by house rule", kingdom["size"] * tables.costs.size_upkeep)]
    for each in kingdom.all(Settlement):
        if each.level:
            label = each.name + ", the Capital" * each.capital
            terms.append(Term(label, formulas.settlement_upkeep(tables, each.level, each.capital)))
    terms.append(Term("Troops, by house rule", kingdom["troops"] * tables.costs.troop_upkeep))
    return Figure("upkeep", rules.UPKEEP, tuple(part for part in terms if part.amount))


def pay_upkeep(clerk: Clerk, kingdom: Kingdom) -> None:
    bill = upkeep_bill(clerk, kingdom)
    due, refusals = thousandths(bill.value), clerk.given(RefuseUpkeep, kingdom)
    refused = min(due, sum((given.deed.amount or due for given in refusals), ZERO))
    affordable = min(due, kingdom["wealth"])
    # Only what could have been paid counts as withheld: the rest is a plain shortfall.
    withheld, shortfall = max(ZERO, affordable - (due - refused)), due - affordable

    with clerk.because(*(given.cite for given in refusals)):
        charges = [Term(part.label, -part.amount) for part in bill.terms]
        unpaid = Term("withheld", withheld), Term("could not be paid", shortfall)
        clerk.post(kingdom, tracks.WEALTH, rules.UPKEEP, "Upkeep", *charges, *unpaid)
        clerk.post(kingdom, tracks.UNREST, rules.REFUSAL, "Upkeep refused", unpaid[0])
        share = clerk.tables(Tables).formulas.refusal_prestige_share
        loss = Term(f"{exact(withheld)} withheld x {exact(share)}", -withheld * share)
        rounding = Term("rounded down", -floor(-loss.amount) - loss.amount)
        clerk.post(kingdom, tracks.PRESTIGE, rules.REFUSAL, "Upkeep refused", loss, rounding)
    clerk.post(kingdom, tracks.UNREST, rules.SHORTFALL, "Upkeep unpaid", unpaid[1])
    for given in () if withheld else refusals:
        with clerk.carrying_out(given):
            reason = "That much would have gone unpaid anyway." if due else "No upkeep is due."
            raise Impossible(rules.REFUSAL, reason)


def raise_troops(clerk: Clerk, given: Given[Raise]) -> None:
    kingdom, count, tables = given.kingdom, given.deed.count, clerk.tables(Tables)
    most = formulas.max_troops(tables, kingdom.tracks).value
    if kingdom["troops"] + count > most:
        raise Impossible(
            rules.TROOPS_CAP,
            f"That would make {kingdom['troops'] + count} Troops, and Military allows {most}.",
        )
    price = Term(f"{count} x {exact(tables.costs.troop)}", count * tables.costs.troop)
    tracks.pay(clerk, kingdom, rules.TROOP_COST, "Raising Troops", price)
    clerk.post(kingdom, tracks.TROOPS, rules.TROOP_COST, "Raising Troops", term("raised", count))


def disband_troops(clerk: Clerk, given: Given[Disband]) -> None:
    kingdom, count = given.kingdom, given.deed.count
    require(kingdom, tracks.TROOPS, count, rules.TROOP_COST)
    clerk.post(kingdom, tracks.TROOPS, rules.TROOP_COST, "Disbanding", term("sent home", -count))
