"""Power, the one track: where it comes from, and the prices that the GM sets in it."""

from fractions import Fraction

from ledger.core.base.amounts import term
from ledger.core.base.names import slug
from ledger.core.base.rules import Rule
from ledger.core.kit.paying import ask_price
from ledger.core.rulebook.questions import Takes
from ledger.core.rulebook.scope import Track
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.tables import ASK

POWER = Track("power", "Power", tradable=True)


def price_in_power(scene: Scene, item: str, what: str, rule: Rule) -> Fraction:
    """A price of the base game, which only the GM can supply."""
    if item in scene.tables.prices:
        return scene.tables.prices[item]
    question = f"What does {what} cost in Power? `no` refuses it."
    refusal = f"The GM has set no price for {what}."
    return ask_price(scene.clerk, scene.kingdom, f"price {item}", rule, question, refusal=refusal)


def collect_power(scene: Scene) -> None:
    """Give a kingdom the Power of the lifestep that has just ended."""
    amount, number = scene.tables.options.power_per_lifestep, scene.lifestep
    if slug(amount) == ASK:
        question = f"How much Power does {scene.kingdom.name} gain in lifestep {number}?"
        amount = scene.ask(f"power {number}", rules.POWER, question, Takes("number", "0"))
    gained = term("a lifestep's income", Fraction(amount))
    scene.clerk.post(scene.kingdom, POWER, rules.POWER, "The years pass", gained)
