"""What turns on dice or the GM: checks, spending, and limits that a kingdom has reached."""

from fractions import Fraction

from ledger.core.base.amounts import Term, exact, total, working
from ledger.core.base.names import title
from ledger.core.base.rules import Impossible
from ledger.core.kit.means import require
from ledger.core.rulebook.clerk import Clerk, Given
from ledger.core.rulebook.questions import NO, WHAT_HAPPENS, Takes
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import formulas, rules, tracks
from ledger.rulesets.senmir.holdings import Condition
from ledger.rulesets.senmir.orders import Check, Spend, is_secret
from ledger.rulesets.senmir.tables import Tables

_CURRENCIES = {
    "piety": (tracks.PIETY, rules.PIETY),
    "prestige": (tracks.PRESTIGE, rules.PRESTIGE),
    "wealth": (tracks.WEALTH, rules.WEALTH),
}
QUESTIONS = {
    "unrest-at-its-cap": (rules.CAP_REACHED, "Unrest is at its cap. What follows?"),
    "crime-at-its-cap": (rules.CAP_REACHED, "Crime is at its cap. What follows?"),
    "piety-in-store": (rules.PIETY_STORED, "Piety has built up. What good does it do?"),
    "piety-hoarded": (rules.PIETY_HOARDED, "Piety is hoarded. What ill comes of it?"),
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
    alike = [each for each in clerk.given(Check, kingdom) if each.deed.attribute == order.attribute]
    # An open check outranks a secret one, or its failure would give the secret one away.
    if given.cite != min(alike, key=is_secret).cite:
        reason = f"{kingdom.name} has another {title(order.attribute)} check this month."
        raise Impossible(rules.CHECK, reason)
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
    require(kingdom, track, order.amount, rule)
    offered = f"{exact(order.amount)} {track.name}"
    text = f'{kingdom.name} would spend {offered} on "{order.text}". What does it achieve?'
    takes, basis = Takes("text", NO, (NO,)), f"{order.amount} {order.text}"
    if clerk.ask(kingdom, f"spend {track.id}", rule, text, takes, basis) == NO:
        raise Impossible(rule, "The GM does not grant it, so nothing is spent.")
    clerk.post(kingdom, track, rule, "Spending", Term("spent", -order.amount))


def _limits_reached(clerk: Clerk, kingdom: Kingdom) -> list[Condition]:
    tables, values = clerk.tables(Tables), kingdom.tracks
    piety = formulas.max_piety(tables, values).value
    limits = {
        "unrest-at-its-cap": ("unrest", formulas.max_unrest(tables, values).value),
        "crime-at-its-cap": ("crime", formulas.max_crime(tables, values).value),
        "piety-in-store": ("piety", tables.piety.favour * piety),
        "piety-hoarded": ("piety", tables.piety.hoard * piety),
    }
    return [Condition(name) for name, (track, at) in limits.items() if 0 < at <= kingdom[track]]


def lift_conditions(clerk: Clerk, kingdom: Kingdom) -> None:
    """Also as a month opens: after a ruling's relief, a return to the limit is asked about anew."""
    reached = _limits_reached(clerk, kingdom)
    for condition in kingdom.all(Condition):
        if condition not in reached:
            clerk.remove(kingdom, condition, QUESTIONS[condition.name][0])


def review(clerk: Clerk, kingdom: Kingdom) -> None:
    """Ask the GM about each limit that the month has brought a kingdom to."""
    lift_conditions(clerk, kingdom)
    for condition in _limits_reached(clerk, kingdom):
        if condition.id not in kingdom.holdings:
            rule, text = QUESTIONS[condition.name]
            with clerk.because():
                clerk.ask(kingdom, condition.name, rule, f"{kingdom.name}'s {text}", WHAT_HAPPENS)
                clerk.add(kingdom, condition, rule)

    tables, spent = clerk.tables(Tables), -clerk.posted(kingdom, tracks.PIETY, rules.PIETY)
    if 0 < tables.piety.overspend * formulas.max_piety(tables, kingdom.tracks).value <= spent:
        text = f"{kingdom.name} has spent {exact(spent)} Piety in a month. Do its people grow idle?"
        clerk.ask(kingdom, "piety overspent", rules.PIETY_OVERSPENT, text, WHAT_HAPPENS)
