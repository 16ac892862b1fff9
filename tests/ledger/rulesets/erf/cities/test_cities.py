"""Building, founding and ceding cities."""

from ledger.rulesets.erf.holdings.cities import City
from tests.ledger.rulesets.erf.field import RICH, Field, character, paid


def test_e66_one_improvement_a_turn():
    field = Field(levels="walls = 2")
    judged = field.turn(red="build walls\nbuild slaughterhouse")
    assert (paid(judged, "city.improve"), judged.failures) == (
        [7500],
        [("red", "erf.city.improve")],
    )
    assert field.city().levels["walls"] == 2
    field.play()
    assert field.city().levels["walls"] == 3


def test_e67_the_center():
    assert Field(levels="center = 2, smithy = 3").fails("build center") == "city.center"
    field = Field(levels="center = 2, smithy = 3, tower = 1")
    assert paid(field.play("upgrade city center"), "city.center") == [30_000]
    assert [(field.play(), field.city().levels["center"])[1] for _ in range(3)] == [2, 2, 3]


def test_a_character_founds_a_city_away_from_others():
    field = Field("1 Piker E4", warlords=[character("Bram", "E2"), character("Near", "B1")])
    assert field.fails("found Newton with Near") == "city.found"
    assert field.fails("found Newton with Piker") == "city.found"
    assert paid(field.play("found Newton with Bram"), "city.center") == [10_000]
    assert [city.at for city in field["red"].all(City)] == ["A1", "E2"]
    assert field.fails("pop Piker") == "city"


def test_an_order_that_cannot_be_paid_for_changes_nothing():
    field = Field(tables="start.shmuckers = 0")
    assert field.fails("pop 3 Pikers") == "popping"
    assert (field["red"]["shmuckers"], field.city().queue) == (1000, ())


def test_a_city_can_be_ceded():
    field = Field()
    field.play("cede Redhold to Blue")
    assert [city.name for city in field["blue"].all(City)] == ["Bluehold", "Redhold"]
    assert field.play().postings("red", "shmuckers") == []
    assert field["red"]["shmuckers"] == RICH + 1000
