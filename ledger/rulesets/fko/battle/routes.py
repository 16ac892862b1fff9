"""Finding a way for a block of soldiers. The search is for its north-west corner alone.

It is not that of `maps.paths`: it may settle for getting near, and it has its own choice between
ways that cost the same, which is an outcome.
"""

from functools import lru_cache
from heapq import heappop, heappush

from ledger.rulesets.fko.battle.landscape import Landscape
from ledger.rulesets.fko.holdings.boxes import Box, Point

_STEPS = ((0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1))
_MOST_TRIED = 1_000  # places, before a unit settles for the nearest that it has found

Route = tuple[tuple[int, Box], ...]  # each step, with the cost so far


class _Tolls(dict[Point, int]):
    """What the ground charges a block for a step to each place: 0 where it cannot go."""

    def __init__(self, land: Landscape, block: Box, aloft: bool) -> None:
        self.land, self.block, self.aloft = land, block, aloft

    def __missing__(self, point: Point) -> int:
        land, box = self.land, self.block.at(*point)
        clear = box.within(land.bounds) and all(map(box.gap, land.rocks))
        self[point] = land.going(box) if clear and land.aloft(box) == self.aloft else 0
        return self[point]


_tolls = lru_cache(maxsize=256)(_Tolls)


@lru_cache(maxsize=4096)  # the trials of one battle's odds ask for the same ways again and again
def route(
    land: Landscape, start: Box, goal: Box, foes: tuple[Box, ...], friends: tuple[Box, ...]
) -> Route:
    """The cheapest way to bring its corner into the goal, or else toward it."""
    aloft = land.aloft(start)
    tolls = _tolls(land, start.at(1, 1), aloft)
    cliffs = () if aloft else filter(start.gap, land.cliffs)
    walls = [_spans(start.places_near(box)) for box in (*foes, *cliffs)]
    west, north, east, south = goal.x, goal.y, goal.x + goal.wide - 1, goal.y + goal.deep - 1
    origin = best = (start.x, start.y)
    least = goal.gap(Box(*origin))
    came, frontier = {origin: (0, origin)}, [(0, least, 0, origin)]
    while frontier and least and len(came) < _MOST_TRIED:
        _, short, _, here = heappop(frontier)
        if short < least and all(map(start.at(*here).gap, friends)):
            least, best = short, here
        so_far, (x, y) = came[here][0], here
        onward = [point for dx, dy in _STEPS if (point := (x + dx, y + dy)) not in came]
        for xs, ys in walls:
            if xs.start - 1 <= x <= xs.stop and ys.start - 1 <= y <= ys.stop:
                onward = [point for point in onward if point[0] not in xs or point[1] not in ys]
        for point in onward:
            if toll := tolls[point]:
                x, y = point
                short = max(west - x, x - east, north - y, y - south, 0)
                came[point] = (so_far + toll, here)
                heappush(frontier, (so_far + toll + short, short, len(came), point))
    steps = []
    while best != origin:
        steps.append((came[best][0], start.at(*best)))
        best = came[best][1]
    return tuple(reversed(steps))


def _spans(box: Box) -> tuple[range, range]:
    return range(box.x, box.x + box.wide), range(box.y, box.y + box.deep)
