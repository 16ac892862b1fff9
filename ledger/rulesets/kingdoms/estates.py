"""Settlements and districts: founding them, paying for them, and their changing hands."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.amounts import Term, exact, term
from ledger.core.base.audience import EVERYONE
from ledger.core.base.names import listed, slug
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Track
from ledger.core.rulebook.questions import NO, NONE, Takes, chosen
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import atlas, rules
from ledger.rulesets.kingdoms.holdings import Estate, Location, Region, Roots
from ledger.rulesets.kingdoms.scene import Scene
from ledger.rulesets.kingdoms.tables import Tables

POWER = Track("power", "Power", tradable=True)


def pay(scene: Scene, rule: Rule, text: str, price: Term) -> None:
    kingdom = scene.kingdom
    if kingdom[POWER.id] < price.amount:
        needed, held = exact(price.amount), exact(kingdom[POWER.id])
        raise Impossible(rule, f"It takes {needed} Power, and {kingdom.name} has {held}.")
    scene.clerk.post(kingdom, POWER, rule, text, Term(price.label, -price.amount))


def price(scene: Scene, item: str, what: str, rule: Rule) -> Fraction:
    """The base game's, which only the GM can supply."""
    if item in scene.tables.prices:
        return scene.tables.prices[item]
    question = f"What does {what} cost in Power? `no` refuses it."
    answer = scene.ask(f"price {item}", rule, question, Takes("number", NO, (NO,)))
    if answer == NO:
        raise Impossible(rule, f"The GM has set no price for {what}.")
    return Fraction(answer)


def hold(clerk: Clerk, kingdom: Kingdom, estate: Estate, rule: Rule, text: str) -> None:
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
            raise Impossible(
                rules.SETTLE, f"The name {name} is kept for {region.name}'s locations."
            )
    return replace(estate, name=name)


def _check_foothold(scene: Scene, at: str) -> None:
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


def settle(scene: Scene, name: str, at: str) -> None:
    clerk, kingdom = scene.clerk, scene.kingdom
    town = town_site(clerk, kingdom, name, at)
    _check_foothold(scene, at)
    rule, cost = settling_cost(clerk, kingdom, atlas.location(clerk, at))
    pay(scene, rule, f"Founding {name}", cost)
    hold(clerk, kingdom, town, rule, f"{name} is founded at {town.place}.")


def colonize(scene: Scene, by: str, name: str, at: str) -> None:
    clerk, kingdom = scene.clerk, scene.kingdom
    region = atlas.region_of(clerk, at)
    if Roots(region.id).id in kingdom.holdings:
        raise Impossible(rules.COLONIZE, f"{kingdom.name} has held land in {region.name} before.")
    town = town_site(clerk, kingdom, name, at)
    _check_foothold(scene, at)
    pay(
        scene,
        rules.COLONY_PRICE,
        f"Founding {name}",
        term("a colony", scene.tables.settling.colony),
    )
    scene.tell(rules.COLONIZE, f"{by} spends these years on a colony.")
    hold(clerk, kingdom, town, rules.COLONIZE, f"{name} is founded as a colony at {town.place}.")


def build(scene: Scene, district: str, at: str) -> None:
    clerk, kingdom, what = scene.clerk, scene.kingdom, f"a {district} district"
    region = atlas.region_of(clerk, at)
    if district in site(clerk, kingdom, at).districts:
        raise Impossible(rules.DISTRICT, f"{atlas.name(clerk, at)} has {what} already.")
    if region.id not in atlas.regions_held(clerk, kingdom):
        raise Impossible(rules.DISTRICT, f"{kingdom.name} must settle in {region.name} first.")
    cost = term(what, price(scene, district, what, rules.DISTRICT))
    estate = site(clerk, kingdom, at)
    pay(scene, rules.DISTRICT, f"Building at {estate.place}", cost)
    built = replace(estate, districts=(*estate.districts, district))
    hold(clerk, kingdom, built, rules.DISTRICT, f"{atlas.name(clerk, at)} gains {what}.")


def name_capital(scene: Scene, at: str) -> None:
    if old := next((each for each in scene.kingdom.all(Estate) if each.capital), None):
        raise Impossible(rules.CAPITAL, f"{old.name} is still the capital.")
    town = site(scene.clerk, scene.kingdom, at)
    if not town.name:
        raise Impossible(rules.CAPITAL, f"There is no settlement at {town.place}.")
    scene.change(replace(town, capital=True), rules.CAPITAL, f"{town.name} is now the capital.")


def make_culture_roll(scene: Scene) -> None:
    clerk, kingdom = scene.clerk, scene.kingdom
    shared = atlas.regions_held(clerk, kingdom)
    neighbours = {
        slug(estate.place): (owner, estate)
        for at, (owner, estate) in atlas.estates(clerk).items()
        if owner is not kingdom and atlas.location(clerk, at).region in shared
    }
    if not neighbours:
        raise Impossible(rules.CULTURE, f"Nobody else holds land in a region of {kingdom.name}'s.")
    each = "; ".join(f"{owner.name}'s {estate}" for owner, estate in neighbours.values())
    question = (
        f"{kingdom.name} makes a culture roll. Which neighbours does it win? They are: {each}."
    )
    takes = Takes("some", NONE, tuple(neighbours))
    for place in chosen(scene.ask("culture", rules.CULTURE, question, takes)):
        transfer(clerk, neighbours[place][1].at, kingdom, rules.CULTURE)


def transfer(clerk: Clerk, at: str, taker: Kingdom, rule: Rule) -> None:
    place, held = atlas.name(clerk, at), atlas.estate_at(clerk, at)
    if held is None:
        raise Impossible(rule, f"Nothing is built at {place}.")
    owner, estate = held
    if owner is taker:
        raise Impossible(rule, f"{taker.name} holds {place} already.")
    clerk.remove(owner, estate, rule, f"{place} passes to {taker.name}.")
    hold(
        clerk, taker, replace(estate, capital=False), rule, f"{place} is gained from {owner.name}."
    )


def cede(clerk: Clerk, giver: Kingdom, taker: Kingdom, places: Sequence[str]) -> None:
    if strange := [
        atlas.name(clerk, at) for at in places if Estate(at, "").id not in giver.holdings
    ]:
        raise Impossible(rules.TRANSFER, f"{giver.name} does not hold {listed(strange)}.")
    for at in places:
        transfer(clerk, at, taker, rules.TRANSFER)
