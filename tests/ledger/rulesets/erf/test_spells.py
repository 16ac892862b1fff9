"""Each spell by its order: the juice that it takes, and what it does. The Mage stands at C4."""

import pytest

from ledger.rulesets.erf.holdings.spells import Link, Portal, Trap
from ledger.rulesets.erf.holdings.units import Stats
from tests.ledger.rulesets.erf.field import JUICE, Field, character, damage, dice, mage, told

RANKS = (1, 2, 3, 4)


def ranks(*values):
    return pytest.mark.parametrize(("rank", "value"), list(zip(RANKS, values, strict=True)))


def cast(discipline, rank=4, red="", blue="", at="C4", **keys):
    return Field(red, blue, casters=[mage(discipline, rank, at=at)], **keys)


def design(subtype, hits=36):
    return f'designs.Thing = {{ stats = "{hits}/0/0/1", features = ["{subtype}"] }}'


@ranks(20, 16, 12, 8)
def test_e41_turning(rank, value):
    for sway, owner in ((5 - rank, "blue"), (6 - rank, "red")):
        field = cast("turnamancy", rank, blue="1 Piker C5")
        field.play("turn Piker", dice={"/sway": sway, "/hold": 4})
        assert field.spent() == value
        field.play()
        assert len(field.units(owner, "Piker")) == 1


@ranks(40, 52, 64, 80)
def test_e41_pop_from_juice(rank, value):
    field = cast("turnamancy", rank, at="A1")
    field.play("pop Titan\nhasten for 40 juice")
    assert (field.spent(), field.city().queue[0].left) == (40, 26 * 26 - 50 - value)


def test_no_ruler_is_swayed():
    assert cast("turnamancy", at="H7").fails("turn Ruler") == "loyalty"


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


def test_e45_mending():
    field = cast("dirtamancy", 1, "1 Brute C4", more=design("dirt golem"))
    field.decree("muster Thing for Red at C4")
    field.decree("wound troops of Red by 6")
    field.play("mend troops")
    assert (field.spent(), [u.wounds for u in field.units("red")[2:]]) == (5, [6, 0])


def test_e42_an_accessory():
    field = cast("dollomancy", red="1 Piker C4", blue="1 Titan C5")
    post = "craft Glove giving 2 attack for Piker\nattack C5 with Piker"
    judged = field.play(post, answers={"t1-red-craft-glove": "30"}, dice=dice(1, 1))
    assert (field.spent(), damage(judged)) == (30, [5])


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


def test_e44_portals_are_paid_over_turns_and_work_both_ways_once_paired():
    field = cast("weirdomancy", 1, "1 Piker C4")
    field.play("open portal Door for 150 juice")
    field.play("open portal Door")
    assert field.spent() == 50
    field.decree("place Mage of Red at H2")
    field.play("open portal Door for 199 juice\nmove Piker to H2")
    assert field.unit("red", "Piker").at.startswith("E")
    field.play("open portal Door\nmove Piker to C4")
    field.play("move Piker to H2")
    assert field.unit("red", "Piker").at == "H2"
    assert field.fails("move Mage to C4\nmove Mage to C3\nopen portal Door") == "magic.weirdomancy"
    assert (field.unit("red", "Mage").at, len(field["red"].all(Portal))) == ("C3", 2)


@pytest.mark.parametrize(
    ("rank", "juice", "spent", "price"),
    [(1, 20, 20, 2000), (2, 20, 20, 1850), (3, 20, 20, 1700), (4, 20, 20, 1500), (4, 99, 25, 1250)],
)
def test_e45_cheaper_building(rank, juice, spent, price):
    field = cast("dirtamancy", rank, at="A1")
    judged = field.play(f"prepare Redhold for {juice} juice\nbuild tower")
    assert (field.spent(), judged.postings("red", "shmuckers")[-1][1]) == (spent, -price)


@ranks((20, 20), (40, 52), (70, 112), (100, 200))
def test_e46_the_most_traps_in_a_hex(rank, value):
    field = cast("dirtamancy", rank)
    assert (
        field.fails(f"lay traps for {value[0]} juice\nlay traps for 1 juice") == "magic.dirtamancy"
    )
    assert (field.spent(), field["red"].one(Trap).damage) == value


def test_e46_traps_spring_once_on_the_first_foreign_stack():
    field = cast("dirtamancy", 1, blue="1 Archer C6, 1 Brute C6, 1 Bat E4")
    field.play("lay traps for 5 juice\nmove Mage to C1", "move all at C6 to C4\nmove Bat to C4")
    assert [(u.title, u.wounds) for u in field.units("blue")[1:]] == [("Brute", 3), ("Bat", 0)]
    assert field["red"].all(Trap) == []


def test_e46_traps_are_switched_from_inside_the_hex():
    field = cast("dirtamancy", 1, blue="1 Brute C6")
    field.play("lay traps for 5 juice\ndisarm traps at C4\nmove Mage to C3", "move Brute to C4")
    assert field.unit("blue", "Brute").wounds == 0
    assert field.fails("arm traps at C4", blue="move Brute to C6") == "spell-defaults"
    field.play("move Mage to C4\narm traps at C4\nmove Mage to C3", "move Brute to C4")
    assert field.unit("blue", "Brute").wounds == 5


@ranks(80, 62, 50, 40)
def test_e47_changing(rank, value):
    field = cast("changemancy", rank, "1 Archer C4", "1 Piker C5")
    field.play("change Archer into Piker")  # 112 Pop against 32
    assert (field.spent(), field.unit("red", "Piker").stats) == (value, Stats(4, 3, 2, 2))
    field.play("change enemy Piker into Archer")
    assert (field.spent(), len(field.units("blue", "Archer"))) == (value, 1)


@ranks(10, 8, 7, 5)
def test_e48_redoubling(rank, value):
    field = cast("dittomancy", rank, "1 Archer C4, 1 Piker C4", "1 Titan C5")
    judged = field.play("redouble troops\nattack C5 with troops", dice=dice(1, 1))
    assert (field.spent(), damage(judged)) == (value, [10, 3])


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


def test_e50_a_thinkagram_is_for_its_reader():
    field = cast("thinkamancy")
    judged = field.play("thinkagram to Blue Meet at the ford.")
    assert field.spent() == 1
    assert ["ford" in told(judged, viewer) for viewer in ("blue", "public")] == [True, False]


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


@ranks(9, 7, 6, 5)
def test_e53_pacifying_and_poison(rank, value):
    field = cast("flower-power", rank, blue="1 Brute C5")
    assert field.turn(red="pacify Brute", blue="attack C4").failures == [
        ("blue", "erf.magic.flower-power")
    ]
    assert field.spent() == value
    judged = field.play("poison Brute", "attack C4", dice=dice(1, 6))
    assert (field.spent(), damage(judged), field.units("blue", "Brute")) == (value, [0], [])


@ranks(26, 20, 17, 13)
def test_e53_plants(rank, value):
    field = cast("flower-power", rank, more=design("plant", 13))
    field.play("grow 2 Things")
    assert (field.spent(), len(field.units("red", "Thing"))) == (value, 2)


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


@ranks(38, 26, 17, 10)
def test_e58_retconjuration_mimics_at_basic(rank, value):
    # A Basic veil over 9 Hits takes 9: x 5 / 1.2, x 4 / 1.4, x 3 / 1.6, x 2 / 1.8.
    field = cast("retconjuration", rank, "1 Brute C4", "1 Piker C5")
    field.play("veil Brute")
    assert (field.spent(), field.sees("blue")) == (value, [("Caster", "C4")])


def test_e59_hats_carry_items():
    field = cast("hat-magic", 1, "1 Piker C4")
    field.decree("equip Mage of Red with Sword giving 2 attack")
    field.play("make hats Topper for 12 juice")
    field.play("make hats Topper\nhand Topper to Piker\nmove Piker to C6\nsend Sword to Piker")
    assert (field.spent(), field.unit("red", "Piker").stats.attack) == (8, 5)
    assert field.fails("send Topper to Piker") == "items"


@ranks(10, 8, 6, 4)
def test_e59_only_the_mindless_come_out_of_a_hat(rank, value):
    field = cast("hat-magic", rank)
    assert field.fails("pull 2 Bats\npull Piker") == "magic.hat-magic"
    assert (field.spent(), len(field.units("red", "Bat"))) == (value, 2)


@ranks(20, 17, 14, 10)
def test_e61_a_rhyme_speeds_a_whole_stack(rank, value):
    field = cast("rhyme-o-mancy", rank, "2 Piker C4")
    field.play("rhyme Mage's stack by 1\nmove Pikers to C7")
    assert (field.spent(), [unit.at for unit in field.units("red", "Piker")]) == (value, ["C7"] * 2)


@ranks(15, 16, 18, 20)
def test_e61_amplifying(rank, value):
    casters = [mage("rhyme-o-mancy", rank), mage("shockamancy", 1, "Zap")]
    field = Field("", "1 Titan C5", casters=casters)
    field.play("amplify Zap for 50 juice\nshock Titan for 10 juice")
    assert (field.spent(), field.unit("blue", "Titan").wounds) == (50, value)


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


def test_e50_a_dominated_heir_comes_back_as_the_heir():
    blues = {"warlords": [character("Hal", "C5", heir=True)]}
    field = Field(casters=[mage("thinkamancy", 1)], blues=blues)
    field.play("dominate Heir")
    assert field.unit("red", "Hal").office is None
    field.play()
    assert field.unit("blue", "Hal").office == "heir"
