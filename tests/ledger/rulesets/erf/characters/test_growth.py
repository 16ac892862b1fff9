"""Levels, traits and attribute points."""

import pytest

from ledger.rulesets.erf.holdings.units import Stats
from ledger.rulesets.erf.tables import Tables
from ledger.rulesets.erf.units import abilities
from tests.ledger.rulesets.erf.field import Field, character, mage


def test_e25_an_heir_gains_three_traits_a_level_but_not_for_the_past():
    field = Field(warlords=[character("Bram")])
    field.decree("award 6 xp to Bram of Red")
    field.play("name Bram heir", answers={"t1-red-heir": "700"})
    assert field.unit("red", "Bram").lessons == 3 * 2
    field.decree("award 9 xp to Bram of Red")
    field.play("train Bram in rulership, estates")
    assert field.unit("red", "Bram").lessons == 3 * 2 + 3 - 2


@pytest.mark.parametrize(
    ("xp", "gains", "stats"),
    [
        (3, "1 defense", Stats(4, 3, 3, 2)),
        (3, "1 move", None),
        (3, "2 attack", None),
        (9, "1 move, 1 hits", Stats(5, 3, 2, 3)),
        (9, "2 move", None),
        (9, "1 juice", None),
    ],
)
def test_e11_level_points(xp, gains, stats):
    field = Field("1 Piker C4")
    field.decree(f"award {xp} xp to Pikers of Red")
    if not stats:
        assert field.fails(f"assign {gains} to Piker") == "levels.points"
        return
    field.play(f"assign {gains} to Piker")
    piker = field.unit("red", "Piker")
    assert (piker.stats, abilities.size_name(field.scope.tables(Tables), piker)) == (stats, "small")


def test_e78_points_from_traits_keep_to_the_caps():
    field = Field(warlords=[character("Bram", leadership=4)])
    assert field.fails("assign 2 defense to Bram") == "levels.points"
    field.play("assign 1 defense, 4 hits to Bram")
    assert field.unit("red", "Bram").stats == Stats(9, 8, 5, 3)


def test_e29_the_gm_may_teach_across_classes_and_crown_a_caster():
    field = Field(casters=[mage("healomancy", 1)])
    assert field.fails("train Mage in leadership") == "levels.traits"
    field.decree("teach leadership to Mage of Red")
    field.decree("crown Mage of Red")
    assert field.unit("red", "Ruler").traits["leadership"] == 1
