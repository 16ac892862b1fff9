"""What the core and a battle system may do with the land: cede it, march over it, take it."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.rules import Impossible
from ledger.core.rulebook import contract
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import (
    almanac,
    atlas,
    characters,
    estates,
    rules,
    sight,
    travel,
    words,
)
from ledger.rulesets.kingdoms.almanac import A_DAY, Almanac
from ledger.rulesets.kingdoms.holdings import (
    BORDER,
    Character,
    Company,
    Estate,
    Location,
    Span,
    Voyage,
)
from ledger.rulesets.kingdoms.scene import Scene
from ledger.rulesets.kingdoms.tables import Tables
from ledger.rulesets.kingdoms.ways import Ways


def release(clerk: Clerk, kingdom: Kingdom, heir: Kingdom | None) -> None:
    """An heir takes the land and the companies that are not at sea. The characters go."""
    for estate in kingdom.all(Estate):
        if heir:
            estates.transfer(clerk, estate.at, heir, rules.TRANSFER)
        else:
            clerk.remove(kingdom, estate, rules.TRANSFER, f"{estate.place} is abandoned.")
    for company in kingdom.all(Company):
        clerk.remove(kingdom, company, rules.TRANSFER, f"{company.name} leaves {kingdom.name}.")
        if heir and not company.voyage:
            name = company.name
            while characters.is_taken(heir, name):
                name += f" of {kingdom.name}"
            clerk.add(heir, replace(company, name=name), rules.TRANSFER, f"{name} is inherited.")
    for holding in (*kingdom.all(Character), *kingdom.all(Voyage)):
        clerk.remove(kingdom, holding, rules.TRANSFER)
    sight.look_around(clerk)


def _ways(scope: Scope, at: str) -> Iterator[tuple[str, Fraction]]:
    start, ways = atlas.location(scope, at), Ways(scope, sea_lanes=True)
    for end in scope.game.world.all(Location):
        if end is not start and (way := ways.best(start, end)):
            yield end.id, way.usual_days


def _journey(clerk: Clerk, kingdom: Kingdom, start: str, end: str, army: str) -> Fraction:
    ends = atlas.location(clerk, start), atlas.location(clerk, end)
    way = Ways(clerk, sea_lanes=True).best(*ends)
    if way is None:
        raise Impossible(rules.TRAVEL, f"No way leads from {ends[0].name} to {ends[1].name}.")
    scene = Scene(clerk, kingdom, almanac.clock(clerk).now)
    return Fraction(travel.roll_days(scene, way, f"army/{army}/from/{start}", end))


def _judged(scope: Scope) -> Span | None:
    """The turn in hand. A guest closes it after we have marked it over."""
    if isinstance(scope, Clerk):
        return scope.game.world.get(Span, Span(scope.turn, 0, 0, "").id)
    return almanac.running(scope)


def _days(scope: Scope) -> Fraction:
    if span := _judged(scope):
        return Fraction(span.end - span.start, A_DAY)
    now = almanac.clock(scope).now
    return Fraction(Almanac(scope).end(now, almanac.plan(scope)) - now, A_DAY)


def _paydays(scope: Scope) -> int:
    """Power comes once a lifestep, so upkeep does too."""
    return (_judged(scope) or almanac.plan(scope)).lifesteps


def _owner(scope: Scope, at: str) -> str | None:
    held = atlas.estate_at(scope, at)
    return held[0].id if held else None


def _strongholds(scope: Scope) -> list[contract.Stronghold]:
    return [
        contract.Stronghold(
            owner=owner.id,
            at=at,
            name=estate.name or estate.place,
            rank=0,
            capital=estate.capital,
            musters=estate.musters,
            fortified=BORDER in estate.districts,
        )
        for at, (owner, estate) in atlas.estates(scope).items()
    ]


def _conquer(clerk: Clerk, victor: Kingdom, at: str) -> None:
    """Free land is left to be settled, which has its price."""
    if _owner(clerk, at) not in (None, victor.id):
        estates.transfer(clerk, at, victor, rules.CONQUEST)


LAND = contract.Land(slot=lambda scope, _: words.several(words.location(scope)), cede=estates.cede)
THEATRE = contract.Theatre(
    purse=lambda _: estates.POWER.id,
    troops=lambda _: None,
    place=lambda scope, _: words.location(scope),
    name=atlas.name,
    ways=_ways,
    days=_days,
    terrain=lambda scope, at: scope.tables(Tables).ground.get(atlas.location(scope, at).biome),
    owner=_owner,
    strongholds=_strongholds,
    conquer=_conquer,
    lets=lambda scope, kingdom, start, end: not travel.gates_in_the_way(scope, kingdom, start, end),
    journey=_journey,
    paydays=_paydays,
)
