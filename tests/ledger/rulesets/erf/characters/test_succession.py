"""Heirs, and the end of a side that has none."""

from ledger.rulesets.erf.holdings.cities import City
from ledger.rulesets.erf.holdings.sides import Fallen
from tests.ledger.rulesets.erf.field import Field, character, dice


def test_the_heir_succeeds():
    field = Field(warlords=[character("Bram", heir=True)])
    field.decree("wound Ruler of Red by 9")
    assert field.unit("red", "Ruler").name == "Bram"


def test_a_ruler_may_abdicate():
    field = Field(warlords=[character("Bram", heir=True)])
    field.play("abdicate")
    assert (field.unit("red", "Ruler").name, field.unit("red", "Warlord").name) == (
        "Bram",
        "Red King",
    )
    assert field.fails("abdicate") == "ruler"


def test_a_side_with_no_ruler_falls_and_its_city_is_there_for_the_taking():
    field = Field("2 Ram H7, 1 Piker H7", "1 Piker A4")
    judged = field.turn(red="attack I7\nmove Piker to I7", blue="move Piker to A5", dice=dice(4, 1))
    assert judged.failures == [("blue", "erf.capture-and-fall")]
    assert field.seen_by("public").game.kingdom("blue").one(Fallen).turn == 1
    assert field.units("blue") == []
    assert [city.name for city in field["red"].all(City)] == ["Redhold", "Bluehold"]
    assert field.play().postings("blue", "shmuckers") == []
