"""The lie of a battlefield: heights, cover and going."""

from collections import Counter
from functools import cache, lru_cache

from ledger.core.base.names import title
from ledger.rulesets.fko.holdings.battle import Battlefield, Patch, Troop
from ledger.rulesets.fko.holdings.boxes import Box, Point, between
from ledger.rulesets.fko.tables.war import Footing


class Landscape:
    def __init__(self, ground: Battlefield, footings: tuple[Footing, ...], cliff: int) -> None:
        """Take the footing of each patch, and the elevation from which ground is a cliff."""
        laid = list(zip(ground.patches, footings, strict=True))[::-1]
        self.bounds, self.cliff = ground.bounds, cliff
        self.heights = [(patch.box, kind.elevation) for patch, kind in laid if kind.elevation]
        self.covers = [(patch, kind) for patch, kind in laid if kind.cover]
        self.bogs = [(patch.box, kind.slows) for patch, kind in laid if kind.slows > 1]
        self.rocks = [patch.box for patch, kind in laid if kind.blocks]
        self.cliffs = [box for box, level in self.heights if level >= cliff]
        self.elevation, self._cover = cache(self._elevation), cache(self._best_cover)

    def height(self, point: Point) -> int:
        return next((level for box, level in self.heights if box.holds(point)), 0)

    def _elevation(self, box: Box) -> int:
        """The elevation of most of a box's squares; the lower, if they are evenly split."""
        touched = next(((area, level) for area, level in self.heights if not box.gap(area)), None)
        if touched is None:
            return 0
        if box.within(touched[0]):
            return touched[1]
        levels = Counter(map(self.height, box.squares()))
        return max(sorted(levels), key=levels.__getitem__)

    def aloft(self, box: Box) -> bool:
        return bool(self.cliffs) and self.elevation(box) >= self.cliff

    def cover(self, troop: Troop) -> tuple[Patch, Footing] | None:
        return self._cover(troop.box, troop.side)

    def _best_cover(self, box: Box, side: str) -> tuple[Patch, Footing] | None:
        """The best of the covers that shelter most of a box's squares."""
        own = (each for each in self.covers if each[0].side in ("", side))
        over = (each for each in own if 2 * box.shared(each[0].box) > box.wide * box.deep)
        return max(over, key=lambda each: each[1].cover, default=None)

    def screened(self, one: Box, other: Box) -> bool:
        """Whether ground that is higher than both lies between them."""
        if not self.heights or one.gap(other) <= 1:
            return False
        level = max(self.elevation(one), self.elevation(other))
        return any(self.height(point) > level for point in between(one.centre, other.centre))

    def going(self, box: Box) -> int:
        """How many squares a step to here counts as."""
        return next((slows for area, slows in self.bogs if area.holds(box.centre)), 1)


landscape = lru_cache(maxsize=16)(Landscape)  # so that what one has worked out lasts the battle


def describe(patch: Patch) -> str:
    corner = Box(patch.box.x + patch.box.wide - 1, patch.box.y + patch.box.deep - 1)
    return f"{title(patch.ground).lower()} {patch.box}:{corner}"
