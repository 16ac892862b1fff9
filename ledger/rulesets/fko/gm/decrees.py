"""What follows a decree, whichever chapter it belongs to."""

from ledger.core.rulebook.actions import carry_out_decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed
from ledger.rulesets.fko.land import sight
from ledger.rulesets.fko.order_kinds import RealmDecree


def carry_out(clerk: Clerk, decree: Deed) -> None:
    carry_out_decree(clerk, decree)
    if isinstance(decree, RealmDecree):
        sight.look_around(clerk)
