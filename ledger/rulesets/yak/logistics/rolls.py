"""An army's Logistics rolls."""

from ledger.core.base.amounts import total
from ledger.core.base.rules import Rule
from ledger.core.kit.sums import nonzero
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak.armies.rosters import leader
from ledger.rulesets.yak.holdings import Army
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.tactics.difficulty import with_bonus
from ledger.rulesets.yak.units.modifiers import speed_terms
from ledger.rulesets.yak.units.strength import Terms


def roll_logistics(
    clerk: Clerk, kingdom: Kingdom, army: Army, what: str, rule: Rule, terms: Terms
) -> int:
    """Roll for an army. Call it within the owner's audience: the terms tell what the army has."""
    dice = with_bonus(clerk.tables(Tables).logistics.die, int(total(terms)))
    why = ", ".join(part.label for part in nonzero(terms))
    text = f"{what.capitalize()} of {army.name}"
    if why:
        text += f" ({why})"
    return max(1, clerk.roll(dice, f"{kingdom.id}/{army.id}/{what}", rule, text, kingdom).total)


def speed_of(scope: Scope, kingdom: Kingdom, army: Army) -> Terms:
    return speed_terms(scope.tables(Tables), army.stacks, leader(kingdom, army, "march"))
