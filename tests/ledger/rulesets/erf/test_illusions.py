"""Finding and hiding: what each side's own events show."""

import pytest

from ledger.core.codec import encode
from ledger.core.events import visible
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
    assert field.sees("blue") == [("Brute", "C5", "veiled")] * seen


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
