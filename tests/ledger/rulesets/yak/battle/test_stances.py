"""Stances from round to round, and the test of nerve."""

from tests.ledger.rulesets.yak.support import battle_file, column

# On plain ground, 2 archers have strength 4 defending and 2 attacking.
ARCHERS = {"units": "2 archers", "stance": "defensive"}


def test_a_side_follows_its_stances_and_keeps_the_last(fight):
    adam = ARCHERS | {"stance": ["defensive", "offensive", "defensive"]}
    battle = fight(adam, "3 infantry", "1,1,1,1,1,1,1,1")
    assert column(battle, "strengths") == [[4, 3], [2, 3], [4, 3], [4, 3]]


def test_a_change_of_stance_is_told(yak):
    file = battle_file(ARCHERS | {"stance": ["defensive", "offensive"]})
    output = yak("battle - --rolled 1,1,1,1,1,1", stdin=file)
    assert "Adam brings 2 archer units, on the defensive." in output
    assert output.count("Adam goes on the offensive.") == 1


def test_ground_and_forts_help_only_a_defender_and_a_fort_only_its_owner(fight):
    walled = {"units": "2 infantry", "fort": "walls"}
    defender = {"units": "2 infantry", "stance": "defensive"}
    assert column(fight(walled, defender, "1,1", terrain="hills"), "strengths") == [[2, 4]]
    assert column(fight(walled, defender | walled, "1,1", terrain="hills"), "strengths") == [[2, 6]]


def test_of_two_defenders_the_lower_roll_attacks_and_goes_on_attacking(fight):
    battle = fight(ARCHERS, ARCHERS, "2,5,1,1,1,1")
    assert column(battle, "strengths") == [[2, 4], [2, 4]]


def test_tactics_steady_the_nerve_and_a_tie_is_rolled_again(yak):
    file = battle_file(ARCHERS | {"tactics": 2}, ARCHERS)
    output = yak("battle - --rolled 1,3,2,3", stdin=file)
    assert "Bill loses patience and attacks" in output
    rolls = [(roll["address"], roll["expression"]) for roll in yak.json("rolls")]
    assert rolls == [
        ("turn/1/free/1/round/1/nerve/1/adam", "d6+2"),
        ("turn/1/free/1/round/1/nerve/1/bill", "d6"),
        ("turn/1/free/1/round/1/nerve/2/adam", "d6+2"),
        ("turn/1/free/1/round/1/nerve/2/bill", "d6"),
    ]


def test_dice_that_run_out_on_a_tie_of_nerve_leave_the_battle_open(yak, fight):
    assert not fight(ARCHERS, ARCHERS, "3,3")["over"]
    battle = yak.json("battle --resume 'The Field' --rolled 6,1,1,1")
    assert column(battle, "strengths") == [[4, 2]]


def test_a_broken_nerve_lasts_until_the_enemy_attacks(fight):
    bill = ARCHERS | {"stance": ["defensive", "offensive", "defensive"]}
    # Adam's nerve breaks before round 1, and Bill's before round 3.
    battle = fight(ARCHERS, bill, "1,6, 1,1, 1,1, 6,1, 1,1")
    assert column(battle, "strengths") == [[2, 4], [4, 2], [4, 2]]


def test_a_generals_strategy_counts_in_its_own_stance(fight):
    skills = {"offensive-strategy": 1, "defensive-strategy": 3}
    adam = {"units": "10 infantry", "stance": ["offensive", "defensive"], **skills}
    assert column(fight(adam, rolled="1,1,1,1"), "strengths") == [[11, 1], [13, 1]]
