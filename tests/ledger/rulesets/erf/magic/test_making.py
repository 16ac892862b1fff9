"""Spells that make units: the juice that each takes, and what it does. The Mage stands at C4."""

import pytest

from ledger.rulesets.erf.holdings.units import Stats
from tests.ledger.rulesets.erf.field import damage, dice
from tests.ledger.rulesets.erf.magic.spellbook import cast, design, ranks


@ranks(30, 20, 15, 10)
@pytest.mark.parametrize(
    ("discipline", "subtype"), [("dollomancy", "cloth golem"), ("dirtamancy", "dirt golem")]
)
def test_e42_e45_golems(discipline, subtype, rank, value):
    field = cast(discipline, rank, more=design(subtype))
    field.play("conjure Thing")
    assert (field.spent(), field.unit("red", "Thing").at) == (value, "C4")


def test_effectiveness_double_dip_option():
    restates = 'effectiveness-double-dip = "restates"'
    field = cast("dollomancy", more=design("cloth golem"), options=restates)
    field.play("conjure Thing")
    assert field.spent() == 18


@ranks(6, 7, 8, 9)
def test_e37_a_maker_leads_its_kind(rank, value):
    field = cast("dirtamancy", rank, more=design("dirt golem", 5))
    field.decree("muster Thing for Red at C4")
    field.decree(f"wound Thing of Red by {value - 1}")  # Hardiness adds half a Hit, which is lost
    assert field.unit("red", "Thing").wounds == value - 1
    field.decree("wound Thing of Red by 1")
    assert field.units("red", "Thing") == []


@ranks(80, 62, 50, 40)
def test_e47_changing(rank, value):
    field = cast("changemancy", rank, "1 Archer C4", "1 Piker C5")
    field.play("change Archer into Piker")  # 112 Pop against 32
    assert (field.spent(), field.unit("red", "Piker").stats) == (value, Stats(4, 3, 2, 2))
    field.play("change enemy Piker into Archer")
    assert (field.spent(), len(field.units("blue", "Archer"))) == (value, 1)


@ranks(20, 16, 12, 8)
def test_e48_a_dupe_lasts_until_the_end_of_the_next_turn(rank, value):
    field = cast("dittomancy", rank, "1 Piker C4", "1 Titan C5")
    field.play("dupe Piker")
    assert field.spent() == value
    assert damage(field.play("attack C5 with Pikers", dice=dice(1, 1))) == [3, 3]
    assert len(field.units("red", "Piker")) == 1


@ranks(8, 6, 4, 2)
def test_e48_replicating(rank, value):
    field = cast("dittomancy", rank, at="A1")
    field.play("pop Archer\nreplicate Archer")
    assert field.spent() == value
    assert field.fails("replicate Archer") == "magic.dittomancy"
    field.play()
    assert len(field.units("red", "Archer")) == 2


@ranks(26, 20, 17, 13)
def test_e53_plants(rank, value):
    field = cast("flower-power", rank, more=design("plant", 13))
    field.play("grow 2 Things")
    assert (field.spent(), len(field.units("red", "Thing"))) == (value, 2)


@ranks(9, 7, 6, 5)
def test_e57_uncroaking(rank, value):
    field = cast("croakamancy", rank, blue="1 Brute C5")
    field.decree("wound Brute of Blue by 9")
    assert field.fails("uncroak at C5\nuncroak at C5") == "magic.croakamancy"
    assert (field.spent(), field.unit("red", "Uncroaked Brute").stats) == (value, Stats(9, 4, 0, 3))


def test_e57_in_part_or_to_a_design_and_not_for_ever():
    field = cast("croakamancy", 1, blue="3 Brute C5", more=design("uncroaked", 3))
    field.decree("wound Brutes of Blue by 9")
    field.play("uncroak 1 at C5 for 4 juice\nuncroak 1 at C5 as Thing")
    assert (field.spent(), [unit.stats.hits for unit in field.units("red")[2:]]) == (7, [4, 3])
    field.play()
    field.play()
    assert field.fails("uncroak at C5") == "magic.croakamancy"


@ranks(10, 8, 6, 4)
def test_e59_only_the_mindless_come_out_of_a_hat(rank, value):
    field = cast("hat-magic", rank)
    assert field.fails("pull 2 Bats\npull Piker") == "magic.hat-magic"
    assert (field.spent(), len(field.units("red", "Bat"))) == (value, 2)
