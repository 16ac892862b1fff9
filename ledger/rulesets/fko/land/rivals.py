"""Who goes first when several kingdoms want the same thing in one turn.

The kit's `roll_off` settles one tie before it throws for the next. Here all ties are thrown again
together, and only so often. The order of the throws is on the record, so the two stay apart.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

from ledger.core.base.audience import Audience
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules

_MOST_THROWS = 10


def in_turn(
    clerk: Clerk, kingdoms: Iterable[Kingdom], prize: str, seen_by: Audience = ()
) -> list[Kingdom]:
    """Kingdoms in the order of a d20 each, with ties thrown again.

    Under fog only the GM learns of the contest.
    """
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


def by_precedence(clerk: Clerk, wanted: Mapping[str, set[str]], prize: str) -> list[Kingdom]:
    """Kingdoms in the order that they may take squares. Only rivals for one throw for it."""
    claims = Counter(at for squares in wanted.values() for at in squares)
    rivals = [id_ for id_, squares in wanted.items() if any(claims[at] > 1 for at in squares)]
    alone = (clerk.game.kingdom(id_) for id_ in wanted if id_ not in rivals)
    return [*alone, *in_turn(clerk, map(clerk.game.kingdom, rivals), prize)]
