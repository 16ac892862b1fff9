"""Rolls, worked out again from their seeds."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.core.state.dice import draw
from projections.database.rows import RollRow
from projections.site.reading.archive import Archive
from projections.site.reading.lines import Line

_DICE_SHOWN = 24


class RollWithSeed(RollRow):
    """A roll and its seed, of which dice that were entered have none."""

    owner: str | None
    commitment: str | None
    revealed: str | None


class Throw(NamedTuple):
    """One die, worked out again from its seed."""

    sides: int
    face: int
    draw: str
    share: str  # of the way from 0 to 2^256
    scaled: str
    gives: int


class Proof(NamedTuple):
    roll: RollWithSeed
    throws: list[Throw]
    more: int


def proofs(archive: Archive, lines: Iterable[Line]) -> dict[str, Proof]:
    query = """SELECT r.*, s.owner, s.commitment, s.revealed FROM rolls r
        LEFT JOIN seeds s ON s.id = r.seed WHERE r.event = ?"""
    rolls = (archive.one(RollWithSeed, query, line.id) for line in lines if line.source)
    return {roll.event: _proof(roll) for roll in rolls}


def _proof(roll: RollWithSeed) -> Proof:
    if not (roll.revealed and roll.faces):
        return Proof(roll, [], 0)
    dice = list(zip(map(int, roll.sides.split(",")), map(int, roll.faces.split(",")), strict=True))
    throws = []
    for index, (sides, face) in enumerate(dice[:_DICE_SHOWN]):
        drawn = draw(roll.revealed, roll.luck, roll.address, index)
        gives = (drawn * sides >> 256) + 1
        throws.append(
            Throw(sides, face, f"{drawn:064x}", _cut(drawn, 6), _cut(drawn * sides, 3), gives)
        )
    return Proof(roll, throws, len(dice) - len(throws))


def _cut(draw: int, places: int) -> str:
    """The draw over 2^256. It is never rounded up, which could show the wrong whole part."""
    whole, part = divmod(draw * 10**places >> 256, 10**places)
    return f"{whole}.{part:0{places}}"
