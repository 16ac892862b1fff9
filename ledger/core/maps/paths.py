"""The cheapest ways across any map."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from heapq import heappop, heappush
from typing import NamedTuple

Cost = Fraction | int
Ways = Callable[[str], Iterable[tuple[str, Cost]]]


class Route(NamedTuple):
    cost: Cost
    places: tuple[str, ...]  # from the start to the end, both included

    @property
    def end(self) -> str:
        return self.places[-1]


def routes(start: str, ways: Ways, budget: Cost | None = None) -> Iterator[Route]:
    """The cheapest route to each place in reach, nearest first. Names settle a tie."""
    frontier, reached = [Route(0, (start,))], set[str]()
    while frontier:
        found = heappop(frontier)
        if (here := found.end) in reached:
            continue
        reached.add(here)
        yield found
        for onward, cost in ways(here):
            if onward not in reached and (budget is None or found.cost + cost <= budget):
                heappush(frontier, Route(found.cost + cost, (*found.places, onward)))


def route(start: str, end: str, ways: Ways) -> Route | None:
    return next((found for found in routes(start, ways) if found.end == end), None)
