"""The GM's decrees."""

from ledger.rulesets.erf.holdings.cities import City
from tests.ledger.rulesets.erf.field import Field


def test_the_sides_act_in_a_recorded_order_that_the_gm_can_change():
    for decree, first in ((None, "red"), ("sequence Blue", "blue")):
        field = Field("1 Piker C4", "1 Piker E4")
        if decree:
            field.decree(decree)
        field.play("move Piker to D4", "move Piker to D4")
        assert [side for side in ("red", "blue") if field.unit(side, "Piker").at == "D4"] == [first]


def test_the_gm_places_equips_restores_delivers_and_reshapes():
    field = Field("1 Piker C4")
    for decree in (
        "place Piker of Red at D4",
        "equip Piker of Red with Sword giving 2 attack",
        "wound Piker of Red by 3",
        "restore Piker of Red",
        "deliver Nowhere to Red",
        "reshape D5 as water",
    ):
        field.decree(decree)
    piker = field.unit("red", "Piker")
    assert (piker.at, piker.stats.attack, piker.wounds) == ("D4", 5, 0)
    assert len(field["red"].all(City)) == 2
    assert field.fails("move Piker to D5") == "move"
