"""What the map lends to a battle system that keeps armies on it."""

from fractions import Fraction

from ledger.core.base.names import slug
from ledger.core.rulebook.contract import Stronghold, Theatre
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.freeform.land.atlas import find_place, hand_over, place_slot, places
from ledger.rulesets.freeform.tables import Tables


def _ways(scope: Scope, id_: str) -> list[tuple[str, Fraction]]:
    """The ways on from a place. On a map with none at all, every other place is a day away."""
    ways = find_place(scope, id_).ways
    if not ways and not any(each.ways for each in places(scope)):
        ways = tuple((each.key, 1) for each in places(scope) if each.key != id_)
    return [(onward, Fraction(days)) for onward, days in ways]


def _strongholds(scope: Scope) -> list[Stronghold]:
    return [
        Stronghold(each.owner, each.key, each.name, each.town - 1, each.capital)
        for each in places(scope)
        if each.owner and each.town
    ]


THEATRE = Theatre(
    purse=lambda scope: slug(scope.tables(Tables).theatre.purse) or None,
    troops=lambda scope: slug(scope.tables(Tables).theatre.troops) or None,
    place=place_slot,
    name=lambda scope, id_: find_place(scope, id_).name,
    ways=_ways,
    days=lambda scope: scope.tables(Tables).theatre.days,
    terrain=lambda scope, id_: find_place(scope, id_).terrain or None,
    owner=lambda scope, id_: find_place(scope, id_).owner,
    strongholds=_strongholds,
    conquer=hand_over,
)
