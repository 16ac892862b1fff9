"""The orders and the decrees. Every order is defined by the set-up, so they differ by campaign."""

from ledger.core.rulebook.actions import forms
from ledger.core.rulebook.grammar import Form
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.freeform.book.definitions import book_of
from ledger.rulesets.freeform.gm.decrees import RollOn
from ledger.rulesets.freeform.land.atlas import Grant
from ledger.rulesets.freeform.words.forms import HouseForm

DECREES = forms(RollOn, Grant)
GUEST_DECREES = forms(RollOn)  # over other rules, the land is theirs


def in_force(scope: Scope) -> list[Form]:
    return [HouseForm(order) for order in book_of(scope).orders.values()]
