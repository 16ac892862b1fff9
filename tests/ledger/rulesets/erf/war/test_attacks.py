"""Blows, leaders, walls and siege. Red stands at C4 and strikes C5."""

from fractions import Fraction

import pytest

from ledger.core.events import outcomes
from ledger.core.kit.wars import war_between
from tests.ledger.rulesets.erf.field import Field, character, damage, dice, set_up

TOWN = {"home": "C5"}
SLING = """[kingdoms.Red.designs.Sling]
stats = "2/5/1/2"
features = ["ranged"]
learns = ["hardiness", "melee attack"]"""
BOW = 'designs.Bow = { stats = "2/5/1/2", features="ranged", learns="hardiness, ranged attack" }'


@pytest.mark.parametrize(
    ("red", "blue", "terrain", "thrown", "dealt"),
    [
        ("Piker", "Brute", "", (4, 2), 4 + 3 - 2),
        ("Piker", "Piker", "", (1, 4), 0),
        ("Piker", "Brute", 'hills = ["C5"]', (4, 2), 4 + 3 - 2 - 1),
        ("Piker", "Bat", 'mountains = ["C5"]', (1, 3), 1 + 3 - 3),
        ("Rider", "Brute", "", (2, 1), 2 + 6 - 1),
        ("Rider", "Brute", 'swamp = ["C5"]', (2, 1), 2 + 3 - 1),
        ("Piker", "Rider", 'hills = ["C5"]', (3, 1), 3 + 3 - 1 - 2),
        ("Ram", "Brute", "", (2, 1), (2 + 14 - 1) // 2),
    ],
)
def test_e6_to_e13_damage(red, blue, terrain, thrown, dealt):
    field = Field(f"1 {red} C4", f"1 {blue} C5", terrain=terrain)
    assert damage(field.play("attack C5", dice=dice(*thrown))) == [dealt]
    assert [unit.wounds for unit in field.units("blue", blue)] == ([] if blue == "Bat" else [dealt])
    assert war_between(field.game, "red", "blue")


def test_e12_size_dice():
    field = Field("1 Piker C4, 1 Brute C4, 1 Ogre C4, 1 Titan C4", "1 Titan C5")
    blows = field.play("attack C5", dice=dice(1, 9)).facts(outcomes.Exchanged)
    assert [[blow.die for blow in each.blows] for each in blows] == [[n, 10] for n in (4, 6, 8, 10)]


def test_e1_the_dead_are_gone_and_the_next_in_line_is_struck():
    field = Field(
        "4 Piker C4", "1 Brute C5, 1 Archer C5", blues={"warlords": [character("Hal", "C5")]}
    )
    assert damage(field.play("attack C5", dice=dice(4, 1))) == [5, 6, 6, 2]
    assert [(u.label, u.wounds) for u in field.units("blue")[1:]] == [("Hal", 2)]
    assert [unit.xp for unit in field.units("red", "Piker")] == [1, 0, 1, 0]


def test_a_screen_takes_the_first_blow():
    field = Field("1 Piker C4", "1 Brute C5, 1 Archer C5")
    field.play(blue="screen with Brute")
    field.play("attack C5", dice=dice(4, 1))
    assert (field.unit("blue", "Brute").wounds, field.unit("blue", "Archer").wounds) == (6, 0)


def test_e31_e33_traits_and_the_best_leader_add():
    leaders = [
        character("Bram", level=8, leadership=4, offensive_tactics=4, hardiness=4, melee_attack=4),
        character("Lesser", leadership=2, offensive_tactics=2),
    ]
    hal = character("Hal", "C5", level=8, leadership=3, defensive_tactics=2, hardiness=3, defense=3)
    field = Field("", "", warlords=leaders, blues={"warlords": [hal]})
    judged = field.play("attack C5 with Bram", dice=dice(1, 1))
    [blow] = judged.facts(outcomes.Exchanged)
    assert [each.strength for each in blow.blows] == [8 * Fraction(18, 10), 4 * Fraction(15, 10)]
    # Hal has 5 x (1 + 30% + 60%), so 9 Hits, and lives through 8 damage.
    assert field.unit("blue", "Hal").wounds == 8


def test_e14_e31_a_level_counts_only_through_its_traits():
    field = Field("1 Sling C4", "1 Titan C5", more=f"{BOW}\n{SLING}")
    field.decree("muster Bow for Red at C4")
    field.decree("award 3 xp to Sling, Bow of Red")
    blows = field.play("attack C5", dice=dice(1, 1)).facts(outcomes.Exchanged)
    assert [each.blows[0].strength for each in blows] == [5, Fraction(11, 2)]


def test_reach_and_one_attack_a_turn():
    field = Field("1 Piker C3, 1 Archer C3, 1 Ranger C3", "1 Titan C5")
    assert field.fails("attack C5 with Piker") == "one-attack"
    assert field.fails("attack C5 with Archer\nattack C5 with Archer") == "one-attack"
    assert Field("1 Archer C3", "1 Titan C5").fails("attack C5") == "sight"


def test_a_unit_that_was_not_needed_keeps_its_attack():
    field = Field("2 Piker C4", "1 Bat C5, 1 Bat C3")
    assert damage(field.play("attack C5\nattack C3", dice=dice(4, 1))) == [6, 6]


@pytest.mark.parametrize("post", ["move Ram to D4\nattack C5", "attack C5\nmove Ram to C3"])
def test_e9_siege_moves_or_attacks(post):
    assert Field("1 Ram C4", "1 Titan C5").fails(post) == "siege"


@pytest.mark.parametrize(
    ("option", "red", "dealt"),
    [
        ("defense", "1 Ram C4", [(4 + 14 - 1 - 15) * 2]),
        ("defense", "3 Piker C4", [0, 0, 0]),
        ("soak", "4 Piker C4", [0, 0, 3, 6]),
        ("soak", "1 Ram C4", [(4 + 14 - 1) * 2 - 15]),
    ],
)
def test_e10_walls(option, red, dealt):
    blues = TOWN | {"levels": "walls = 1"}
    field = Field(red, "1 Titan C5", blues=blues, options=f'wall-defense = "{option}"')
    assert damage(field.play("attack Bluehold", dice=dice(4, 1))) == dealt


def test_e70_e71_buildings_are_battered_and_mend_when_the_enemy_has_gone():
    field = Field("1 Ram C4, 1 Piker C4", blues=TOWN | {"levels": "walls = 5"})
    assert field.fails("bombard walls at Bluehold with Piker") == "siege"
    assert damage(field.play("bombard walls at Bluehold", dice=dice(3, 1))) == [34]
    assert (field.city("blue").levels["walls"], field.city("blue").damage) == (2, {"walls": 4})
    field.play("move all at C4 to C3")
    assert field.city("blue").damage == {"walls": 4}
    field.play("move all at C3 to C2")
    assert (field.city("blue").levels["walls"], field.city("blue").damage) == (2, {})


def test_a_breached_center_gives_no_walls():
    field = Field("1 Ram C4, 1 Piker C4", "1 Titan C5", blues=TOWN)
    judged = field.play("bombard center at Bluehold\nattack C5 with Piker", dice=dice(4, 1))
    assert (damage(judged), field.city("blue").levels) == ([36, 6], {"center": 1})


def test_wounds_heal_only_in_a_city():
    field = Field("1 Brute A1, 1 Ogre C4")
    field.decree("wound troops of Red by 3")
    field.play()
    assert (field.unit("red", "Brute").wounds, field.unit("red", "Ogre").wounds) == (0, 3)


BATTLE = """
name = "The Yard"
rules = "erf"
[[sides]]
kingdom = "Alder"
units = [{ name = "Piker", stats = "3/2/2/2" }]
[[sides]]
kingdom = "Brack"
units = [{ name = "Stabber", stats = "%s" }]
"""


def test_a_staged_battle_goes_blow_for_blow(sh):
    sh("init erf")
    sh("new campaign.toml")
    fought = sh.json("battle - --rolled 2,2,3,4,4,1", stdin=BATTLE % "4/3/1/3")
    assert [exchange["damage"] for exchange in fought["exchanges"]] == [1, 0, 4]
    assert fought["winner"] == "alder"
    assert "at most 4" in sh.refused("battle -", stdin=BATTLE % "4/3/5/3")


def test_a_staged_battle_that_nobody_can_win_ends(sh):
    stout = BATTLE.replace("3/2/2/2", "3/0/4/2") % "3/0/4/2"
    assert sh.json("odds - --trials 5", stdin=stout)["wins"] == {"alder": 0, "brack": 0}


def test_the_odds_of_an_attack_are_exact(sh):
    sh.found(set_up("1 Piker C4", "1 Archer C5"))
    sh.post("red", "attack C5")
    sh("resolve")
    # d4 + 3 must beat d4 + 1 by 2, so the attacker's die must be no lower: 10 throws of 16.
    odds = sh.json("odds C5")
    assert (odds["wins"]["red"], odds["exact"]) == ("5/8", True)


def test_another_order_moves_no_die():
    def rolls(post):
        judged = Field("1 Piker C4, 1 Archer C4", "1 Titan C5, 1 Titan C3").play(post)
        return [(roll.address, roll.total) for roll in judged.facts(outcomes.Rolled)]

    alone = rolls("attack C5 with Piker")
    assert len(alone) == 2
    assert rolls("pop Bat\nattack C5 with Archer\nattack C5 with Piker")[2:] == alone
