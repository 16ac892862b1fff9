"""Founding settlements and building districts."""

from msgspec.structs import replace

from ledger.core.base.amounts import Term, term
from ledger.core.base.audience import EVERYONE
from ledger.core.base.names import slug
from ledger.core.base.rules import Impossible, Rule
from ledger.core.kit.paying import pay
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import Estate, Location, Region, Roots
from ledger.rulesets.kingdoms.land import tracks
from ledger.rulesets.kingdoms.land.tracks import POWER
from ledger.rulesets.kingdoms.order_kinds import Planned, TimedOrder
from ledger.rulesets.kingdoms.tables import Tables
from ledger.rulesets.kingdoms.world import atlas


class Settle(TimedOrder, frozen=True):
    """Found a settlement, for Power."""

    verb = "kingdoms.settle"
    patterns = ("settle|found <name> at|in <location>",)
    example = 'settle "Oak Ford" at Greyvale 2'
    coins_a_name = True

    name: str
    location: str

    def carry_out(self, scene: Scene, kingdom: Kingdom) -> None:
        clerk = scene.clerk
        town = town_site(clerk, kingdom, self.name, self.location)
        check_foothold(scene, self.location)
        rule, cost = settling_cost(clerk, kingdom, atlas.location(clerk, self.location))
        pay(clerk, kingdom, POWER, rule, f"Founding {self.name}", cost)
        hold(clerk, kingdom, town, rule, f"{self.name} is founded at {town.place}.")

    def foresee(self, _: Scope, planned: Planned) -> None:
        planned.towns.append((self.name, self.location))


class Build(TimedOrder, frozen=True):
    """Build a district in a region where you hold land."""

    verb = "kingdoms.build"
    patterns = ("build <district> district at|in <location>",)
    example = "build border district at Greyvale 3"

    district: str
    location: str

    def carry_out(self, scene: Scene, kingdom: Kingdom) -> None:
        clerk, at, what = scene.clerk, self.location, f"a {self.district} district"
        region = atlas.region_of(clerk, at)
        if self.district in site(clerk, kingdom, at).districts:
            raise Impossible(rules.DISTRICT, f"{atlas.name(clerk, at)} has {what} already.")
        if region.id not in atlas.regions_held(clerk, kingdom):
            raise Impossible(rules.DISTRICT, f"{kingdom.name} must settle in {region.name} first.")
        cost = term(what, tracks.price_in_power(scene, self.district, what, rules.DISTRICT))
        estate = site(clerk, kingdom, at)  # afresh, since the price may have come with rulings
        pay(clerk, kingdom, POWER, rules.DISTRICT, f"Building at {estate.place}", cost)
        built = replace(estate, districts=(*estate.districts, self.district))
        hold(clerk, kingdom, built, rules.DISTRICT, f"{atlas.name(clerk, at)} gains {what}.")


class NameCapital(TimedOrder, frozen=True):
    """Replace a capital that was lost."""

    verb = "kingdoms.capital"
    patterns = ("make <location> [the] capital",)
    example = "make Camelot the capital"

    location: str

    def carry_out(self, scene: Scene, kingdom: Kingdom) -> None:
        if old := next((each for each in kingdom.all(Estate) if each.capital), None):
            raise Impossible(rules.CAPITAL, f"{old.name} is still the capital.")
        town = site(scene.clerk, kingdom, self.location)
        if not town.name:
            raise Impossible(rules.CAPITAL, f"There is no settlement at {town.place}.")
        scene.change(replace(town, capital=True), rules.CAPITAL, f"{town.name} is now the capital.")


def hold(clerk: Clerk, kingdom: Kingdom, estate: Estate, rule: Rule, text: str) -> None:
    """Enter an estate on a kingdom's sheet, and note that it has held land in the region."""
    if estate.id in kingdom.holdings:
        clerk.change(kingdom, estate, rule, text)
    else:
        clerk.add(kingdom, estate, rule, text, to=EVERYONE)
    roots = Roots(atlas.location(clerk, estate.at).region)
    if roots.id not in kingdom.holdings:
        clerk.add(kingdom, roots, rule, to=EVERYONE)


def site(scope: Scope, kingdom: Kingdom, at: str) -> Estate:
    """What the kingdom has built on a location that is its own or nobody's."""
    place = atlas.location(scope, at).name
    owner, estate = atlas.estate_at(scope, at) or (kingdom, Estate(at, place))
    if owner is not kingdom:
        rule = rules.OCCUPIED if estate.name else rules.ONE_OWNER
        raise Impossible(rule, f"{owner.name} holds {atlas.name(scope, at)}.")
    return estate


def town_site(scope: Scope, kingdom: Kingdom, name: str, at: str) -> Estate:
    """A settlement that could be founded. Its name stands for its location in orders."""
    estate = site(scope, kingdom, at)
    if estate.name:
        raise Impossible(rules.OCCUPIED, f"{estate.name} stands at {estate.place} already.")
    taken = [each.name for _, each in atlas.estates(scope).values()]
    taken += [each.name for each in scope.game.world.all(Location)]
    if slug(name) in map(slug, taken):
        raise Impossible(rules.SETTLE, f"There is a place called {name} already.")
    for region in scope.game.world.all(Region):
        if atlas.is_numbered_in(name, region.name):
            kept = f"The name {name} is kept for {region.name}'s locations."
            raise Impossible(rules.SETTLE, kept)
    return replace(estate, name=name)


def check_foothold(scene: Scene, at: str) -> None:
    continent = atlas.continent(scene.clerk, atlas.region_of(scene.clerk, at).continent)
    if continent.id not in atlas.continents_reached(scene.clerk, scene.kingdom):
        raise Impossible(rules.FOOTHOLD, f"{scene.kingdom.name} has nobody on {continent.name}.")


def settling_cost(scope: Scope, kingdom: Kingdom, place: Location) -> tuple[Rule, Term]:
    costs = scope.tables(Tables).settling
    if place.ruins:
        return rules.RUINS, term("on ancient ruins", costs.ruins)
    if place.region in atlas.regions_held(scope, kingdom):
        return rules.SETTLE, term("in a region already held", costs.cost)
    return rules.SETTLE, term("in a new region", costs.new_region)
