"""The d20 that puts rivals in order."""

from collections.abc import Sequence
from typing import TypeVar

from ledger.core.base.audience import EVERYONE, GM_ONLY, PUBLIC, Audience, only
from ledger.core.events.envelope import Cite
from ledger.core.kit.roll_offs import roll_off
from ledger.core.rulebook.clerk import Clerk, Given, Roll
from ledger.core.rulebook.grammar import Deed
from ledger.rulesets.senmir import rules

D = TypeVar("D", bound=Deed)

# What rival orders are about, such as ("claim", "d2"). It goes into the addresses of their rolls.
Matter = tuple[str, ...]


class Lots:
    """The rolls over one matter. A kingdom that meets its rivals again keeps the roll it made."""

    def __init__(self, clerk: Clerk, matter: Matter) -> None:
        self.clerk = clerk
        self.matter = matter
        self._rolls: dict[tuple[int, str], Roll] = {}  # by attempt and kingdom

    @property
    def cites(self) -> list[Cite]:
        return [roll.cite for roll in self._rolls.values()]

    def ranked(
        self, rivals: Sequence[Given[D]], text: str, reveals_rivals: bool = False
    ) -> list[Given[D]]:
        """The orders from the highest roll to the lowest. Kingdoms that tie roll again.

        A roll shows that there is a rival. So one made against hidden orders alone is kept to the
        GM or, with `reveals_rivals`, to the kingdom that rolls.
        """

        def throw(tied: Sequence[str], attempt: int) -> list[int]:
            present = [given for given in rivals if given.kingdom.id in tied]
            for given in present:
                if (attempt, given.kingdom.id) not in self._rolls:
                    self._roll(given, attempt, text, _audience(given, present, reveals_rivals))
            return [self._rolls[attempt, id_].total for id_ in tied]

        order = roll_off(list(dict.fromkeys(given.kingdom.id for given in rivals)), throw)
        return [given for id_ in order for given in rivals if given.kingdom.id == id_]

    def _roll(self, given: Given[Deed], attempt: int, text: str, audience: Audience) -> None:
        clerk, kingdom = self.clerk, given.kingdom
        address = "/".join(["rivals", *self.matter, str(attempt), kingdom.id])
        label = text if attempt == 1 else f"{text}, after a tie"
        with clerk.carrying_out(given), clerk.because(within=audience):
            roll = clerk.roll("d20", address, rules.SIMULTANEOUS, label, kingdom, seed_of=PUBLIC)
            self._rolls[attempt, kingdom.id] = roll


def _audience(given: Given[Deed], rivals: Sequence[Given[Deed]], reveals_rivals: bool) -> Audience:
    if any(each.kingdom is not given.kingdom and each.cite.audience == EVERYONE for each in rivals):
        return EVERYONE
    return only(given.kingdom.id) if reveals_rivals else GM_ONLY
