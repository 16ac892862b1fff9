"""The d20 that puts rivals in order."""

from collections.abc import Sequence
from typing import Any

from ledger.core.base.audience import EVERYONE, GM_ONLY, PUBLIC, Audience, only
from ledger.core.events.envelope import Cite
from ledger.core.rulebook.clerk import Clerk, Given, Roll
from ledger.rulesets.senmir import rules

Matter = tuple[str, ...]  # what orders meet over


class Lots:
    def __init__(self, clerk: Clerk) -> None:
        self.clerk = clerk
        self.drawn: dict[tuple[Matter, int, str], Roll] = {}

    def ranked(
        self, matter: Matter, rivals: Sequence[Given[Any]], text: str, attempt: int = 1
    ) -> list[Given[Any]]:
        """Highest roll first. Those who tie roll again."""
        if len({given.kingdom.id for given in rivals}) < 2:
            return list(rivals)
        by_face: dict[int, list[Given[Any]]] = {}
        for given in rivals:
            # A kingdom that meets its rivals over one matter again keeps the roll it made.
            key = (matter, attempt, given.kingdom.id)
            if key not in self.drawn:
                told = _told(matter, given, rivals)
                with self.clerk.carrying_out(given), self.clerk.because(within=told):
                    self.drawn[key] = self.clerk.roll(
                        "d20",
                        "/".join(["rivals", *matter, str(attempt), given.kingdom.id]),
                        rules.SIMULTANEOUS,
                        text + ", after a tie" * (attempt > 1),
                        given.kingdom,
                        seed_of=PUBLIC,
                    )
            by_face.setdefault(self.drawn[key].total, []).append(given)
        ranks = (by_face[face] for face in sorted(by_face, reverse=True))
        return [given for tied in ranks for given in self.ranked(matter, tied, text, attempt + 1)]

    def cites(self, matter: Matter) -> list[Cite]:
        return [roll.cite for key, roll in self.drawn.items() if key[0] == matter]


def _told(matter: Matter, given: Given[Any], rivals: Sequence[Given[Any]]) -> Audience:
    """A roll shows that there is a rival. Of a hidden one, only a claimant gets to know that."""
    if any(each.kingdom is not given.kingdom and each.cite.audience == EVERYONE for each in rivals):
        return EVERYONE
    return only(given.kingdom.id) if matter[0] == "claim" else GM_ONLY
