"""Units as an order names them, and which of an army's units that means."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from msgspec.structs import replace

from ledger.core.events.envelope import Stored
from ledger.rulesets.yak.units.profiles import spoken
from ledger.rulesets.yak.units.stacks import Stack, Stacks, merged, name_key

_COUNTABLE = ("tactician", "ambusher", "scout", "archer", "berserker", "weapon")


class Pick(Stored, frozen=True):
    """Some units as an order names them. With no `count` it is all of that kind."""

    unit: str = ""  # empty for any kind
    count: int | None = None
    wounded: bool = False
    wing: str = ""  # empty for any

    def _admits(self, stack: Stack) -> bool:
        if self.wing and not (stack.wing and name_key(stack.wing.name) == name_key(self.wing)):
            return False
        return stack.wounds > 0 or not self.wounded

    def names(self, stack: Stack) -> bool:
        return self.unit in ("", stack.unit) and self._admits(stack)

    def fits(self, stack: Stack) -> bool:
        """Whether a stack will do: `cavalry` fits heavy cavalry too, and `archer` any tier."""
        return _is_a(stack.unit, self.unit) and self._admits(stack)

    @property
    def kind(self) -> str:
        noun = spoken(self.unit)
        if self.count != 1 and noun.rpartition(" ")[2] in _COUNTABLE:
            noun += "s"
        words = "wounded" if self.wounded else "", noun, f"of wing {self.wing}" if self.wing else ""
        return " ".join(filter(None, words))

    def __str__(self) -> str:
        return f"{self.count or 'all'} {self.kind}".strip()


@lru_cache(maxsize=1024)
def _is_a(unit: str, kind: str) -> bool:
    words = unit.split()
    return {*words, *(re.sub(r"-\d+$", "", word) for word in words)}.issuperset(kind.split())


Picks = tuple[Pick, ...]
ALL: Picks = (Pick(),)


def _allot(stacks: Sequence[Stack], picks: Picks) -> tuple[list[int], list[int]]:
    """What each stack gives and each pick gets. Those of the very kind named are taken first."""
    given, got = [0] * len(stacks), [0] * len(picks)
    vagueness = [(not pick.count, not pick.wounded, not pick.wing) for pick in picks]
    choosiest = sorted(range(len(picks)), key=vagueness.__getitem__)
    for suits, n in product((Pick.names, Pick.fits), choosiest):
        for at, stack in enumerate(stacks):
            if suits(picks[n], stack):
                spare, count = stack.count - given[at], picks[n].count
                more = spare if count is None else min(spare, count - got[n])
                given[at], got[n] = given[at] + more, got[n] + more
    return given, got


def quotas(stacks: Sequence[Stack], picks: Picks) -> list[int]:
    """The number of each stack that some picks take: no more than there are."""
    return _allot(stacks, picks)[0]


def picked(stacks: Sequence[Stack], picks: Picks) -> Stacks:
    return merged(replace(s, count=n) for s, n in zip(stacks, quotas(stacks, picks), strict=True))


def lacking(stacks: Sequence[Stack], picks: Picks) -> Pick | None:
    """The first pick that the units cannot meet in full."""
    pairs = zip(picks, _allot(stacks, picks)[1], strict=True)
    return next((pick for pick, got in pairs if got < (pick.count or 1)), None)


def kinds_of(picks: Picks) -> str:
    return ", ".join(pick.kind if pick.unit else str(pick) for pick in picks)
