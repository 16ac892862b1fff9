"""Who goes first when several kingdoms want the same thing in one turn."""

from collections.abc import Iterable

from ledger.core.audience import Audience
from ledger.core.clerk import Clerk
from ledger.core.game import Kingdom
from ledger.rulesets.fko.realm import rules

_MOST_THROWS = 10


def in_turn(
    clerk: Clerk, kingdoms: Iterable[Kingdom], prize: str, seen_by: Audience = ()
) -> list[Kingdom]:
    """By a d20 each, with ties thrown again. Under fog only the GM learns of the contest."""
    rivals = {kingdom.id: kingdom for kingdom in kingdoms}
    throws: dict[str, list[int]] = {id_: [] for id_ in rivals}
    for attempt in range(1, _MOST_THROWS + 1):
        so_far = list(throws.values())
        for id_ in [id_ for id_, thrown in throws.items() if so_far.count(thrown) > 1]:
            with clerk.because(within=seen_by or clerk.readers(clerk.game.world), openly=True):
                text = f"{rivals[id_].name}'s place in the race for {prize}"
                roll = clerk.roll("1d20", f"rivals/{prize}/{id_}/{attempt}", rules.RIVALS, text)
            throws[id_].append(roll.total)
    return [rivals[id_] for id_ in sorted(throws, key=throws.__getitem__, reverse=True)]
