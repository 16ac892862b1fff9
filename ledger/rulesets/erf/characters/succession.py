"""Who rules a side, and who is to rule next."""

from msgspec.structs import replace

from ledger.core.base.amounts import term
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import NO, Subject
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings import tracks
from ledger.rulesets.erf.holdings.units import Office, Unit
from ledger.rulesets.erf.order_kinds import SideOrder, UnitDecree
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.units import roster
from ledger.rulesets.erf.units.parties import Pick


def appoint(clerk: Clerk, side: Kingdom, unit: Unit, office: Office, rule: Rule) -> None:
    if holder := roster.holder_of(side, office):
        clerk.change(side, replace(holder, office=None), rule, f"{holder.label} steps down.")
    clerk.change(side, replace(unit, office=office), rule, f"{unit.label} is now the {office}.")


def check_fit_for(unit: Unit, office: Office) -> None:
    if not (unit.design.role and unit.lasting):
        raise Impossible(rules.RULER, f"Only a character of the side can be its {office}.")
    if unit.office in (office, "ruler"):
        raise Impossible(rules.RULER, f"{unit.label} is the {unit.office} already.")


class NameHeir(SideOrder, frozen=True):
    """Make a character the heir, at the GM's price."""

    verb = "erf.name-heir"
    patterns = ("name <unit> [as] heir",)
    example = "name Bram heir"
    unit: Pick

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        unit = turn.unit(self.unit)
        check_fit_for(unit, "heir")
        question = f"{side.name} names the {unit.design.role} {unit.label} heir. What does it cost?"
        default = NO if unit.design.role == "caster" else "0"
        subject = Subject((unit.design.role, unit.name or unit.number))
        price = turn.quote("heir", rules.HEIR, question, subject, default)
        tracks.pay(turn.clerk, side, rules.HEIR, "Naming an heir", term("the GM's price", price))
        appoint(turn.clerk, side, unit, "heir", rules.HEIR)


class Abdicate(SideOrder, frozen=True):
    """Make the heir the ruler. The old ruler stays on as a warlord."""

    verb = "erf.abdicate"
    patterns = ("abdicate",)
    example = "abdicate"

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        if not (heir := roster.holder_of(side, "heir")):
            raise Impossible(rules.RULER, f"{side.name} has no heir.")
        appoint(turn.clerk, side, heir, "ruler", rules.RULER)


class Crown(UnitDecree, frozen=True):
    """Make any character its side's ruler, even a caster."""

    verb = "erf.crown"
    patterns = ("crown <party> of <realm>",)
    example = "crown Oriel of Alder"

    def affect(self, clerk: Clerk, side: Kingdom, unit: Unit) -> None:
        check_fit_for(unit, "ruler")
        appoint(clerk, side, unit, "ruler", rules.RULER)
