"""Who has a fort where."""

from fractions import Fraction

from ledger.core.base.audience import GM
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.holdings import Walls, Works
from ledger.rulesets.yak.order_kinds import KingdomDecree
from ledger.rulesets.yak.realm.theatre import place_name, strongholds, theatre
from ledger.rulesets.yak.tables import Tables, read_fort


def new_walls(scope: Scope, at: str, fort: str) -> Walls:
    return Walls(at, place_name(scope, at), *read_fort(scope.tables(Tables), fort))


def walls_of(scope: Scope, kingdom: Kingdom, at: str) -> Walls | None:
    """A kingdom's fort at a place: the one built or breached there, or else the settlement's."""
    if built := next((walls for walls in kingdom.all(Walls) if walls.at == at), None):
        return built
    town, least = strongholds(scope).get(at), scope.tables(Tables).campaign.walled_from_rank
    if town and town.owner == kingdom.id and (town.fortified or town.capital or town.rank >= least):
        return new_walls(scope, at, "walls")
    return None


def check_site(scope: Scope, kingdom: Kingdom, walls: Walls) -> None:
    if theatre(scope).owner(scope, walls.at) != kingdom.id:
        raise Impossible(rules.FORTIFY, f"{walls.place} does not belong to {kingdom.name}.")
    if Works(walls, Fraction()).id in kingdom.holdings:
        raise Impossible(rules.FORTIFY, f"The masons are at work at {walls.place} already.")


class Wall(KingdomDecree, frozen=True):
    """Give a kingdom a finished fort."""

    verb = "yak.wall"
    patterns = ("wall <yak:place> for <realm> [with <yak:fort>]",)
    example = "wall D2 for Brim"
    secret = False

    place: str
    fort: str = "walls"

    def carry_out(self, clerk: Clerk) -> None:
        kingdom, walls = clerk.game.kingdom(self.realm), new_walls(clerk, self.place, self.fort)
        check_site(clerk, kingdom, walls)
        clerk.put(kingdom, walls, rules.FORT, f"{walls}.")


def follow_the_land(clerk: Clerk) -> None:
    """Pass each fort to whoever now holds its place. Unfinished work is lost."""
    if clerk.viewer != GM:
        return
    owner = theatre(clerk).owner
    for kingdom in clerk.game.kingdoms:
        for works in kingdom.all(Works):
            if owner(clerk, works.walls.at) != kingdom.id:
                text = f"The work at {works.walls.place} is abandoned."
                clerk.remove(kingdom, works, rules.FORTIFY, text)
        for walls in kingdom.all(Walls):
            if (holder := owner(clerk, walls.at)) != kingdom.id:
                clerk.remove(kingdom, walls, rules.CONQUEST)
                if holder:
                    clerk.put(clerk.game.kingdom(holder), walls, rules.CONQUEST)
