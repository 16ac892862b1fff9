"""Dates in a calendar whose every year has the same turns."""

from collections.abc import Sequence


def date_of(turn: int, names: Sequence[str]) -> str:
    """The date of a turn, such as `summer of year 2`, given the names of one year's turns."""
    year, part = divmod(turn - 1, len(names))
    return f"{names[part]} of year {year + 1}"
