"""How likely an event is, and which one a roll gives. These read tables, and no game."""

from fractions import Fraction

from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.tables.realm import read_band

NOTHING = "nothing"


def in_twenty(tables: Tables, squares: int) -> int:
    """The highest d20 that brings an event, for a kingdom of so many squares."""
    return 1 + (squares // tables.fortune.first_doubling).bit_length()


def bands(tables: Tables, terrain: str, rating: Fraction | int) -> dict[str, range]:
    """A terrain's column of the event table, as a people's Happiness bends it."""
    printed = tables.event_table[tables.terrain[terrain].events or terrain]
    rows = sorted(((read_band(text), row) for row, text in printed.items()), key=_start)
    column: dict[str, range] = {}
    for band, row in rows:
        last = next(reversed(column), None)
        if last and (overlap := column[last].stop - band.start) > 0:
            if tables.options.plains_event_overlap == "move-unique":
                band = range(band.start + overlap, band.stop + overlap)  # noqa: PLW2901
            else:
                column[last] = range(column[last].start, band.start)
        column[row] = band
    joy, anger = column.get("festivals"), column.get("riots")
    if joy and anger and joy.stop == anger.start:
        shift = int(Fraction(rating - tables.people.content) / 2)
        edge = max(joy.start, min(joy.stop + shift, anger.stop))
        column |= {"festivals": range(joy.start, edge), "riots": range(edge, anger.stop)}
    return column


def _start(row: tuple[range, str]) -> tuple[int, str]:
    return row[0].start, row[1]


def event(tables: Tables, terrain: str, roll: int, rating: Fraction | int) -> str:
    column = bands(tables, terrain, rating)
    return next((row for row, band in column.items() if roll in band), NOTHING)
