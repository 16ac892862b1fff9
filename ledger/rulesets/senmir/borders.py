"""What the core and a battle system may do with senmir's land: cede it, march on it, take it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ledger.core.base.amounts import term
from ledger.core.base.audience import GM
from ledger.core.base.names import listed
from ledger.core.base.rules import Impossible
from ledger.core.rulebook import contract, slots
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Slot
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import land, rules, sight, tracks
from ledger.rulesets.senmir.holdings import Land, Map, Settlement, settlement_id
from ledger.rulesets.senmir.tables import Tables


def _cede(clerk: Clerk, giver: Kingdom, taker: Kingdom, squares: Sequence[str]) -> None:
    if strange := [square for square in squares if Land(square).id not in giver.holdings]:
        raise Impossible(rules.CESSION, f"{giver.name} does not hold {listed(strange)}.")
    land.transfer(clerk, squares, taker, rules.CESSION)


def release(clerk: Clerk, kingdom: Kingdom, heir: Kingdom | None) -> None:
    for square in land.squares_of(kingdom):
        if heir:
            land.transfer(clerk, [square], heir, rules.RETIREMENT)
        else:
            land.vacate(clerk, kingdom, square, rules.RETIREMENT)
    # A battle system keeps Troops in armies, and hands those over itself.
    if not clerk.mix.has_battles:
        troops, text = kingdom["troops"], f"{kingdom.name} retires"
        clerk.post(kingdom, tracks.TROOPS, rules.RETIREMENT, text, term("released", -troops))
        if heir:
            clerk.post(heir, tracks.TROOPS, rules.RETIREMENT, text, term("inherited", troops))
    sight.look_around(clerk)


def _ways(scope: Scope, square: str) -> Iterator[tuple[str, Fraction]]:
    map_, days = scope.game.world.one(Map), scope.tables(Tables).terrain
    return ((near, Fraction(days[map_.ground(near)])) for near in land.neighbours(scope, square))


def _owner(scope: Scope, square: str) -> str | None:
    if holder := land.owner(scope, square):
        return holder.id
    seen = sight.known(scope, Land).get(square) if scope.viewer != GM else None
    return seen.owner if seen else None


def _name(scope: Scope, square: str) -> str:
    """Under fog a name may be told to those who have never seen the settlement."""
    holder = None if scope.game.world.fog else land.owner(scope, square)
    town = holder.get(Settlement, settlement_id(square)) if holder else None
    return f"{town.name} ({square})" if town else square


def _strongholds(scope: Scope) -> list[contract.Stronghold]:
    rank = scope.tables(Tables).rank
    return [
        contract.Stronghold(owner, town.at, town.name, rank(town.level), town.capital)
        for owner, town, _ in sight.known(scope, Settlement).values()
        if town.level
    ]


def _conquer(clerk: Clerk, victor: Kingdom, square: str) -> None:
    """Free land is left for a claim, which has its price."""
    if (holder := land.owner(clerk, square)) and holder is not victor:
        land.transfer(clerk, [square], victor, rules.CONQUEST)
        sight.look_around(clerk)


LAND = contract.Land(slot=lambda scope, _: slots.squares(land.grid(scope)), cede=_cede)
THEATRE = contract.Theatre(
    purse=lambda _: tracks.WEALTH.id,
    troops=lambda _: tracks.TROOPS.id,
    place=lambda scope, _: Slot(land.grid(scope).square),
    name=_name,
    ways=_ways,
    days=lambda scope: Fraction(scope.tables(Tables).march.days),
    terrain=lambda scope, square: scope.game.world.one(Map).ground(square),
    owner=_owner,
    strongholds=_strongholds,
    conquer=_conquer,
)
