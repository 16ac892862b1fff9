"""Designing and popping units."""

import pytest

from ledger.rulesets.erf.holdings.units import Stats
from tests.ledger.rulesets.erf.field import Field, paid


def test_e21_a_cheap_unit_pops_at_once_and_can_act():
    field = Field()
    assert paid(field.play("pop 1 Archer\nmove Archer to A2"), "popping") == [4 * 32]
    assert (field.unit("red", "Archer").at, field.unit("red", "Archer").level) == ("A2", 1)


def test_e17_e21_a_dear_one_is_paid_for_now_and_pop_is_never_stored():
    field = Field()
    field.play()
    assert paid(field.play("pop Piker"), "popping") == [448]
    assert field.city().queue[0].left == 112 - 50
    field.play()
    assert field.units("red", "Piker") == []
    field.play()
    assert (len(field.units("red", "Piker")), field.city().queue) == (1, ())


def test_e22_cancelling_returns_the_shmuckers_and_no_pop():
    field = Field()
    judged = field.play("pop 2 Pikers\ncancel popping\npop 1 Archer")
    assert paid(judged, "popping.cancel") == [-896]
    assert [each.left for each in field.city().queue] == [32]


@pytest.mark.parametrize(
    ("levels", "room"), [("", False), ("barracks = 1", True), ("center = 2", True)]
)
def test_e68_e69_slots(levels, room):
    judged = Field(levels=levels).turn(red="pop 2 Bats\npop Piker")
    assert judged.failures == ([] if room else [("red", "erf.popping.slots")])


KNIGHT = "knight Archer as Ace with 3 attack, 1 move plus 3 hits, 2 defense"


@pytest.mark.parametrize(("basis", "pop"), [("level-5", 2 * 2 * 12), ("level-1", 2 * 2 * 8)])
def test_e23_knights(basis, pop):
    field = Field(levels="barracks = 1", options=f'knight-cost-basis = "{basis}"')
    field.play(KNIGHT)
    assert paid(field.play("pop Ace"), "popping") == [4 * pop]
    ace = field.unit("red", "Ace")
    assert (ace.level, ace.stats, sum(ace.traits.values())) == (5, Stats(5, 8, 3, 3), 5)


def test_e24_a_city_has_one_knight_which_takes_two_slots_and_pops_nowhere_else():
    field = Field()
    field.play(KNIGHT)
    assert field.fails("knight Piker as Pikelord with 4 attack plus 5 hits") == "knights"
    assert field.fails("pop Ace") == "popping.slots"
    field.decree("deliver Nowhere to Red")
    assert field.fails("pop Ace at Nowhere") == "knights"


@pytest.mark.parametrize(
    "points", ["5 attack plus 5 hits", "2 move, 2 hits plus 5 hits", "4 hits plus 3 hits, 2 move"]
)
def test_a_knights_points_are_checked(points):
    assert Field().fails(f"knight Archer as Ace with {points}") == "knights"


@pytest.mark.parametrize("level", [1, 2, 3])
def test_e74_a_character_pops_at_a_random_level(level):
    field = Field(levels="smithy = 13")
    judged = field.play("pop caster Wren as 5/8/4/3", dice={"level/wren/1": level})
    assert paid(judged, "popping") == [4 * 25 * 15]
    assert (field.unit("red", "Wren").level, field.unit("red", "Wren").lessons) == (
        level,
        2 * level,
    )


def test_the_gm_prices_a_designs_specials_or_refuses_it():
    field, draft = Field(), "design Bolt as infantry 1/3/0/2 with ranged"
    assert field.fails(draft, answers={"t1-red-design-bolt": "no"}) == "design.specials"
    field.play(draft, answers={"t2-red-design-bolt": "20"})
    assert paid(field.play("pop Bolt"), "popping") == [4 * 25]
    assert field.fails("scrap Bolt") == "design.limit"
    field.play("disband Bolt\nscrap Bolt")
    assert "design-bolt" not in field["red"].holdings
