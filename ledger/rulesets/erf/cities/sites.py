"""Founding a city, and how one changes hands."""

from collections.abc import Sequence

from ledger.core.base.audience import EVERYONE
from ledger.core.base.names import counted, slug
from ledger.core.base.rules import RULING, Impossible, Rule
from ledger.core.maps import hexes
from ledger.core.rulebook.actions import Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.cities.buildings import pay_for_works, upgrade_cost
from ledger.rulesets.erf.holdings.atlas import Atlas, city_at, site_at, standing, standing_side
from ledger.rulesets.erf.holdings.cities import City
from ledger.rulesets.erf.holdings.world import Site
from ledger.rulesets.erf.order_kinds import SideOrder
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.tables import CENTER
from ledger.rulesets.erf.units.parties import Pick


class Found(SideOrder, frozen=True):
    """Found a city where one of your characters stands."""

    verb = "erf.found"
    patterns = ("found <name> with|using|by <unit>",)
    example = 'found "New Alder" with Bram'
    name: str
    unit: Pick

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        founder = turn.unit(self.unit)
        if not (founder.design.role and founder.lasting):
            raise Impossible(rules.FOUNDING, "Only a character of the side can found a city.")
        check_site(turn.clerk, self.name, founder.at, turn.tables.cities.spacing)
        pay_for_works(
            turn, founder.at, upgrade_cost(turn.tables, CENTER, 1), f"Founding {self.name}"
        )
        city = City(self.name, founder.at, {CENTER: 1})
        establish(turn.clerk, side, city, rules.FOUNDING, f"{side.name} founds {city.name}")


def check_site(scope: Scope, name: str, at: str, spacing: int = 1) -> None:
    if "infantry" in (atlas := Atlas(scope)).ground(at).barred:
        raise Impossible(rules.FOUNDING, f"No city can stand on {atlas.terrain(at)}, as at {at}.")
    for site in scope.game.world.all(Site):
        if slug(site.name) == slug(name):
            raise Impossible(rules.FOUNDING, f"There is a city called {site.name} already.")
        if hexes.distance(site.at, at) < spacing:
            apart = counted(spacing, "hex", "hexes")
            raise Impossible(rules.FOUNDING, f"Cities stand {apart} apart, and there is {site}.")


def establish(clerk: Clerk, side: Kingdom | None, city: City, rule: Rule, news: str) -> None:
    """Put a city in a side's hands or in nobody's, and let everyone know."""
    site = Site(city.name, city.at, side.id) if side else Site(city.name, city.at, "", city.levels)
    if site_at(clerk.game, city.at):
        clerk.change(clerk.game.world, site, rule, f"{news}.")
    else:
        clerk.add(clerk.game.world, site, rule, f"{news} at {city.at}.", to=EVERYONE)
    if side:
        clerk.add(side, city, rule, f"{city.name} is now {side.name}'s.")


def hand_over(clerk: Clerk, site: Site, taker: Kingdom | None, rule: Rule, news: str) -> None:
    """Hand over a city with its buildings. What it was building, popping and storing is lost."""
    city = City(site.name, site.at, site.levels)
    if site.owner and (held := city_at(loser := clerk.game.kingdom(site.owner), site.at)):
        city = held.outside
        clerk.remove(loser, held, rule, f"{city.name} is no longer {loser.name}'s.")
    establish(clerk, taker, city, rule, news)


def cede(clerk: Clerk, giver: Kingdom, taker: Kingdom, places: Sequence[str]) -> None:
    sites = [site for site in clerk.game.world.all(Site) if site.at in places]
    if foreign := [site for site in sites if site.owner != giver.id]:
        raise Impossible(rules.CITY, f"{giver.name} does not hold {foreign[0].name}.")
    if not standing(taker):
        raise Impossible(rules.FALL, f"{taker.name} is out of the game.")
    for site in sites:
        hand_over(clerk, site, taker, rules.CITY, f"{giver.name} cedes {site.name} to {taker.name}")


class Deliver(Decree, frozen=True):
    """Put a city in a side's hands."""

    verb = "erf.deliver"
    patterns = ("deliver <city> to <realm>",)
    example = "deliver Brackwater to Alder"
    city: str
    realm: str

    def carry_out(self, clerk: Clerk) -> None:
        site, side = site_at(clerk.game, self.city), standing_side(clerk, self.realm)
        if not site or site.owner == side.id:
            raise Impossible(
                rules.CITY, f"There is no city at {self.city} for {side.name} to gain."
            )
        hand_over(clerk, site, side, RULING, f"{site.name} passes to {side.name}")
