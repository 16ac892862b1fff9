"""Spells between casters, and what any spell needs. The Mage stands at C4."""

import pytest

from ledger.rulesets.erf.holdings.spells import Link
from tests.ledger.rulesets.erf.field import JUICE, Field, character, mage, told
from tests.ledger.rulesets.erf.magic.spellbook import cast, ranks


def test_e50_a_thinkagram_is_for_its_reader():
    field = cast("thinkamancy")
    judged = field.play("thinkagram to Blue Meet at the ford.")
    assert field.spent() == 1
    assert ["ford" in told(judged, viewer) for viewer in ("blue", "public")] == [True, False]


def linked(rank, *more):
    casters = [mage("thinkamancy", rank), mage("moneymancy", 1, "Miser"), *more]
    field = Field(casters=casters)
    field.play("link Casters")
    return field


@ranks(475, 450, 425, 400)
def test_e51_a_link_pools_juice_at_a_discount(rank, value):
    field = linked(rank)
    field.play("mint 25000 gems")
    assert (field.spent("Miser"), field.spent()) == (JUICE, value - JUICE)


@ranks(50, 40, 30, 10)
def test_e51_breaking_a_link(rank, value):
    field = linked(rank)
    thrown = {str(field.unit("red", "Mage").number): value}
    field.play("unlink Miser", dice=thrown | {str(field.unit("red", "Miser").number): value + 1})
    assert [unit.name for unit in field.units("red", "Caster")] == ["Miser"]


def test_e51_three_may_link_and_a_death_breaks_it():
    field = linked(4, mage("healomancy", 1, "Medic"))
    assert len(field["red"].one(Link).members) == 3
    field.decree("wound Medic of Red by 9", rolled=(10, 11))
    assert (field["red"].all(Link), len(field.units("red", "Caster"))) == ([], 1)


def test_e36_the_gm_prices_an_improvised_spell_and_gives_its_effect():
    field = linked(1, mage("healomancy", 1, "Medic"))
    answers = {
        "t2-red-price-a-volcano": "1000",
        "t2-red-spell-a-volcano": ["It rises.", "reshape E4 as mountains"],
    }
    field.play("have Mage improvise a volcano", answers=answers)
    assert sum(field.spent(name) for name in ("Mage", "Miser", "Medic")) == 1000
    assert next(p.ground for p in field.scope.chart().places if p.id == "E4") == "Mountains"


@ranks(38, 26, 17, 10)
def test_e58_retconjuration_mimics_at_basic(rank, value):
    # A Basic veil over 9 Hits takes 9: x 5 / 1.2, x 4 / 1.4, x 3 / 1.6, x 2 / 1.8.
    field = cast("retconjuration", rank, "1 Brute C4", "1 Piker C5")
    field.play("veil Brute")
    assert (field.spent(), field.sees("blue")) == (value, [("Caster", "C4")])


@ranks(15, 16, 18, 20)
def test_e61_amplifying(rank, value):
    casters = [mage("rhyme-o-mancy", rank), mage("shockamancy", 1, "Zap")]
    field = Field("", "1 Titan C5", casters=casters)
    field.play("amplify Zap for 50 juice\nshock Titan for 10 juice")
    assert (field.spent(), field.unit("blue", "Titan").wounds) == (50, value)


def test_e35_potency_is_the_gms_to_set():
    field = cast("shockamancy", 1, blue="1 Titan C5", tables="magic.potency = 25")
    field.play("shock Titan for 10 juice")
    assert field.unit("blue", "Titan").wounds == 20


def test_e68_stored_juice_is_for_a_siege():
    field = cast("moneymancy", 1, blue="1 Piker A3", at="A1")
    field.play("store 99 juice from Mage")
    assert (field.spent(), field.city().juice) == (20, 20)
    order = f"enrich for {JUICE + 15} juice"
    assert field.fails(order) == "magic.moneymancy"
    field.play(order, "declare war on Red")
    assert field.city().juice == 5


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        ("heal Piker", "magic.healomancy"),
        ("veil Piker at C6", "spell-defaults"),
        ("veil Piker at C4 using Bram", "magic.foolamancy"),
        ("\n".join(["veil Titans"] * 3), "magic.foolamancy"),
    ],
)
def test_a_spell_needs_its_discipline_reach_and_juice(order, rule):
    field = cast(
        "foolamancy", 1, "1 Piker C4, 1 Piker C6, 6 Titan C4", warlords=[character("Bram")]
    )
    assert field.fails(order) == rule


def test_a_unit_with_no_rank_in_magic_has_no_juice_to_cast_with():
    field = cast("foolamancy", warlords=[character("Bram")])
    assert field.fails("have Bram improvise a fog over the ford") == "juice"
