"""What a player reads."""

import pytest

from tests.ledger.rulesets.erf.field import Field, character, mage, set_up, told


def test_those_left_out_of_an_attack_are_told_why():
    field = Field("1 Piker C4, 2 Piker C2, 1 Ram C3", "1 Titan C5")
    said = told(field.play("move Ram to C4\nattack C5 with troops"), "red")
    assert "2 Pikers cannot attack: C5 is out of reach from C2." in said
    assert "cannot attack: siege that has moved must wait a turn." in said


@pytest.mark.parametrize(
    ("discipline", "order", "working"),
    [
        ("lookamancy", "look at G4", "6 juice on Basic Lookamancy (1 x 2; 4 x 1 for distance)"),
        ("retconjuration", "veil Piker", "(4 / 1; x 5 / 1.2 for mimicry; rounded up)"),
        ("rhyme-o-mancy", "rhyme Piker by 1", "20 juice on Basic Rhyme-o-mancy (1 x 20)"),
    ],
)
def test_a_spell_shows_its_whole_working(discipline, order, working):
    field = Field("1 Piker C4", casters=[mage(discipline, 1)])
    assert working in told(field.play(order), "red")


def test_a_sheet_gives_the_numbers_that_a_player_plans_by(sh):
    bram = character("Bram", leadership=2, offensive_tactics=1, mobility=1)
    hills, seer = 'hills = ["C4"]', mage("mathamancy", 1)
    sh.found(set_up("1 Piker C4, 1 Bat B2", terrain=hills, warlords=[bram], casters=[seer]))
    sh.post("red", "calculate 1 on attack dice for 9 juice")
    sh("resolve")
    sheet = sh("show red")
    # Hits 4 x (1 + 10% + 40%), Attack 3 + 10%, Defense 2 + 1 for hills, Movement 2 + 25%.
    assert "level 1 infantry 4/3/2/2, here 6/3.3/3/2.5;" in sheet
    assert "level 1 flyer 1/1/0/3;" in sheet
    assert "infantry 4/3/2/2; costs 112 Pop and 448 Shmuckers, with upkeep 44.8" in sheet
    assert "Center 1; gives 50 Pop, 1 slot and walls of 10" in sheet
    assert "Mage holds 9 juice ready to add 1 to attack dice" in sheet


def test_battles_by_round_are_refused_by_name(sh):
    reason = 'erf fights each battle at once, so `battles` cannot be "by-round"'
    assert reason in sh.refused("new -", stdin=set_up(options='battles = "by-round"'))
    sh.found(set_up())
    assert reason in sh.refused("rule option battles by-round --why slower")
