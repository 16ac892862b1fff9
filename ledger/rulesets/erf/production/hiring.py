"""Mercenaries, at the GM's price."""

from ledger.core.base.amounts import term
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.questions import Subject
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.economy import treasury
from ledger.rulesets.erf.holdings import tracks
from ledger.rulesets.erf.holdings.units import Design
from ledger.rulesets.erf.order_kinds import SideOrder
from ledger.rulesets.erf.production.popping import NewCharacter, arrive, batch_name
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.units import roster
from ledger.rulesets.erf.units.designs import costs, outline, prices


def _hire(turn: SideTurn, at: str | None, design: Design, count: int, name: str = "") -> None:
    city, what = turn.city(at), batch_name(design, count, name)
    roster.check_count(count)
    question = (
        f"{turn.side.name} would hire {what} ({design.gait} {design.stats}; to pop one costs "
        f"{costs(turn.tables, design)}). What is the price in all?"
    )
    subject = Subject((name or count, *outline(design), *prices(turn.tables, design)))
    key = f"hire {name or design.name}"
    asked = term("asked", turn.quote(key, rules.HIRING, question, subject))
    tracks.pay(
        turn.clerk, turn.side, rules.HIRING, f"Hiring {what}", *treasury.contracted(turn, asked)
    )
    for _ in range(count):
        arrive(turn, design, city.at, name, "is hired")


class Hire(SideOrder, frozen=True):
    """Hire mercenaries at the GM's price. They take no Pop and arrive at once."""

    verb = "erf.hire"
    patterns = ("hire [<count>] <design> [at|in <city>]",)
    example = "hire 3 Archers"
    design: str
    count: int = 1
    city: str | None = None

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        design = roster.design_of(side, self.design)
        if design.knight:
            raise Impossible(rules.KNIGHTS, "A knight can only be popped.")
        _hire(turn, self.city, design, self.count)


class HireCharacter(NewCharacter, frozen=True):
    """Hire a warlord or a caster at the GM's price."""

    verb = "erf.hire-character"
    patterns = ("hire <role> <name> as [<gait>] <stats> [at|in <city>]",)
    example = "hire caster Wren as 5/8/4/3"

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        _hire(turn, self.city, self.design(turn), 1, self.name)
