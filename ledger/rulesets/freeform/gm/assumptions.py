"""What freeform takes for granted of its holdings, which a GM's edit must keep."""

from collections.abc import Iterator

from ledger.core.base.names import check_name
from ledger.core.rulebook.assumptions import (
    WORDED,
    Assumed,
    between,
    check_ways,
    held_by,
    kingdom_in,
)
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holder
from ledger.rulesets.freeform.holdings import Place, Undertaking
from ledger.rulesets.freeform.land.atlas import places

_HIGHEST_RANK = 1_000  # of a town: with battles, each rank adds to its militia


def of(scope: Scope, _: Holder) -> Iterator[Assumed]:
    known = [place.key for place in places(scope)]
    yield held_by(
        "world",
        Place,
        lambda place: check_ways(place.key, place.ways, known),
        name=check_name,
        town=between(0, _HIGHEST_RANK),
        owner=kingdom_in(scope.game),
    )
    # Its order is not checked: one that the rules no longer have fails in words when it is due.
    yield held_by("kingdom", Undertaking, key=WORDED)
