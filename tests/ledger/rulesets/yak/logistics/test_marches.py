"""Marches, races and chases, and the battles that they end in."""

import pytest

from ledger.core.events import outcomes
from ledger.rulesets.yak.holdings import Army
from tests.ledger.rulesets.yak.road import WAR, owner, realm, strengths
from tests.ledger.rulesets.yak.support import armies, told


class TestMarching:
    def test_a_long_march_goes_on_from_turn_to_turn(self):
        table = realm()
        first = table.turn(adam="march Red Host to Moor")
        assert "reaches Ford on day 40. It is 10 days short of Moor." in told(first, "adam")
        assert "reaches Moor on day 10." in told(table.turn(), "adam")
        assert owner(table, "moor") == "bill"

    def test_an_army_that_halts_goes_no_further(self):
        table = realm()
        table.turn(adam="march Red Host to Moor")  # 100 days, and a turn has 90
        assert "Red Host halts at Ford." in told(table.turn(adam="halt Red Host"), "adam")
        table.turn()
        assert armies(table, "adam")["Red Host"][0] == "ford"

    def test_undefended_land_falls_in_war(self):
        table = realm()
        table.turn(adam=WAR + "march Red Host to Moor")
        table.turn()
        assert owner(table, "moor") == "adam"

    def test_an_enemy_on_the_way_halts_the_march_and_defends_its_ground(self):
        table = realm(bill="2 archers", bill_at="Ford")
        turn = table.turn(adam=WAR + "march Red Host to Billton")
        assert [opened.name for opened in turn.facts(outcomes.BattleOpened)] == ["Ford"]
        assert strengths(turn)[0] == {"adam": 3, "bill": 4}

    def test_a_victor_is_told_that_its_march_is_over(self):
        turn = realm("30 heavy", "infantry", "Ford").turn(adam=WAR + "march Red Host to Billton")
        assert "It is no longer bound for Billton." in told(turn, "adam")

    @pytest.mark.parametrize(
        ("rolls", "first"), [((4, 3), {"adam": 4, "bill": 2}), ((3, 4), {"adam": 2, "bill": 4})]
    )
    def test_speed_decides_who_has_the_ground_first(self, rolls, first):
        dice = {"red-host/speed": rolls[0], "blue-host/speed": rolls[1]}
        posts = {"adam": WAR + "march Red Host to Ford", "bill": "march Blue Host to Ford"}
        assert strengths(realm("2 archers", "2 archers").turn(dice=dice, **posts))[0] == first

    @pytest.mark.parametrize(("roll", "caught"), [(3, True), (2, False)])
    def test_a_chase_with_cavalry_and_scouts_pins_a_slower_quarry(self, roll, caught):
        table = realm("cavalry, cavalry scout", bill_at="Ford")
        dice = {"red-host/speed": roll, "blue-host/speed": 4}
        table.turn(adam=WAR)
        turn = table.turn(
            dice=dice, adam="chase Bill with Red Host", bill="march Blue Host to Billton"
        )
        assert bool(turn.facts(outcomes.BattleOpened)) == caught

    def test_one_general_may_lead_the_march_and_another_the_battle(self):
        staff = """generals = [{ name = "Alan", logistics = 2, army = "Red Host" },
            { name = "Bea", offensive-strategy = 1, army = "Red Host" }]"""
        posts = {"adam": WAR + "march Red Host to Ford\n", "bill": "march Blue Host to Ford"}
        dice = {"red-host/speed": 1, "blue-host/speed": 6}
        turn = realm("10 infantry", adam_keys=staff).turn(dice=dice, **posts)
        assert turn.facts(outcomes.Rolled, "adam")[0].expression == "d6+2"
        assert strengths(turn)[0]["adam"] == 11
        posts["adam"] += "assign Alan to Red Host for battle\nassign Bea to Red Host for the march"
        turn = realm("10 infantry", adam_keys=staff).turn(dice=dice, **posts)
        assert turn.facts(outcomes.Rolled, "adam")[0].expression == "d6"
        assert strengths(turn)[0]["adam"] == 10

    @pytest.mark.parametrize(("order", "strength"), [("detach", 21), ("subordinate", 24)])
    def test_a_second_army_fights_as_a_wing_and_takes_its_own_losses_home(self, order, strength):
        table = realm("20 infantry", bill="9 heavy", bill_at="Ford")
        for name, tier in (("Alan", 2), ("Bea", 0)):
            table.decree(f"commission {name} for Adam with offensive strategy {tier}")
        turn = table.turn(
            adam=WAR
            + f"""form Wing with 15 infantry from Red Host
            assign Alan to Red Host
            assign Bea to Wing
            {order} Wing
            plan Red Host: flee with 19 units left
            march Red Host to Ford
            march Wing to Ford""",
            dice={"chase/adam": 6, "chase/bill": 1, "1/adam": 1, "1/bill": 9},
        )
        assert strengths(turn)[0] == {"adam": strength, "bill": 18}
        left = sorted(sum(s.count for s in army.stacks) for army in table["adam"].all(Army))
        assert (sum(left), left[1] >= 14) == (19, True)
        assert {at for at, _ in armies(table, "adam").values()} == {"adamant"}
