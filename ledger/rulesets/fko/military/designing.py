"""A kingdom's own designs, and the special abilities that the GM prices for it."""

from math import ceil

from ledger.core.base.amounts import Term, total
from ledger.core.base.names import slug, title
from ledger.core.base.rules import Impossible
from ledger.core.kit.paying import ask_price
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import NO, YES, Takes
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.realm import people_of
from ledger.rulesets.fko.holdings.war import Allowance, Blueprint, Design
from ledger.rulesets.fko.military import designs
from ledger.rulesets.fko.order_kinds import WarOrder
from ledger.rulesets.fko.tables import Tables


class DrawUp(WarOrder, frozen=True):
    """Design a soldier from melee, ranged, armor, range, mount, metal, against and special."""

    verb = "fko.war.design"
    patterns = ("design <design> with|as <blueprint>", "design <design> <blueprint>")
    example = "design Spearmen with melee 1, armor 1, against mounted"

    design: str
    blueprint: Blueprint

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        tables, plan = clerk.tables(Tables), self.blueprint
        if slug(self.design) in (*tables.ships, *tables.engines):
            raise Impossible(rules.DESIGN, f"{self.design} is the name of a ship or an engine.")
        designs.check_research(tables, Modifiers.of(clerk, kingdom), plan)
        for ability in (name for name in plan.specials if name not in tables.specials):
            allowance(clerk, kingdom, ability)
        made = drawn_up(clerk, kingdom, self.design, plan)
        old = kingdom.get(Design, made.id)
        if plan.against and not (old and old.blueprint.against == plan.against):
            text = f"May {kingdom.name}'s {self.design} have their bonus against {plan.against}?"
            takes = Takes("choice", YES, (YES, NO))
            key = f"bonus {self.design}"
            if clerk.ask(kingdom, key, rules.BONUS, text, takes, plan.against) == NO:
                reason = f"The GM sees no ground for a bonus against {plan.against}."
                raise Impossible(rules.BONUS, reason)
        clerk.put(kingdom, made, rules.DESIGN, f"{made}.")


def drawn_up(scope: Scope, kingdom: Kingdom, name: str, plan: Blueprint) -> Design:
    profile = designs.soldier(scope.tables(Tables), name, people_of(kingdom).race, plan)
    return Design(plan, profile, total(unit_price(scope, kingdom, plan)))


def unit_price(scope: Scope, kingdom: Kingdom, plan: Blueprint) -> list[Term]:
    modifiers = Modifiers.of(scope, kingdom)
    allowed = {each.ability: each.price for each in kingdom.all(Allowance) if not each.royal}
    terms = designs.price(scope.tables(Tables), modifiers.race.size, plan, allowed)
    return terms + modifiers.changes("unit-cost", total(terms))


def allowance(clerk: Clerk, kingdom: Kingdom, ability: str, royal: bool = False) -> int:
    """The price of an ability that the tables do not give."""
    if known := kingdom.get(Allowance, Allowance(ability, 0, royal).id):
        return known.price
    price = "the king, in points" if royal else "each soldier, in Military Production"
    text = (
        f"{kingdom.name} wants the special ability {title(ability)}. What does it cost {price}? "
        f"What it does in battle goes in the table specials.{ability}."
    )
    refusal = f"The GM does not allow {title(ability)}."
    asked = ask_price(clerk, kingdom, f"ability {ability}", rules.SPECIAL, text, refusal=refusal)
    allowed = Allowance(ability, ceil(asked), royal)
    clerk.add(kingdom, allowed, rules.SPECIAL, f"{allowed}.")
    return allowed.price
