"""Riots, and the two ways to end one."""

from msgspec.structs import replace

from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.actions import Action, carry_out_orders
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.holdings.realm import Riot
from ledger.rulesets.fko.military import armies
from ledger.rulesets.fko.order_kinds import RealmDecree
from ledger.rulesets.fko.tables import Tables


def start_riot(clerk: Clerk, kingdom: Kingdom, at: str) -> bool:
    """Start a riot at a square. Return False if there is one there already."""
    if Riot(at).id in kingdom.holdings:
        return False
    troops = clerk.tables(Tables).fortune.riot_troops
    text = f"A riot breaks out at {at}. It will go on until {troops} soldiers there quell it."
    clerk.add(kingdom, Riot(at), rules.RIOT, text)
    return True


def keep_order(clerk: Clerk) -> None:
    carry_out_orders(clerk, Quell, clerk)


class Quell(Action[Clerk], frozen=True):
    """Set soldiers who stand at a riot to end it. They cannot fight in this turn."""

    verb = "fko.quell"
    patterns = ("quell [the] riot at|in <square>",)
    example = "quell riot at D2"

    square: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        at = self.square
        if Riot(at).id not in kingdom.holdings:
            raise Impossible(rules.RIOT, f"{kingdom.name} has no riot at {at}.")
        _police(clerk, kingdom, at, clerk.tables(Tables).fortune.riot_troops, rules.RIOT)
        clerk.remove(kingdom, Riot(at), rules.RIOT, f"The riot at {at} is put down.")


def _police(clerk: Clerk, kingdom: Kingdom, at: str, count: int, rule: Rule) -> None:
    """Set soldiers who stand at a square to keep order there. They cannot fight in this turn."""
    present = [army for army in armies.at(kingdom, at) if not army.routed]
    if (there := sum(army.people for army in present)) < count:
        raise Impossible(rule, f"It takes {count} soldiers at {at}, and there are {there}.")
    for army in present:
        if sent := min(army.people, count):
            text = f"{army.name} stays at {at}, where {sent} of its soldiers keep order."
            clerk.change(kingdom, replace(army, policed=clerk.turn, police=sent), rule, text)
            count -= sent


class Calm(RealmDecree, frozen=True):
    """End a riot without soldiers."""

    verb = "fko.calm"
    patterns = ("calm <realm> at <square>",)
    example = "calm Avalon at D2"

    realm: str
    square: str

    def carry_out(self, clerk: Clerk) -> None:
        kingdom, riot = clerk.game.kingdom(self.realm), Riot(self.square)
        if riot.id not in kingdom.holdings:
            raise Impossible(rules.RIOT, f"{kingdom.name} has no riot at {riot.at}.")
        clerk.remove(kingdom, riot, rules.RIOT, f"The riot at {riot.at} dies down.")
