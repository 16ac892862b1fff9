"""What turns on dice or the GM: checks, spending, and limits that a kingdom has reached."""

from fractions import Fraction

from ledger.core.amounts import Term, exact, total, working
from ledger.core.clerk import Clerk, Given
from ledger.core.game import Kingdom
from ledger.core.names import title
from ledger.core.questions import NO, WHAT_HAPPENS, Takes
from ledger.core.rules import Impossible, Rule
from ledger.rulesets.senmir import formulas, rules, tracks
from ledger.rulesets.senmir.holdings import Condition
from ledger.rulesets.senmir.orders import Check, Spend
from ledger.rulesets.senmir.tables import Tables

_CURRENCIES = {
    "piety": (tracks.PIETY, rules.PIETY),
    "prestige": (tracks.PRESTIGE, rules.PRESTIGE),
    "wealth": (tracks.WEALTH, rules.WEALTH),
}


def roll_check(clerk: Clerk, kingdom: Kingdom, attribute: str, target: Fraction) -> None:
    die, name = f"d{clerk.tables(Tables).checks.die}", f"{title(attribute)} check"
    rolled = clerk.roll(die, f"check/{kingdom.id}/{attribute}", rules.CHECK, name, kingdom)
    terms = [
        Term(die, Fraction(rolled.total)),
        *formulas.check_modifiers(kingdom.tracks, attribute),
    ]
    result = "succeeds" if total(terms) >= target else "fails"
    text = f"The {name} {result}: {exact(total(terms))} against {exact(target)} ({working(terms)})."
    clerk.tell(kingdom, rules.CHECK, text)


def check(clerk: Clerk, given: Given[Check]) -> None:
    kingdom, order = given.kingdom, given.deed
    text = f'{kingdom.name} tries {title(order.attribute)} to "{order.text}". What is the target?'
    takes = Takes("number", str(clerk.tables(Tables).checks.target), (NO,))
    target = clerk.ask(kingdom, f"check {order.attribute}", rules.CHECK, text, takes, order.text)
    if target == NO:
        raise Impossible(rules.CHECK, "The GM does not allow this check.")
    roll_check(clerk, kingdom, order.attribute, Fraction(target))


def spend(clerk: Clerk, given: Given[Spend]) -> None:
    """Nobody may spend below 0: only a forced loss takes Prestige or Piety there."""
    kingdom, order = given.kingdom, given.deed
    track, rule = _CURRENCIES[order.currency]
    tracks.require(kingdom, track, order.amount, rule)
    offered = f"{exact(order.amount)} {track.name}"
    text = f'{kingdom.name} would spend {offered} on "{order.text}". What does it achieve?'
    takes, basis = Takes("text", NO, (NO,)), f"{order.amount} {order.text}"
    if clerk.ask(kingdom, f"spend {track.id}", rule, text, takes, basis) == NO:
        raise Impossible(rule, "The GM does not grant it, so nothing is spent.")
    clerk.post(kingdom, track, rule, "Spending", Term("spent", -order.amount))


def review(clerk: Clerk, kingdom: Kingdom) -> None:
    """Ask the GM about each limit that the month has brought a kingdom to."""
    tables, values = clerk.tables(Tables), kingdom.tracks
    piety, shares = formulas.max_piety(tables, values).value, tables.piety
    hoarded = 0 < shares.hoard * piety <= kingdom["piety"]
    favoured = 0 < shares.favour * piety <= kingdom["piety"]
    unrest = 0 < formulas.max_unrest(tables, values).value <= kingdom["unrest"]
    crime = 0 < formulas.max_crime(tables, values).value <= kingdom["crime"]
    for holds, name, rule, question in (
        (unrest, "unrest-at-its-cap", rules.CAP_REACHED, "Unrest is at its cap. What follows?"),
        (crime, "crime-at-its-cap", rules.CAP_REACHED, "Crime is at its cap. What follows?"),
        (
            favoured,
            "piety-in-store",
            rules.PIETY_STORED,
            "Piety has built up. What good does it do?",
        ),
        (hoarded, "piety-hoarded", rules.PIETY_HOARDED, "Piety is hoarded. What ill comes of it?"),
    ):
        with clerk.because():
            _watch(clerk, kingdom, holds, Condition(name), rule, f"{kingdom.name}'s {question}")

    spent = -clerk.posted(kingdom, tracks.PIETY, rules.PIETY)
    if 0 < shares.overspend * piety <= spent:
        text = f"{kingdom.name} has spent {exact(spent)} Piety in a month. Do its people grow idle?"
        clerk.ask(kingdom, "piety overspent", rules.PIETY_OVERSPENT, text, WHAT_HAPPENS)


def _watch(
    clerk: Clerk, kingdom: Kingdom, holds: bool, condition: Condition, rule: Rule, question: str
) -> None:
    noted = condition.id in kingdom.holdings
    if holds and not noted:
        clerk.ask(kingdom, condition.name, rule, question, WHAT_HAPPENS)
        clerk.add(kingdom, condition, rule)
    elif noted and not holds:
        clerk.remove(kingdom, condition, rule)
