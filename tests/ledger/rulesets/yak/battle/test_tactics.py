"""Splitting, flanking, dividing, wings, flight and sieges, on entered dice."""

import re

import pytest

from ledger.core.base.errors import Refused
from ledger.core.events import outcomes
from tests.ledger.rulesets.yak.support import Staged, side

DRAW = " 1,1"


class TestSplit:
    def test_success_makes_a_fight_apart_whose_loser_has_no_choice_of_victim(self):
        adam = side("3 heavy", "split pikemen with 1 heavy in round 1")
        battle = Staged(adam, side("pikemen, 2 infantry", "lose infantry"), "2  1,1 2,1" + DRAW)
        assert battle.strengths == [[4, 2], [2, 1], [6, 2]]
        assert "Bill loses 1 pikemen unit." in battle.told()

    def test_failure_weakens_those_sent_and_they_join_the_main_fight(self):
        battle = Staged(side("3 heavy", "split infantry with 2 heavy"), "3 infantry", "1" + DRAW)
        assert (battle.difficulties, battle.strengths) == (["1"], [[5, 3]])

    @pytest.mark.parametrize(("sent", "difficulty"), [("infantry", "1"), ("cavalry", "4")])
    def test_pikemen_are_as_hard_as_they_are_strong_against_those_sent(self, sent, difficulty):
        adam = side("infantry, cavalry", f"split pikemen with {sent}")
        assert Staged(adam, "pikemen, 2 infantry", "1" + DRAW).difficulties == [difficulty]

    def test_pikemen_keep_their_bonus_only_where_they_face_cavalry(self):
        adam = side("infantry, cavalry", "split pikemen with infantry")
        battle = Staged(adam, "2 pikemen, infantry", "6" + DRAW * 2)
        assert battle.strengths == [[2, 5], [1, 1]]

    @pytest.mark.parametrize(
        ("foes", "target"),
        [("cavalry, infantry", "1 cavalry unit"), ("cavalry, 2 infantry", "1 infantry unit")],
    )
    def test_of_two_units_the_harder_is_the_target(self, foes, target):
        battle = Staged(side("2 infantry", "split infantry with infantry"), foes, "6" + DRAW * 2)
        assert f"Adam cuts off {target}." in battle.told()

    def test_a_second_split_meets_the_rule_of_two_units(self):
        adam = side("3 infantry", *["split infantry with infantry"] * 2)
        battle = Staged(adam, "cavalry, 2 infantry", "6 6" + DRAW * 3)
        assert (battle.difficulties, battle.strengths) == (["1", "3"], [[1, 1], [1, 1], [1, 2]])

    @pytest.mark.parametrize(
        ("own", "order", "why"),
        [
            ("2 infantry", "split infantry with 2 infantry", "one unit must stay"),
            ("2 infantry", "split 3 infantry with infantry", "the whole of the enemy's main body"),
            ("2 infantry", "split archer with infantry", "has no such units"),
        ],
    )
    def test_a_split_that_is_not_allowed_is_not_rolled(self, own, order, why):
        battle = Staged(side(own, f"{order} in round 1"), "3 infantry", DRAW)
        assert (battle.strengths, why in battle.told("adam")) == ([[2, 3]], True)
        assert why not in battle.told("bill")

    def test_an_army_of_cavalry_may_send_them_all(self):
        adam = side("2 cavalry", "split infantry with all cavalry")
        assert Staged(adam, "3 infantry", "2" + DRAW).strengths == [[4, 1]]

    def test_defenders_who_cut_off_siege_weapons_fall_on_them(self):
        bill = side(
            "2 infantry, berserker", "split siege weapon with berserker", stance="defensive"
        )
        battle = Staged("3 infantry, siege weapon", bill, "2 1,1 1,2")
        assert battle.strengths == [[3, 2], [2, 2]]
        assert "Adam loses 1 siege weapon." in battle.told()

    def test_a_roll_tells_the_face_it_takes_if_that_is_not_the_difficulty(self):
        battle = Staged(side("3 heavy", "split infantry with heavy"), "3 infantry", "1" + DRAW)
        assert "at difficulty 1, which takes a 2" in battle.told()

    def test_those_who_failed_may_be_split_off_themselves(self):
        adam = side("2 infantry, heavy", "split infantry with heavy")
        bill = side("3 infantry", "split heavy with infantry")
        assert Staged(adam, bill, "1 2" + DRAW * 2).strengths == [[2, 2], ["1.5", 1]]


class TestFlank:
    ADAM = side("2 archers, 2 berserkers", "flank with archer, berserker", stance="defensive")

    def test_success_adds_a_quarter_and_makes_the_flankers_attack(self):
        # The two that stay are worth 2 and 1; the two that go 1 and 2.
        assert Staged(self.ADAM, "infantry", "3" + DRAW).strengths == [["6.75", 1]]

    def test_failure_takes_a_quarter_and_leaves_the_stance(self):
        assert Staged(self.ADAM, "infantry", "2" + DRAW).strengths == [["5.25", 1]]

    def test_it_is_tried_afresh_each_round_and_once_against_one_body(self):
        adam = side("4 cavalry", "flank with 2 cavalry", "flank with 2 cavalry")
        assert Staged(adam, "infantry", "2 1,1  1 1,1").strengths == [[9, 1], [7, 1]]

    def test_each_body_of_a_split_may_flank(self):
        orders = "split infantry with cavalry", "flank with cavalry", "flank with heavy"
        battle = Staged(side("cavalry, 2 heavy", *orders), "3 infantry", "2 2 2" + DRAW * 2)
        assert battle.strengths == [["4.5", 2], ["2.5", 1]]

    @pytest.mark.parametrize(
        ("units", "tactics", "strength"), [("cavalry", 2, "2.5"), ("6 infantry", 0, "4.5")]
    )
    def test_the_sure_and_the_hopeless_take_no_die(self, units, tactics, strength):
        adam = side(units, "flank with all", tactics=tactics)
        assert Staged(adam, "infantry", DRAW).strengths == [[strength, 1]]


class TestDividing:
    def test_parts_keep_their_own_stances_in_one_roll(self):
        adam = side(
            "2 archers, berserker", "sally with berserker", stance="defensive", fort="walls"
        )
        assert Staged(adam, "3 infantry", DRAW).strengths == [[9, 3]]

    def test_a_sally_spares_both_sides_the_test_of_nerve(self):
        adam = side("infantry, berserker", "sally with berserker", stance="defensive")
        assert Staged(adam, side("infantry", stance="defensive"), DRAW).strengths == [[3, 1]]

    def test_where_both_divide_the_parts_meet_each_other(self):
        adam, bill = (
            side("2 heavy, archer", "guard with archer"),
            side("4 infantry", "sally with infantry"),
        )
        assert Staged(adam, bill, DRAW * 2).strengths == [[4, 3], [2, 1]]

    def test_rejoining_ends_it(self):
        adam = side("2 archers", "guard with archer", "rejoin from round 2")
        assert Staged(adam, "infantry", DRAW * 2).strengths == [[3, 1], [2, 1]]


@pytest.mark.parametrize(
    ("subordinate", "difficulty", "strength", "speed"),
    [(False, "1", "9.1", "d6+2"), (True, "0", "8.5", "d6+1")],
)
def test_bills_wing_has_his_bonuses_or_alans_and_never_both(
    subordinate, difficulty, strength, speed
):
    wing = {"name": "Riders", "units": "3 cavalry", "offensive-strategy": 1, "logistics": 1}
    alan = {"tactics": 1, "wings": [wing | {"subordinate": subordinate}]}
    battle = Staged(side("infantry", "flank with 3 cavalry", **alan), "infantry", "2" + DRAW)
    assert (battle.difficulties, battle.strengths) == ([difficulty], [[strength, 1]])
    riding = side("infantry", "sally with 3 cavalry", stance="defensive", **alan)
    chase = Staged(riding, side("infantry", "flee"), "6,1")
    assert [roll.expression for roll in chase.facts(outcomes.Rolled)] == ["d6", speed]


RIDERS = {"name": "The Riders", "units": "2 cavalry"}


class TestWings:
    def test_one_with_no_general_has_the_commanders_bonuses(self):
        battle = Staged(side("infantry", wings=[RIDERS], offensive_strategy=2), "heavy", DRAW)
        assert battle.strengths == [[6, 2]]
        assert "The Riders follows the commander." in battle.told()

    @pytest.mark.parametrize(
        ("units", "difficulty"),
        [("2 cavalry", "1"), ("2 cavalry of wing Riders", "0"), ("wing the riders", "0")],
    )
    def test_an_order_may_name_one(self, units, difficulty):
        adam = side("2 cavalry", f"flank with {units}", wings=[RIDERS | {"tactics": 1}])
        assert Staged(adam, "infantry", "2" + DRAW).difficulties == [difficulty]

    def test_a_wing_that_the_side_lacks_is_refused(self):
        with pytest.raises(Refused, match="all of wing Raiders` takes more than this side has"):
            Staged(side("cavalry", "flank with wing Raiders", wings=[RIDERS]), "infantry")


class TestFlight:
    def test_a_defender_does_not_pursue(self):
        battle = Staged(
            side("infantry", "flee"), side("cavalry", "defend", "attack from round 2"), ""
        )
        battle.fight_on()
        assert battle.winners == ["bill"]
        assert not battle.facts(outcomes.Rolled)

    def test_a_tie_of_speed_is_an_escape(self):
        battle = Staged(side("infantry", "flee"), "cavalry", "4,3")
        assert (battle.winners, battle.strengths) == (["bill"], [])
        assert "goes on the defensive" not in battle.told()

    def test_those_caught_fight_on_the_defensive_except_their_flankers(self):
        adam = side("archer, berserker", "flee", "flank with berserker")
        assert Staged(adam, "cavalry", "3,3 2" + DRAW).strengths == [["4.5", 2]]

    def test_a_plan_flees_once_it_is_down_to_its_number(self):
        battle = Staged(side("3 infantry", "flee with 2 units left"), "3 infantry", "1,2 6,1")
        assert (battle.damage, battle.winners) == ([1], ["bill"])

    def test_if_both_flee_nobody_wins(self):
        battle = Staged(
            side("infantry", "flee from round 2"), side("infantry", "flee from round 2"), DRAW
        )
        battle.fight_on()
        assert battle.winners == [None]


class TestSiege:
    KEEP = side("archer, berserker", stance="defensive", fort="walls")

    def test_each_weapon_takes_a_hit_point_a_round_and_a_breach_ends_every_bonus(self):
        battle = Staged("3 infantry, 2 siege weapons", self.KEEP, DRAW * 4, terrain="hills")
        assert battle.strengths == [[3, 8]] * 3 + [[3, "5.5"]]
        assert re.findall(r"down to (\d)|(breaches)", battle.told()) == [
            ("3", ""),
            ("1", ""),
            ("", "breaches"),
        ]

    def test_a_fort_has_five_hit_points_for_each_point_of_bonus(self):
        assert "with 10 hit points" in Staged("infantry", self.KEEP | {"fort": 2}).told()

    def test_a_weapon_that_is_split_off_defends_itself_and_harms_nobody(self):
        bill = side("archer, cavalry", "sally with cavalry", "split siege weapon with cavalry")
        besiegers = side("3 infantry, siege weapon", stance="defensive")
        battle = Staged(besiegers, self.KEEP | bill, "2 2,1  2 1,2")
        assert (battle.strengths, battle.damage) == ([[2, 2], [2, 2]], [0, 1])
        assert "Adam loses 1 siege weapon." in battle.told()
        assert battle.told().count("batters") == 1

    def test_a_side_with_only_weapons_left_has_lost(self):
        assert Staged("infantry, siege weapon", "3 infantry", "1,2").winners == ["bill"]


def test_the_second_of_two_like_losses_is_told_as_another():
    told = Staged("8 infantry", "3 infantry", "8,1").told()
    assert "Bill loses 1 infantry unit. Bill loses another infantry unit." in told
