"""Armies that hide units before a battle, and what the enemy learns of them."""

import pytest

from ledger.core.events.envelope import visible
from tests.ledger.rulesets.yak.road import WAR, realm, strengths
from tests.ledger.rulesets.yak.support import told


class TestLyingInWait:
    PLAN = "plan {}: lie in wait with all scouts\n"

    def test_it_needs_home_ground_or_to_be_first(self):
        table = realm("2 infantry, scout", "2 infantry, scout", bill_at="Ford")
        adam = WAR + self.PLAN.format("Red Host") + "march Red Host to Ford"
        turn = table.turn(adam=adam, bill=self.PLAN.format("Blue Host"), dice={"conceal/bill": 2})
        assert strengths(turn)[0] == {"adam": 3, "bill": 2}
        assert "cannot lie in wait" in told(turn, "adam")

    @pytest.mark.parametrize("fog", [False, True])
    def test_the_enemy_sees_the_same_campaign_with_or_without_the_hidden_units(self, fog):
        def seen(units):
            table = realm(bill=units, fog=fog, more='[options]\nbattles = "by-round"')
            adam = WAR + "scout with Red Host\nmarch Red Host to Billton"
            dice = {"conceal/bill": 6, "scouting": 6, "/adam": 1, "1/bill": 1}
            table.turn(adam=adam, bill=self.PLAN.format("Blue Host"), dice=dice)
            table.turn(dice=dice)
            events = [e for e in table.events if e.audience == ("public",) or "adam" in e.audience]
            return [(event.rule, event.fact) for event in events], table.seen_by("adam").chart()

        assert seen("2 infantry, 5 heavy scouts") == seen("2 infantry")

    @pytest.mark.parametrize("fog", [False, True])
    @pytest.mark.parametrize("planner", ["Owls", "Blue Host"])
    def test_no_banner_scout_or_muster_tells_of_a_whole_army_in_wait(self, planner, fog):
        by_round = '[options]\nbattles = "by-round"'
        table = realm(bill="2 infantry, 3 scouts", bill_at="Ford", fog=fog, more=by_round)
        table.decree("commission Bea for Bill with tactics 1")
        table.decree("command Bill assign Bea to Blue Host")
        bill = "form Owls with all scouts from Blue Host\n" + self.PLAN.format(planner)
        if planner == "Owls":
            bill += "assign Bea to Owls\n"
        table.turn(bill=bill)
        start = len(table.events)
        adam = WAR + "scout with Red Host\nmarch Red Host to Ford"
        table.turn(adam=adam, dice={"scouting": 6})
        facts = [event.fact for event in visible(table.events[start:], "adam")]
        trap = facts, table.seen_by("adam").chart()
        assert "Owls" not in str(trap)
        assert "Blue Host is at Ford, with 2 infantry units." in str(trap)
        assert "Bill brings 2 infantry units, on the defensive" in str(trap)

    def test_a_wing_keeps_its_own_tactics_for_its_own_units(self):
        table = realm(bill="2 infantry, 3 scouts", bill_at="Ford")
        bill = """form Owls with 2 scouts from Blue Host
            plan Owls: lie in wait with all scouts
            plan Owls: ambush
            plan Owls: flee"""
        dice = {"conceal/bill": 6, "ambush/bill": 6}
        turn = table.turn(adam=WAR + "march Red Host to Ford", bill=bill, dice=dice)
        assert strengths(turn)[0] == {"adam": 3, "bill": 6}  # 3 in the line, and 2 x 1.5
        assert "Owls is a wing, so its stance, flight" in told(turn, "bill")

    @pytest.mark.parametrize(("roll", "counts"), [(3, True), (2, False)])
    def test_scouts_add_one_between_them_to_finding_armies(self, roll, counts):
        turn = realm("2 scouts").turn(adam="scout with Red Host", dice={"scouting": roll})
        assert ("Blue Host is at Billton, with 2 infantry units" in told(turn, "adam")) == counts
