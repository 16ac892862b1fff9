"""Spells against foes: the juice that each takes, and what it does. The Mage stands at C4."""

import pytest

from tests.ledger.rulesets.erf.field import Field, character, damage, dice, mage
from tests.ledger.rulesets.erf.magic.spellbook import cast, ranks


@ranks(20, 16, 12, 8)
def test_e41_turning(rank, value):
    for sway, owner in ((5 - rank, "blue"), (6 - rank, "red")):
        field = cast("turnamancy", rank, blue="1 Piker C5")
        field.play("turn Piker", dice={"/sway": sway, "/hold": 4})
        assert field.spent() == value
        field.play()
        assert len(field.units(owner, "Piker")) == 1


def test_no_ruler_is_swayed():
    assert cast("turnamancy", at="H7").fails("turn Ruler") == "loyalty"


@pytest.mark.parametrize(
    ("rank", "turns", "spent"), [(1, 1, 18), (2, 1, 15), (4, 1, 9), (4, 2, 12), (3, 3, 18)]
)
def test_e50_domination(rank, turns, spent):
    field = cast("thinkamancy", rank, blue="1 Brute C5, 1 Titan C5")
    post = f"dominate Brute for {turns} turns\nattack C5 with troops"
    assert damage(field.play(post, dice=dice(1, 1))) == [4]
    assert field.spent() == spent
    for _ in range(turns):
        assert len(field.units("red", "Brute")) == 1
        field.play()
    assert field.unit("blue", "Brute").charms == ()


@ranks(9, 7, 6, 5)
def test_e53_pacifying_and_poison(rank, value):
    field = cast("flower-power", rank, blue="1 Brute C5")
    assert field.turn(red="pacify Brute", blue="attack C4").failures == [
        ("blue", "erf.magic.flower-power")
    ]
    assert field.spent() == value
    judged = field.play("poison Brute", "attack C4", dice=dice(1, 6))
    assert (field.spent(), damage(judged), field.units("blue", "Brute")) == (value, [0], [])


def test_e53_a_truce_binds_both_sides_for_a_turn():
    field = cast("flower-power", blue="1 Titan C5")
    judged = field.turn(red="call truce at C4\nattack C5", blue="attack C4")
    assert judged.failures == [(side, "erf.magic.flower-power") for side in ("red", "blue")]
    assert field.spent() == 100
    assert len(damage(field.play(blue="attack C4"))) == 1


@ranks(14, 11, 9, 7)
def test_e56_stunning(rank, value):
    field = cast("shockamancy", rank, blue="1 Titan C5")  # 28 Hits, with its Hardiness
    assert field.turn(red="stun Titan", blue="attack C4").failures == [
        ("blue", "erf.magic.shockamancy")
    ]
    assert field.spent() == value
    assert len(damage(field.play(blue="attack C4"))) == 1


@ranks(10, 13, 16, 20)
def test_e56_shocking(rank, value):
    field = cast("shockamancy", rank, blue="1 Titan C5, 1 Piker C5")
    field.play("shock all at C5 for 10 juice")
    assert (field.spent(), field.unit("blue", "Titan").wounds) == (10, value - 4)
    assert (field.units("blue", "Piker"), field.unit("red", "Mage").xp) == ([], 1)


def test_e50_a_dominated_heir_comes_back_as_the_heir():
    blues = {"warlords": [character("Hal", "C5", heir=True)]}
    field = Field(casters=[mage("thinkamancy", 1)], blues=blues)
    field.play("dominate Heir")
    assert field.unit("red", "Hal").office is None
    field.play()
    assert field.unit("blue", "Hal").office == "heir"
