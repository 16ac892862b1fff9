"""Long lists, a leaf at a time. Leaves count from the oldest, so a link to one is permanent."""

from typing import NamedTuple

from projections.site.reading.archive import Archive, Missing, whole

LEAF = 50
TURNS_A_VOLUME = 25


class Leaf(NamedTuple):
    first: int
    last: int
    older: int | None
    newer: int | None


def leaves(archive: Archive, table: str) -> range:
    return range(1, (_count(archive, table) + LEAF - 1) // LEAF + 1)


def leaf(archive: Archive, table: str, asked: str | None) -> Leaf:
    """The leaf that is asked for, or else the latest rows."""
    count, every = _count(archive, table), leaves(archive, table)
    if asked is None:
        first = max(1, count - LEAF + 1)
        return Leaf(first, count, (first + LEAF - 2) // LEAF or None, None)
    if (number := whole(asked)) not in every:
        raise Missing
    newer = number + 1 if number + 1 in every else None
    return Leaf((number - 1) * LEAF + 1, number * LEAF, number - 1 or None, newer)


def _count(archive: Archive, table: str) -> int:
    if table == "turns":
        return archive.open_turn
    return archive.value(int, f"SELECT max(number) FROM {table}") or 0


def volume_of(turn: int) -> int:
    """The first turn of the volume, or page, of a track's postings that holds this turn."""
    return turn - turn % TURNS_A_VOLUME
