"""Power: where it comes from, and paying it."""

from fractions import Fraction

from ledger.core.base.amounts import Term, exact, term
from ledger.core.base.names import slug
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.questions import NO, Takes
from ledger.core.rulebook.scope import Track
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.tables import ASK

POWER = Track("power", "Power", tradable=True)


def pay(scene: Scene, rule: Rule, text: str, price: Term) -> None:
    kingdom = scene.kingdom
    if kingdom[POWER.id] < price.amount:
        needed, held = exact(price.amount), exact(kingdom[POWER.id])
        raise Impossible(rule, f"It takes {needed} Power, and {kingdom.name} has {held}.")
    scene.clerk.post(kingdom, POWER, rule, text, Term(price.label, -price.amount))


def price(scene: Scene, item: str, what: str, rule: Rule) -> Fraction:
    """A price of the base game, which only the GM can supply."""
    if item in scene.tables.prices:
        return scene.tables.prices[item]
    question = f"What does {what} cost in Power? `no` refuses it."
    answer = scene.ask(f"price {item}", rule, question, Takes("number", NO, (NO,)))
    if answer == NO:
        raise Impossible(rule, f"The GM has set no price for {what}.")
    return Fraction(answer)


def collect(scene: Scene) -> None:
    """Give a kingdom the Power of the lifestep that has just ended."""
    amount, number = scene.tables.options.power_per_lifestep, scene.lifestep
    if slug(amount) == ASK:
        question = f"How much Power does {scene.kingdom.name} gain in lifestep {number}?"
        amount = scene.ask(f"power {number}", rules.POWER, question, Takes("number", "0"))
    gained = term("a lifestep's income", Fraction(amount))
    scene.clerk.post(scene.kingdom, POWER, rules.POWER, "The years pass", gained)
