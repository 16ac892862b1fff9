"""Putting rivals in order by the dice."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def roll_off(
    rivals: Sequence[T], throw: Callable[[Sequence[T], int], Sequence[int]], attempt: int = 1
) -> list[T]:
    """The rivals from the highest roll to the lowest. One who has no rival does not roll.

    `throw` is given those who must roll and the number of the attempt, from 1, and returns a total
    for each. Those who tie roll again, and a higher tie is settled in full before a lower one.
    """
    if len(rivals) < 2:
        return list(rivals)
    by_total: dict[int, list[T]] = {}
    for rival, total in zip(rivals, throw(rivals, attempt), strict=True):
        by_total.setdefault(total, []).append(rival)
    ranks = (by_total[total] for total in sorted(by_total, reverse=True))
    return [rival for rank in ranks for rival in roll_off(rank, throw, attempt + 1)]
