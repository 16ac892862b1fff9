import pytest

from ledger.core.kit.dates import date_of


@pytest.mark.parametrize(
    ("turn", "date"), [(1, "wet of year 1"), (2, "dry of year 1"), (3, "wet of year 2")]
)
def test_the_names_come_round_each_year(turn, date):
    assert date_of(turn, ("wet", "dry")) == date
