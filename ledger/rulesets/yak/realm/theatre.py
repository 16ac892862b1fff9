"""What armies know of the realm that they stand in: its places, its ways and who is at war."""

from collections.abc import Iterator
from fractions import Fraction

from ledger.core.base.amounts import ZERO
from ledger.core.base.audience import sees
from ledger.core.kit.wars import war_between
from ledger.core.rulebook import slots
from ledger.core.rulebook.contract import Stronghold, Theatre
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak.holdings import Army
from ledger.rulesets.yak.units.strength import SEA

# For a realm that offers none: battles can still be staged, but there is nowhere to keep an army.
_NOWHERE = Theatre(
    purse=lambda _: None,
    troops=lambda _: None,
    place=lambda *_: slots.one_of("place", {}),
    name=lambda _, place: place,
    ways=lambda *_: (),
    days=lambda _: ZERO,
    terrain=lambda *_: None,
    owner=lambda *_: None,
    strongholds=lambda _: (),
    conquer=lambda *_: None,
)


def theatre(scope: Scope) -> Theatre:
    return scope.mix.part(Theatre) or _NOWHERE


def place_name(scope: Scope, at: str) -> str:
    return theatre(scope).name(scope, at)


def commanded(scope: Scope) -> list[Kingdom]:
    """The kingdoms whose armies are here to be read."""
    return [realm for realm in scope.realms if sees(scope.viewer, realm.keepers)]


def armies(scope: Scope) -> Iterator[tuple[Kingdom, Army]]:
    for kingdom in commanded(scope):
        yield from ((kingdom, army) for army in sorted(kingdom.all(Army), key=lambda a: a.id))


def at_war(scope: Scope, one: str, other: str | None) -> bool:
    return bool(other and war_between(scope.game, one, other))


def enemies(scope: Scope, kingdom: Kingdom) -> list[tuple[Kingdom, Army]]:
    foes = [realm for realm in commanded(scope) if at_war(scope, kingdom.id, realm.id)]
    return [(foe, army) for foe in foes for army in foe.all(Army) if army.stacks]


def strongholds(scope: Scope) -> dict[str, Stronghold]:
    """The settlements, by place. Where a place has several, the greatest stands for it."""
    found = sorted(theatre(scope).strongholds(scope), key=lambda each: (each.capital, each.rank))
    return {each.at: each for each in found}


def recruiting_towns(scope: Scope, kingdom: Kingdom) -> list[Stronghold]:
    """The settlements where a kingdom can raise troops, its capital first."""
    found = theatre(scope).strongholds(scope)
    own = (each for each in found if each.owner == kingdom.id and each.musters)
    return sorted(own, key=lambda each: (not each.capital, -each.rank, each.at))


def ways(scope: Scope, kingdom: Kingdom, at: str) -> list[tuple[str, Fraction]]:
    land = theatre(scope)
    return [way for way in land.ways(scope, at) if land.lets(scope, kingdom, at, way[0])]


def is_sea(scope: Scope, at: str) -> bool:
    return theatre(scope).terrain(scope, at) == SEA
