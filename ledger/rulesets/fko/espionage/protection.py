"""What a kingdom pays against spies, and what that is worth."""

from ledger.core.base.amounts import ZERO, Term
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import tracks
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.realm import policy_of
from ledger.rulesets.fko.tables import Tables


def pay_protection(clerk: Clerk, kingdom: Kingdom) -> None:
    due = policy_of(kingdom).protection
    lacking = max(due - kingdom[tracks.WEALTH.id], ZERO)
    terms = Term("as decided", -due), Term("lacking", lacking)
    clerk.post(kingdom, tracks.WEALTH, rules.PROTECTION, "Protection", *terms)


def guard(clerk: Clerk, target: Kingdom) -> list[Term]:
    paid = -clerk.posted(target, tracks.WEALTH, rules.PROTECTION)
    bonus = paid * clerk.tables(Tables).spying.protection_factor
    return [*Modifiers.of(clerk, target).terms("protection", bonus, "Protection")]
