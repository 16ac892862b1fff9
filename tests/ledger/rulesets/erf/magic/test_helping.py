"""Spells that help a side: the juice that each takes, and what it does. The Mage stands at C4."""

import pytest

from tests.ledger.rulesets.erf.field import damage, dice
from tests.ledger.rulesets.erf.magic.spellbook import cast, design, ranks


@ranks(40, 52, 64, 80)
def test_e41_pop_from_juice(rank, value):
    field = cast("turnamancy", rank, at="A1")
    field.play("pop Titan\nhasten for 40 juice")
    assert (field.spent(), field.city().queue[0].left) == (40, 26 * 26 - 50 - value)


def test_e45_mending():
    field = cast("dirtamancy", 1, "1 Brute C4", more=design("dirt golem"))
    field.decree("muster Thing for Red at C4")
    field.decree("wound troops of Red by 6")
    field.play("mend troops")
    assert (field.spent(), [u.wounds for u in field.units("red")[2:]]) == (5, [6, 0])


@ranks(20, 18, 14, 10)
def test_e43_quickening(rank, value):
    field = cast("weirdomancy", rank, "1 Piker C3")
    field.play("quicken Piker by 2\nmove Piker to C7")
    assert (field.spent(), field.unit("red", "Piker").at) == (value, "C7")
    field.play("move Piker to C1")
    assert field.unit("red", "Piker").at == "C5"


@ranks(10, 9, 7, 5)
def test_e43_passing_walls(rank, value):
    field = cast("weirdomancy", rank, "2 Piker C4", "1 Titan C5", blues={"home": "C5"})
    judged = field.play("phase 1 Piker\nattack C5 with Pikers", dice=dice(4, 1))
    assert (field.spent(), damage(judged)) == (value, [6, 0])


@ranks(20, 17, 13, 10)
def test_e43_specials(rank, value):
    field = cast("weirdomancy", rank, "1 Piker C4", "1 Bat C5", terrain='water = ["C3", "C6"]')
    post = "endow Piker with flying\nmove Piker to C3\nstrip flying from enemy Bat"
    assert field.turn(red=post, blue="move Bat to C6").failures == [("blue", "erf.move")]
    assert (field.spent(), field.unit("red", "Piker").at) == (2 * value, "C3")
    field.play(blue="move Bat to C6")


@pytest.mark.parametrize(
    ("rank", "juice", "spent", "price"),
    [(1, 20, 20, 2000), (2, 20, 20, 1850), (3, 20, 20, 1700), (4, 20, 20, 1500), (4, 99, 25, 1250)],
)
def test_e45_cheaper_building(rank, juice, spent, price):
    field = cast("dirtamancy", rank, at="A1")
    judged = field.play(f"prepare Redhold for {juice} juice\nbuild tower")
    assert (field.spent(), judged.postings("red", "shmuckers")[-1][1]) == (spent, -price)


@ranks(10, 8, 7, 5)
def test_e48_redoubling(rank, value):
    field = cast("dittomancy", rank, "1 Archer C4, 1 Piker C4", "1 Titan C5")
    judged = field.play("redouble troops\nattack C5 with troops", dice=dice(1, 1))
    assert (field.spent(), damage(judged)) == (value, [10, 3])


@ranks(20, 17, 14, 10)
def test_e61_a_rhyme_speeds_a_whole_stack(rank, value):
    field = cast("rhyme-o-mancy", rank, "2 Piker C4")
    field.play("rhyme Mage's stack by 1\nmove Pikers to C7")
    assert (field.spent(), [unit.at for unit in field.units("red", "Piker")]) == (value, ["C7"] * 2)


@ranks(6, 9, 12, 18)
def test_e63_healing(rank, value):
    field = cast("healomancy", rank, "1 Titan C4")
    field.decree("wound Titan of Red by 20")
    field.play("heal Titan for 5 juice")
    assert (field.spent(), field.unit("red", "Titan").wounds) == (5, 20 - value)


@ranks((100, 6), (200, 4), (300, 3), (500, 2))
def test_e64_moneymancy(rank, value):
    field = cast("moneymancy", rank)
    judged = field.play("enrich for 10 juice\nmint 300 gems\ncash 100 gems")
    assert [amount for _, amount in judged.postings("red", "shmuckers")[2:]] == [
        value[0],
        -300,
        100,
    ]
    assert (field.spent(), field["red"]["gems"]) == (10 + value[1], 200)
    assert field.play().postings("red", "shmuckers")[0] == ("erf.income", 1000)
