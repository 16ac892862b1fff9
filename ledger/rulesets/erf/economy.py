"""Income and upkeep, and the dealings that Rulership's tree makes cheaper."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from ledger.core.base.amounts import ZERO, Term, exact, term, thousandths, total
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.contract import Figure
from ledger.core.rulebook.questions import Subject
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import cities, designs, roster, rules, tracks
from ledger.rulesets.erf.actions import Action, SideTurn
from ledger.rulesets.erf.atlas import city_at
from ledger.rulesets.erf.holdings import Alliance, City, Loan
from ledger.rulesets.erf.pieces import Unit
from ledger.rulesets.erf.tables import Tables, percent
from ledger.rulesets.erf.tracks import GEMS, SHMUCKERS


def royal(tables: Tables, side: Kingdom, trait: str) -> Fraction:
    """The share that the ruler or the heir gives, whichever is better."""
    court = (unit for unit in side.all(Unit) if unit.office)
    return percent(max((tables.trait(unit.traits, trait) for unit in court), default=ZERO))


def _takings(tables: Tables, side: Kingdom) -> list[Term]:
    return [term(city.name, cities.gives(tables, city, "income")) for city in side.all(City)]


def income(tables: Tables, side: Kingdom) -> Figure:
    terms = _takings(tables, side)
    terms.append(term("Rulership", total(terms) * royal(tables, side, "rulership")))
    return Figure("income", rules.INCOME, tracks.rounded_down(terms))


def _kept(side: Kingdom) -> list[Unit]:
    return [unit for unit in side.all(Unit) if unit.lasting and unit.office != "ruler"]


def _garrison_share(tables: Tables, side: Kingdom, unit: Unit) -> Fraction:
    city = city_at(side, unit.at)
    return percent(min(100, cities.gives(tables, city, "discount"))) if city else ZERO


def upkeep(tables: Tables, side: Kingdom) -> Figure:
    alike: dict[str, list[Fraction]] = defaultdict(list)
    saved = ZERO
    for unit in _kept(side):
        each = designs.upkeep(tables, unit.design).value
        alike[unit.name or unit.title].append(each)
        saved += each * _garrison_share(tables, side, unit)
    terms = [
        term(name + f" x {len(bills)}" * (len(bills) > 1), sum(bills))
        for name, bills in alike.items()
    ]
    terms.append(term("in garrison", -saved))
    terms.append(term("Estates", -total(terms) * royal(tables, side, "estates")))
    return Figure("upkeep", rules.UPKEEP, tracks.rounded_up(terms))


def collect_income(turn: SideTurn) -> None:
    turn.income = total(_takings(turn.tables, turn.side))
    terms = income(turn.tables, turn.side).terms
    turn.clerk.post(turn.side, SHMUCKERS, rules.INCOME, "Income", *terms)


def pay_upkeep(turn: SideTurn) -> None:
    tables, side = turn.tables, turn.side

    def burden(unit: Unit) -> Fraction:
        return designs.upkeep(tables, unit.design).value * (1 - _garrison_share(tables, side, unit))

    while (bill := upkeep(tables, side)).value > side[SHMUCKERS.id]:
        unit = max(_kept(side), key=burden)
        text = f"Upkeep of {exact(bill.value)} cannot be met, so {unit.label} is disbanded."
        turn.clerk.remove(side, unit, rules.DISBAND, text)
    tracks.pay(turn.clerk, side, rules.UPKEEP, "Upkeep", *bill.terms)


def contracted(turn: SideTurn, asked: Term) -> Sequence[Term]:
    return asked, term("Contracting", -asked.amount * royal(turn.tables, turn.side, "contracting"))


def pay_interest(turn: SideTurn) -> None:
    for loan in turn.side.all(Loan):
        asked = term(f"{exact(loan.interest)}% of {loan.owed}", loan.owed * percent(loan.interest))
        terms = contracted(turn, asked)
        if (due := ceil(total(terms))) <= turn.side[SHMUCKERS.id]:
            tracks.pay(turn.clerk, turn.side, rules.LOANS, "Interest", *terms)
        else:
            text = f"Interest of {due} cannot be paid, and is added to the loan."
            turn.clerk.change(turn.side, replace(loan, owed=loan.owed + due), rules.LOANS, text)


def gather_allies(turn: SideTurn) -> None:
    clerk, side = turn.clerk, turn.side
    for allies in (each for each in side.all(Alliance) if city_at(side, each.at)):
        rate = thousandths(allies.rate * (1 + royal(turn.tables, side, "diplomacy")))
        joining, waiting = divmod(allies.gathered + rate, 1)
        for _ in range(joining):
            ally = roster.newcomer(clerk, side, allies.design, allies.at)
            roster.enlist(clerk, side, ally, rules.ALLIES, "joins as a natural ally")
        if waiting != allies.gathered:
            clerk.change(side, replace(allies, gathered=waiting), rules.ALLIES)


class Borrow(Action, frozen=True):
    """Ask for a loan. The GM sets the interest, which is paid each turn."""

    verb = "erf.borrow"
    patterns = ("borrow <count> [shmucker(s)]",)
    example = "borrow 2000"
    count: int

    def carry_out(self, turn: SideTurn) -> None:
        clerk, side = turn.clerk, turn.side
        question = f"{side.name} asks to borrow {self.count}. At what interest, in percent a turn?"
        loan = Loan(self.count, turn.quote("loan", rules.LOANS, question, Subject((self.count,))))
        if earlier := side.get(Loan, loan.id):
            loan = replace(loan, owed=earlier.owed + self.count)
        clerk.post(side, SHMUCKERS, rules.LOANS, "A loan", term("borrowed", self.count))
        clerk.put(side, loan, rules.LOANS, f"{loan}.")


class Repay(Action, frozen=True):
    """Pay off loans, the dearest first."""

    verb = "erf.repay"
    patterns = ("repay <count> [shmucker(s)]",)
    example = "repay 500"
    count: int

    def carry_out(self, turn: SideTurn) -> None:
        clerk, side = turn.clerk, turn.side
        loans = sorted(side.all(Loan), key=lambda loan: -loan.interest)
        if not (left := min(self.count, sum(loan.owed for loan in loans))):
            raise Impossible(rules.LOANS, f"{side.name} owes nothing.")
        tracks.pay(clerk, side, rules.LOANS, "Repayment", term("repaid", left))
        for loan in loans:
            if left >= loan.owed:
                clerk.remove(side, loan, rules.LOANS, f"{loan} is paid off.")
            elif left > 0:
                text = f"{loan.owed - left} is still owed."
                clerk.change(side, replace(loan, owed=loan.owed - left), rules.LOANS, text)
            left -= loan.owed


class Cash(Action, frozen=True):
    """Turn gems back into Shmuckers."""

    verb = "erf.cash"
    patterns = ("cash <count> [in] gem(s)",)
    example = "cash 500 gems"
    count: int

    def carry_out(self, turn: SideTurn) -> None:
        tracks.require(turn.side, GEMS, self.count, rules.GEMS)
        turn.clerk.post(turn.side, GEMS, rules.GEMS, "Cashed", term("gems", -self.count))
        turn.clerk.post(turn.side, SHMUCKERS, rules.GEMS, "Gems cashed", term("gems", self.count))
