"""Numbers as they are printed and plotted."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from projections.database.rows import MILLION
from projections.site.reading.archive import Row

Amount = int | float | str  # text where it is a fraction with no decimal

WIDTH, HEIGHT = 120, 32
_FEW_DICE = 30
_USUAL = 1.96  # standard deviations, which hold 19 fair runs in 20


def figure(amount: Amount) -> str:
    if isinstance(amount, float):
        text = f"{amount:,.3f}".rstrip("0").rstrip(".")
    else:
        text = f"{amount:,}" if isinstance(amount, int) else amount
    return text.replace("-", "\N{MINUS SIGN}")


def change(amount: Amount) -> str:
    text = figure(amount)
    return text if text.startswith("\N{MINUS SIGN}") or text == "0" else f"+{text}"


def trend(amount: Amount) -> str:
    return {"+": "up", "0": "level"}.get(change(amount)[0], "down")


def in_a_line(working: str) -> str:
    """A lone term is worth showing only if it is a product."""
    terms = [term.rpartition(": ") for term in working.splitlines()]
    if len(terms) == 1:
        return terms[0][0] * (" x " in terms[0][0])
    return "; ".join(f"{label}:\N{NO-BREAK SPACE}{figure(amount)}" for label, _, amount in terms)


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


class Fortune(NamedTuple):
    """Heights are in per cent of a die's range, so that a d6 and a d100 weigh the same."""

    tally: Row
    height: float
    margin: float  # either side of 50, within which 19 fair runs in 20 fall

    @property
    def verdict(self) -> str:
        if self.tally.dice < _FEW_DICE:
            return "Too few dice to say"
        if abs(self.height - 50) <= self.margin:
            return "As fair dice fall"
        return "Running high" if self.height > 50 else "Running low"


def fortune(tally: Row) -> Fortune:
    dice = tally.dice or 1
    margin = _USUAL * sqrt(tally.variance / MILLION) / dice
    return Fortune(tally, 100 * tally.height / MILLION / dice, min(50, 100 * margin))
