"""What becomes of a kingdom's places when it leaves the game."""

from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.freeform.land.atlas import hand_over, held_by


def release(clerk: Clerk, kingdom: Kingdom, heir: Kingdom | None) -> None:
    for each in held_by(clerk, kingdom):
        hand_over(clerk, heir, each.name)
