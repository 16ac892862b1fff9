"""What becomes of a side when it leaves the game."""

from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf.sides.sight import Lookout
from ledger.rulesets.erf.war import losses


def release(clerk: Clerk, side: Kingdom, heir: Kingdom | None) -> None:
    losses.dissolve(clerk, side, heir)
    Lookout(clerk).all_look()
