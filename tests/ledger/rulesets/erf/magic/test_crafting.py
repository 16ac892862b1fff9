"""Spells that make things: the juice that each takes, and what it does. The Mage stands at C4."""

from ledger.rulesets.erf.holdings.spells import Portal, Trap
from tests.ledger.rulesets.erf.field import damage, dice
from tests.ledger.rulesets.erf.magic.spellbook import cast, ranks


def test_e42_an_accessory():
    field = cast("dollomancy", red="1 Piker C4", blue="1 Titan C5")
    post = "craft Glove giving 2 attack for Piker\nattack C5 with Piker"
    judged = field.play(post, answers={"t1-red-craft-glove": "30"}, dice=dice(1, 1))
    assert (field.spent(), damage(judged)) == (30, [5])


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


def test_e59_hats_carry_items():
    field = cast("hat-magic", 1, "1 Piker C4")
    field.decree("equip Mage of Red with Sword giving 2 attack")
    field.play("make hats Topper for 12 juice")
    field.play("make hats Topper\nhand Topper to Piker\nmove Piker to C6\nsend Sword to Piker")
    assert (field.spent(), field.unit("red", "Piker").stats.attack) == (8, 5)
    assert field.fails("send Topper to Piker") == "items"
