"""Putting rivals in order by the dice."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def roll_off(rivals: Sequence[T], throw: Callable[[Sequence[T], int], Sequence[int]]) -> list[T]:
    """The rivals from the highest roll to the lowest. One who has no rival does not roll.

    `throw` is given those who must roll and the number of the attempt, from 1, and returns a total
    for each. Those who tie roll again, and a higher tie is settled in full before a lower one.
    """

    def ranked(tied: Sequence[T], attempt: int) -> list[T]:
        if len(tied) < 2:
            return list(tied)
        by_total: dict[int, list[T]] = {}
        for rival, total in zip(tied, throw(tied, attempt), strict=True):
            by_total.setdefault(total, []).append(rival)
        ranks = (by_total[total] for total in sorted(by_total, reverse=True))
        return [rival for rank in ranks for rival in ranked(rank, attempt + 1)]

    return ranked(rivals, 1)
