"""What follows a decree, whichever chapter it belongs to."""

from ledger.core.rulebook.actions import carry_out_decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed
from ledger.rulesets.senmir.land.sight import look_around


def carry_out(clerk: Clerk, decree: Deed) -> None:
    """Carry out a decree, and let the players see whatever it has changed on their borders."""
    carry_out_decree(clerk, decree)
    look_around(clerk)
