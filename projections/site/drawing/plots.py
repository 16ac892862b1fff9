"""A track over the turns, as a line."""

from collections.abc import Sequence
from typing import NamedTuple

WIDTH, HEIGHT = 120, 32


class Plot(NamedTuple):
    points: str
    zero: float  # the height of the axis
    low: float
    high: float
    first: int
    last: int


def plot(series: Sequence[tuple[int, float]]) -> Plot | None:
    """A track over the turns, on a scale that takes in zero. There is none if it never moved."""
    values = [value for _, value in series]
    if len(set(values)) < 2:
        return None
    (first, _), (last, _) = series[0], series[-1]
    low, high = min(0, *values), max(0, *values)
    heights = [round(HEIGHT * (high - value) / (high - low), 1) for value in values]
    points = " ".join(
        f"{WIDTH * (turn - first) / (last - first):.1f},{height}"
        for (turn, _), height in zip(series, heights, strict=True)
    )
    return Plot(points, round(HEIGHT * high / (high - low), 1), low, high, first, last)
