"""What a month brings in: Wealth, and goods."""

from fractions import Fraction

from ledger.core.base.amounts import term
from ledger.core.base.expressions import Expression
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import rules
from ledger.rulesets.senmir.attributes import formulas, tracks
from ledger.rulesets.senmir.holdings import Output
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
