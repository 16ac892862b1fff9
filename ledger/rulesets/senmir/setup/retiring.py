"""What becomes of a kingdom's land and Troops when it leaves the game."""

from ledger.core.base.amounts import term
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import rules
from ledger.rulesets.senmir.attributes import tracks
from ledger.rulesets.senmir.land import sight
from ledger.rulesets.senmir.land.squares import squares_of
from ledger.rulesets.senmir.land.transfers import transfer, vacate


def release(clerk: Clerk, kingdom: Kingdom, heir: Kingdom | None) -> None:
    """Pass a retiring kingdom's land and Troops to its heir or, with none, let them go."""
    for square in squares_of(kingdom):
        if heir:
            transfer(clerk, [square], heir, rules.RETIREMENT)
        else:
            vacate(clerk, kingdom, square, rules.RETIREMENT)
    # A battle system keeps Troops in armies, and hands those over itself.
    if not clerk.mix.has_battles:
        troops, text = kingdom["troops"], f"{kingdom.name} retires"
        clerk.post(kingdom, tracks.TROOPS, rules.RETIREMENT, text, term("released", -troops))
        if heir:
            clerk.post(heir, tracks.TROOPS, rules.RETIREMENT, text, term("inherited", troops))
    sight.look_around(clerk)
