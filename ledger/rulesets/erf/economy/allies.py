"""Natural allies, who join a side for nothing."""

from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.amounts import thousandths
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.actions import Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.economy.treasury import royal_share
from ledger.rulesets.erf.holdings.atlas import city_at, standing_side
from ledger.rulesets.erf.holdings.sides import Alliance
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.units import roster


def gather_allies(turn: SideTurn) -> None:
    clerk, side = turn.clerk, turn.side
    for allies in (each for each in side.all(Alliance) if city_at(side, each.at)):
        rate = thousandths(allies.rate * (1 + royal_share(turn.tables, side, "diplomacy")))
        joining, waiting = divmod(allies.gathered + rate, 1)
        for _ in range(joining):
            ally = roster.newcomer(clerk, side, allies.design, allies.at)
            roster.enlist(clerk, side, ally, rules.ALLIES, "joins as a natural ally")
        if waiting != allies.gathered:
            clerk.change(side, replace(allies, gathered=waiting), rules.ALLIES)


class Ally(Decree, frozen=True):
    """Have natural allies join a side in one of its cities each turn or, with no rate, stop."""

    verb = "erf.ally"
    patterns = ("ally <realm> with [<amount>] <design> [a turn] at|in <city>",)
    example = "ally Alder with 0.5 Pikers a turn at Alderhall"
    realm: str
    design: str
    city: str
    amount: Fraction | None = None

    def carry_out(self, clerk: Clerk) -> None:
        side = standing_side(clerk, self.realm)
        design = roster.design_of(side, self.design)
        allies = Alliance(design, self.city, self.amount or Fraction(0), Fraction(0))
        roster.check_count(int(allies.rate))
        if self.amount:
            clerk.put(side, allies, rules.ALLIES, f"{allies}.")
        elif allies.id in side.holdings:
            clerk.remove(side, allies, rules.ALLIES, f"No more {design.name} will join.")
        else:
            raise Impossible(rules.ALLIES, "Say how many join a turn.")
