"""The calendar."""

from tests.ledger.rulesets.kingdoms.worlds import world


def test_dates_name_the_phase_the_season_and_the_year():
    table = world()
    for ruling in ("next 1 phase", "next 1 phase", "skip months", "skip years", "next 4 months"):
        table.decree(ruling)
        table.turn()
    assert [table.scope.date(turn) for turn in (2, 3, 4, 5)] == [
        "the Afternoon of day 1 to the Night of day 1 of Thaw, year 1",
        "Months, to day 1 of Blaze, year 1",
        "Years, to day 1 of Blaze, year 16",
        "day 1 of Blaze, year 16 to day 1 of Dark, year 16",
    ]
