"""How high a kingdom's dice have fallen, against how fair ones do."""

from math import sqrt
from typing import NamedTuple

from projections.database.rows import MILLION, LuckRow

_FEW_DICE = 30
_USUAL = 1.96  # standard deviations, which hold 19 fair runs in 20


class Gauge(NamedTuple):
    """A mean height, in per cent of a die's range, so that a d6 and a d100 weigh the same."""

    tally: LuckRow
    height: float
    margin: float  # either side of 50, within which 19 fair runs in 20 fall

    @property
    def verdict(self) -> str:
        if self.tally.dice < _FEW_DICE:
            return "Too few dice to say"
        if abs(self.height - 50) <= self.margin:
            return "As fair dice fall"
        return "Running high" if self.height > 50 else "Running low"


def gauge(tally: LuckRow) -> Gauge:
    dice = tally.dice or 1
    margin = _USUAL * sqrt(tally.variance / MILLION) / dice
    return Gauge(tally, 100 * tally.height / MILLION / dice, min(50, 100 * margin))
