"""Finding and hiding: what each side's own events show."""

import pytest

from ledger.core.events.codec import encode
from ledger.core.events.envelope import facts, visible
from ledger.core.events.outcomes import Exchanged, Rolled
from ledger.rulesets.erf.holdings.sides import Cipher
from tests.ledger.rulesets.erf.field import Field, character, damage, dice, mage, set_up, told

BLIND, KEEN = {"/seek": 1, "/hide": 6}, {"/seek": 6, "/hide": 1}


def leaked(field, viewer, secret):
    return any(secret.encode() in encode(event) for event in visible(field.events, viewer))


@pytest.mark.parametrize(("rank", "spent"), [(1, 7), (2, 6), (3, 4), (4, 2)])
def test_e38_findamancy_tells_only_where(rank, spent):
    field = Field("", "1 Ram G4, 1 Piker G3, 1 Ram G1", casters=[mage("findamancy", rank)])
    judged = field.play("find siege around G3 within 1")
    assert "finds something at G4." in told(judged, "red")
    assert (field.spent(), field.sees("red")) == (spent, [])


@pytest.mark.parametrize(("rank", "spent"), [(1, 6), (2, 5), (3, 3), (4, 2)])
def test_e49_lookamancy_sees_through_stealth_until_its_next_turn(rank, spent):
    field = Field("", "1 Sneak G4", casters=[mage("lookamancy", rank)])
    field.play("look at G4")
    assert (field.spent(), field.sees("red")) == (spent, [("Sneak", "G4")])
    field.play()
    assert field.sees("red") == []


@pytest.mark.parametrize(("rank", "spent"), [(1, 9), (2, 7), (3, 6), (4, 5)])
def test_e52_a_veil_hides_a_march(rank, spent):
    field = Field("1 Brute C3", "1 Piker C6", casters=[mage("foolamancy", rank, at="C3")])
    field.play("veil Brute\nmove Brute to C5")
    assert field.spent() == spent
    assert not leaked(field, "blue", str(field.unit("red", "Brute").number))
    field.play()
    assert field.sees("blue") == [("Brute", "C5")]


@pytest.mark.parametrize(("rank", "seen"), [(3, True), (4, False)])
def test_e15_e52_a_character_may_pierce_a_veil_and_rank_makes_it_harder(rank, seen):
    # 5 + level 2 must beat 1 + 2 for its size + the rank.
    blues = {"warlords": [character("Hal", "C6")]}
    field = Field("1 Brute C3", casters=[mage("foolamancy", rank, at="C3")], blues=blues)
    field.play("veil Brute\nmove Brute to C5", dice={"/seek": 5, "/hide": 1})
    assert field.sees("blue") == ([("Brute", "C5", "veiled")] if seen else [])


def test_attacking_drops_a_veil():
    field = Field("1 Brute C3", "1 Titan C6", casters=[mage("foolamancy", at="C3")])
    field.play("veil Brute\nmove Brute to C5\nattack C6")
    assert field.sees("blue") == [("Brute", "C5")]


@pytest.mark.parametrize(
    ("juice", "seek", "pierced"),
    [
        (5, 6, False),
        (6, 5, False),
        (6, 6, True),
        (10, 3, False),
        (10, 4, True),
        (19, 3, False),
        (20, 2, True),
    ],
)
def test_e16_a_novice_against_a_masters_veil_over_10_hits(juice, seek, pierced):
    # The veil took 5. The seeker's level 4 and its die must beat 1 + 2 for size + 4 for rank.
    seer = {"casters": [mage("lookamancy", 1, "Seer", "F4")]}
    pair = [character("Ann"), character("Bram")]
    field = Field(casters=[mage("foolamancy")], warlords=pair, blues=seer)
    field.play("veil Warlords", f"pierce C4 for {juice} juice", dice={"/seek": seek, "/hide": 1})
    assert (field.spent(), field.spent("Seer", "blue")) == (5, juice)
    assert field.sees("blue") == [("Caster", "C4")] + [("Warlord", "C4", "veiled")] * 2 * pierced


def test_e38_a_veil_defeats_a_search_but_findamancy_can_outspend_it():
    seer = {"casters": [mage("findamancy", 4, "Seer", "G4")]}
    field = Field("1 Ram C4", casters=[mage("foolamancy", 1)], blues=seer)
    judged = field.play("veil Ram", "find siege at C4\npierce C4 for 4 juice", dice=KEEN)
    assert "finds nothing" in told(judged, "blue")
    assert "Revealed: Red's Ram" in told(judged, "blue")


def test_e52_a_double_looks_real_until_it_is_struck():
    field = Field("1 Brute C2", "1 Piker C6", casters=[mage("foolamancy", 1, at="C2")])
    real = field.unit("red", "Brute").number
    field.play(f"double Brute\nmove {real} to C1\nmove Brutes at C2 to C5")
    assert (field.spent(), field.sees("blue")) == (9, [("Brute", "C5")])
    assert not leaked(field, "blue", "illusion")
    assert field.play().postings("red", "shmuckers")[1] == ("erf.upkeep", -377)
    assert (len(field.units("red", "Brute")), field.sees("blue")) == (1, [])
    post = f"move {real} to C2\ndouble Brute\nmove {real} to C1\nmove Brutes at C2 to C5"
    judged = field.play(post, "attack C5", dice=dice(1, 6))
    assert "was an illusion" in told(judged, "blue")
    assert (len(field.units("red", "Brute")), field.unit("blue", "Piker").xp) == (1, 0)


def test_a_double_strikes_no_blow_and_takes_no_city():
    field = Field("1 Brute A6", "1 Titan B6", casters=[mage("foolamancy", at="A6")])
    judged = field.play("double Brute\nattack B6 with Brutes", dice=dice(1, 1))
    assert len(damage(judged)) == 1
    field.play(
        f"double Brute\nmove {field.units('red', 'Brute')[0].number} to A5\nmove Brutes at A6 to A7"
    )
    assert field.game.world.holdings["site-a7"].fields.get("owner") is None


@pytest.mark.parametrize(("rank", "spent"), [(1, 25), (2, 20), (3, 15), (4, 10)])
def test_e54_a_disguise_shows_the_false_unit(rank, spent):
    field = Field("1 Brute C3", "1 Piker C6", casters=[mage("signamancy", rank, at="C3")])
    field.play("disguise Brute as Piker\nmove Brute to C5", "attack C5", dice=dice(4, 2))
    assert (field.spent(), field.sees("blue")) == (spent, [("Piker", "C5")])
    # The blow met the Brute's Defense of 0, and would have killed a Piker.
    assert field.unit("red", "Brute").wounds == 5
    assert not leaked(field, "blue", f"{field.unit('red', 'Brute').number}")


def test_a_spell_priced_on_a_disguise_slides_off():
    hag = {"casters": [mage("flower-power", 1, "Hag", "C6")]}
    field = Field("1 Brute C3", casters=[mage("signamancy", at="C3")], blues=hag)
    field.play("disguise Brute as Archer\nmove Brute to C5", "poison all at C5")
    assert (field.spent("Hag", "blue"), field.unit("red", "Brute").charms) == (2, ())


def test_reports_and_the_site_show_each_side_its_own_truth(sh, tmp_path):
    dragon = 'designs.Dwagon = { stats = "20/9/3/3" }'
    sh.found(
        set_up("1 Dwagon C3", "1 Piker C6", casters=[mage("signamancy", at="C3")], more=dragon)
    )
    sh.post("red", "disguise Dwagon as Bat\nmove Dwagon to C5")
    assert "depends on" not in sh("check blue -", stdin="pop Piker")
    sh("resolve")
    assert "seen as Bat" in sh("report --as red")
    assert "at C5: Red's Bat" in sh("report --as blue")
    sh("publish site")
    for folder, truth in (("private/red", True), ("private/blue", False), ("public", False)):
        files = [path for path in (tmp_path / "site" / folder).rglob("*") if path.is_file()]
        assert any(b"Dwagon" in path.read_bytes() for path in files) == truth


def test_a_post_is_checked_on_what_its_sender_knows(sh):
    sh.found(set_up("1 Piker C4", "1 Titan C5", casters=[mage("shockamancy")]))
    checked = sh.json("check red -", stdin="attack C5\nstun Titan\npop Piker\nveil Piker")
    assert [warning["line"] for warning in checked["warnings"]] == [4]


def test_e15_every_character_has_its_own_chance():
    # A Piker in a forest hides at 1 + 3 + 2. Ann's 1 + level 3 fails, and Bram's 5 + 2 does not.
    pair = [character("Ann", level=3), character("Bram")]
    field = Field("", "1 Piker C6", terrain='forest = ["C6"]', warlords=pair)
    piker = field.unit("blue", "Piker").number
    seeks = {
        f"{field.unit('red', n).number}/hidden/{piker}/seek": f
        for n, f in (("Ann", 1), ("Bram", 5))
    }
    field.play("move Warlords to C5", dice=seeks | {"/hide": 1})
    assert field.sees("red") == [("Piker", "C6")]


def test_a_march_sees_and_is_seen_on_its_way():
    field = Field("1 Rider C2", "1 Piker D4")
    judged = field.play("move Rider to C6 via C3, C4, C5")
    assert field.sees("red") == field.sees("blue") == []
    assert "Seen in passing, at D4: Blue's Piker" in told(judged, "red")
    assert "Seen in passing, at C5: Red's Rider" in told(judged, "blue")


def test_a_veiled_march_is_not_seen_on_its_way():
    field = Field("1 Rider C2", "1 Piker D4", casters=[mage("foolamancy", at="C2")])
    field.play("veil Rider\nmove Rider to C6 via C3, C4, C5")
    assert not leaked(field, "blue", "Rider " + str(field.unit("red", "Rider").number))


def test_a_city_is_seen_from_the_road():
    judged = Field("1 Rider I4").play("move Rider to G6 via I5, I6, H6")
    assert "Sighted: Bluehold at I7: Center 1; held by Blue." in told(judged, "red")


def _seen_of_blows(judged, viewer):
    events = list(visible(judged.events, viewer))
    rolls = [(roll.kingdom, roll.expression) for _, roll in facts(events, Rolled)]
    blows = [(b.strength, b.die) for _, each in facts(events, Exchanged) for b in each.blows]
    return rolls, blows


def test_a_disguised_units_blow_shows_neither_its_die_nor_its_strength():
    field = Field("1 Ram C4", "1 Titan C5", casters=[mage("signamancy")])
    judged = field.play("disguise Ram as Piker\nattack C5 with Ram", dice=dice(4, 2))
    assert damage(judged) == [(4 + 14 - 2) // 2]
    assert _seen_of_blows(judged, "blue") == ([("blue", "d10")], [(3, 0), (0, 10)])
    assert not any(leaked(field, "blue", word) for word in ("for siege", "erf.siege"))
    assert "The true attack: 4 on a d4, + 14." in told(judged, "red")


def test_nor_does_its_defense_even_when_the_die_is_rigged():
    casters = [mage("signamancy"), mage("carnymancy", name="Carny", at="C3")]
    field = Field("1 Ogre C4", "1 Piker C5", casters=casters)
    post = "disguise Ogre as Piker\nrig defense dice for 9 juice"
    judged = field.play(post, "attack C4", dice=dice(4, 7))
    assert _seen_of_blows(judged, "blue") == ([("blue", "d4")], [(3, 4), (2, 0)])
    assert ("7 becomes 8" in told(judged, "red"), "becomes" in told(judged, "blue")) == (
        True,
        False,
    )


def test_a_disguise_that_fits_the_numbers_gives_nothing_away():
    twin = 'designs.Twin = { stats = "3/3/0/2" }'
    field = Field("1 Twin C4", "1 Titan C5", casters=[mage("signamancy")], more=twin)
    judged = field.play("disguise Twin as Piker\nattack C5 with Twin", dice=dice(4, 2))
    assert "7 against 2, 5 damage" in told(judged, "blue")


def test_the_double_of_a_disguised_unit_defends_as_the_disguise_would():
    casters = [mage("signamancy", at="C3"), mage("foolamancy", name="Fool", at="C3")]
    field = Field("1 Ogre C3", "1 Piker C6", casters=casters)
    real = field.unit("red", "Ogre").number
    post = f"disguise Ogre as Piker\ndouble Ogre\nmove {real} to C2\nmove Ogres at C3 to C5"
    judged = field.play(post, "attack C5", dice=dice(1, 1))
    assert _seen_of_blows(judged, "blue")[0] == [("blue", "d4"), ("red", "d4")]


def test_a_spell_does_not_say_that_it_met_a_ruler():
    blues = {"casters": [mage("thinkamancy", name="Sly", at="A2")]}
    field = Field(casters=[mage("signamancy", at="A1")], blues=blues)
    judged = field.play("disguise Ruler as Brute", "dominate 1 troop at A1")
    assert "slides off Brute" in told(judged, "blue")
    assert not leaked(field, "blue", "erf.loyalty")


def test_units_are_numbered_by_a_key_that_other_sides_lack():
    one, other = (Field("1 Piker C4", ruler=traits) for traits in ("", "rulership = 1"))
    assert one.unit("red", "Piker").number != other.unit("red", "Piker").number
    assert not leaked(other, "blue", other["red"].one(Cipher).key)
    assert not leaked(other, "blue", "Red King")


def test_e38_a_caster_is_found_whatever_its_office():
    heir = {"casters": [character("Wren", "G4", heir=True)]}
    judged = Field(casters=[mage("findamancy")], blues=heir).play("find casters at G4")
    assert "finds something at G4" in told(judged, "red")


def test_a_double_does_not_see_what_stops_it():
    field = Field("1 Brute C2", "1 Sneak C5", casters=[mage("foolamancy", at="C2")])
    real = field.unit("red", "Brute").number
    judged = field.play(f"double Brute\nmove {real} to C1\nmove Brutes at C2 to C5")
    assert "bars the way at C5" in told(judged, "red")
    assert "Sneak" not in told(judged, "red")
