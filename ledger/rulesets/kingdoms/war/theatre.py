"""What a battle system is lent: the ways that its armies march by, and the places they take."""

from collections.abc import Iterator
from fractions import Fraction

from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Stronghold, Theatre
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common import almanac
from ledger.rulesets.kingdoms.common.almanac import A_DAY, Almanac
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import BORDER, Location, Span
from ledger.rulesets.kingdoms.land import transfers
from ledger.rulesets.kingdoms.land.tracks import POWER
from ledger.rulesets.kingdoms.tables import Tables
from ledger.rulesets.kingdoms.travel import overland, parties
from ledger.rulesets.kingdoms.travel.ways import Ways
from ledger.rulesets.kingdoms.words import naming
from ledger.rulesets.kingdoms.world import atlas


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
    scene = Scene.at_present(clerk, kingdom)
    return Fraction(overland.roll_days(scene, way, f"army/{army}/from/{start}", end))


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
    """The number of times that upkeep is due. Power comes once a lifestep, so upkeep does too."""
    return (_judged(scope) or almanac.plan(scope)).lifesteps


def _owner(scope: Scope, at: str) -> str | None:
    held = atlas.estate_at(scope, at)
    return held[0].id if held else None


def _strongholds(scope: Scope) -> list[Stronghold]:
    return [
        Stronghold(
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
    """Take another kingdom's location. Free land is left to be settled, which has its price."""
    if _owner(clerk, at) not in (None, victor.id):
        transfers.transfer(clerk, at, victor, rules.CONQUEST)


THEATRE = Theatre(
    purse=lambda _: POWER.id,
    troops=lambda _: None,
    place=lambda scope, _: naming.location(scope),
    name=atlas.name,
    ways=_ways,
    days=_days,
    terrain=lambda scope, at: scope.tables(Tables).ground.get(atlas.location(scope, at).biome),
    owner=_owner,
    strongholds=_strongholds,
    conquer=_conquer,
    lets=lambda scope, kingdom, start, end: (
        not parties.gates_in_the_way(scope, kingdom, start, end)
    ),
    journey=_journey,
    paydays=_paydays,
)
