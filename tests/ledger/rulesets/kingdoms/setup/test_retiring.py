"""A kingdom that leaves the game."""

from ledger.core.events import record
from tests.ledger.rulesets.kingdoms.worlds import company, holds, world


def test_an_heir_takes_the_land_and_companies():
    table = world()
    table.turn(avalon="levy 1 unit as Guard at Camelot", brim="levy 2 units as Guard at Highgate")
    table.act(record.Ruled("GM", "a test", record.Retire("brim", "avalon")))
    assert (holds(table, "avalon"), company(table, "Guard of Brim").units) == (
        ["Vale 1", "Mere 1"],
        2,
    )
