"""Gifts, deals and wars: the orders that kingdoms give about each other in any game."""

from ledger.core import rules
from ledger.core.clerk import Clerk
from ledger.core.contract import Layer
from ledger.core.grammar import Deed, Form
from ledger.core.rules import Impossible
from ledger.core.wars import begin_war, war_between


class DeclareWar(Deed, frozen=True):
    """Go to war. It counts from the start of this turn, and everyone is told."""

    verb = "core.declare-war"
    realm: str


def _declare_wars(clerk: Clerk) -> None:
    for given in clerk.given(DeclareWar):
        with clerk.carrying_out(given):
            enemy = clerk.game.kingdom(given.deed.realm)
            if enemy is given.kingdom:
                raise Impossible(rules.WAR, "A kingdom cannot be at war with itself.")
            if war_between(clerk.game, given.kingdom.id, enemy.id):
                raise Impossible(rules.WAR, f"The war with {enemy.name} has begun already.")
            begin_war(clerk, given.kingdom, enemy, rules.WAR)


DIPLOMACY = Layer(
    orders=(
        Form(DeclareWar, "declare war on|against|upon <realm>", example="declare war on Brim"),
    ),
    phases=(_declare_wars,),
)
