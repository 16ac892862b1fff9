"""Moving the Capital."""

from msgspec.structs import replace

from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import rules
from ledger.rulesets.senmir.holdings import Settlement
from ledger.rulesets.senmir.month.order_kinds import OwnAffair
from ledger.rulesets.senmir.settlements.works import built_settlement


class MoveCapital(OwnAffair, frozen=True):
    """Make another settlement the Capital, after the next upkeep."""

    verb = "senmir.move-capital"
    patterns = ("move [the|my|our] capital to <settlement>",)
    example = 'move capital to "Mill End"'
    settlement: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        chosen, _ = built_settlement(kingdom, self.settlement)
        others = [each for each in kingdom.all(Settlement) if each.next_capital and each != chosen]
        if chosen.capital and not others:
            raise Impossible(rules.CAPITAL, f"{chosen.name} is the Capital already.")
        for other in others:
            text = f"The move to {other.name} is called off."
            clerk.change(kingdom, replace(other, next_capital=False), rules.CAPITAL_MOVE, text)
        if not chosen.capital:
            text = f"{chosen.name} will be the Capital after the next upkeep."
            clerk.change(kingdom, replace(chosen, next_capital=True), rules.CAPITAL_MOVE, text)


def move_capital(clerk: Clerk, kingdom: Kingdom) -> None:
    """Make the move that was ordered last month."""
    for new in (each for each in kingdom.all(Settlement) if each.next_capital):
        with clerk.because(kingdom.origin(new, "next_capital")):
            for old in (each for each in kingdom.all(Settlement) if each.capital):
                clerk.change(kingdom, replace(old, capital=False), rules.CAPITAL_MOVE)
            moved = replace(new, capital=True, next_capital=False)
            clerk.change(kingdom, moved, rules.CAPITAL_MOVE, f"{new.name} is now the Capital.")
