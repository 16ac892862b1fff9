"""The GM's roll on a random table, outside any rule."""

from ledger.core.rulebook.actions import Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.rulesets.freeform.play.effects import Occasion, draw


class RollOn(Decree, frozen=True):
    """Roll on one of the set-up's random tables, and apply the row."""

    verb = "freeform.roll"
    patterns = ("roll [on] <random> for <realm>",)
    example = "roll fortune for Avalon"
    random: str
    realm: str

    def carry_out(self, clerk: Clerk) -> None:
        draw(clerk, clerk.game.kingdom(self.realm), self.random, Occasion(self.realm, asks=False))
