"""The resources that some upgrades need."""

from collections.abc import Iterable

from ledger.core.base.names import listed, title
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.holdings import Resource
from ledger.rulesets.yak.order_kinds import KingdomDecree


def check_resources(scope: Scope, kingdom: Kingdom, needs: Iterable[str]) -> None:
    """Require some resources, or a stock of the realm's goods of each name. None is used up."""
    lacks = [n for n in needs if Resource(n).id not in kingdom.holdings and kingdom[n] <= 0]
    if lacks:
        missing = listed(map(title, dict.fromkeys(lacks)))
        raise Impossible(rules.PRICES, f"It needs {missing}, which {kingdom.name} does not have.")


class Endow(KingdomDecree, frozen=True):
    """Give a kingdom a resource that some upgrades need."""

    verb = "yak.endow"
    patterns = ("endow <realm> with <yak:resource>",)
    example = "endow Brim with horses"
    secret = False

    resource: str

    def carry_out(self, clerk: Clerk) -> None:
        kingdom, resource = clerk.game.kingdom(self.realm), Resource(self.resource)
        clerk.put(kingdom, resource, rules.PRICES, f"It has {resource}.")


class Deprive(KingdomDecree, frozen=True):
    """Take a resource away. The units already raised are kept."""

    verb = "yak.deprive"
    patterns = ("deprive <realm> of <yak:resource>",)
    example = "deprive Brim of horses"
    secret = False

    resource: str

    def carry_out(self, clerk: Clerk) -> None:
        kingdom, resource = clerk.game.kingdom(self.realm), Resource(self.resource)
        if resource.id not in kingdom.holdings:
            reason = f"{kingdom.name} was never endowed with {resource.name}."
            raise Impossible(rules.PRICES, reason)
        clerk.remove(kingdom, resource, rules.PRICES, f"It loses its {resource}.")
