"""Supply lines, hunger and other hardship."""

import pytest

from ledger.core.events import outcomes
from tests.ledger.rulesets.yak.road import WAR, realm
from tests.ledger.rulesets.yak.support import armies, told


class TestSupply:
    def test_it_is_never_rolled_while_the_line_is_secure(self):
        assert not realm().turn(adam=WAR + "march Red Host to Ford").facts(outcomes.Rolled)

    def test_a_besieged_army_starves_by_the_week_once_its_stores_are_gone(self):
        table = realm(bill="20 infantry")
        first = table.turn(adam=WAR + "besiege Billton with Red Host", dice={"supply": 4})
        assert not first.facts(outcomes.BattleOpened)
        assert "It can last 28 days" in told(first, "bill")
        table.turn()  # 62 days past its supply are 8 whole weeks
        assert armies(table, "bill")["Blue Host"][1] == "12 infantry units"
        assert "Supplies reach Blue Host again" in told(table.turn(adam="march Red Host to Ford"))

    @pytest.mark.parametrize(
        "post", [{"adam": "assault with Red Host"}, {"bill": "engage with Blue Host"}]
    )
    def test_either_side_may_turn_a_siege_into_a_battle(self, post):
        table = realm()
        table.turn(adam=WAR + "besiege Billton with Red Host")
        assert table.turn(**post).facts(outcomes.BattleOpened)

    def test_a_fort_with_no_settlement_can_be_starved_out_too(self):
        table = realm(bill_at="Moor")
        table.decree("wall Moor for Bill")
        table.decree("race Adam Red Host against 1 to Moor", rolled=(1,))
        turn = table.turn(adam=WAR + "besiege Moor with Red Host")
        assert not turn.facts(outcomes.BattleOpened)
        assert "The supply line of Blue Host is cut by the siege." in told(turn, "bill")

    def test_units_do_not_escape_hunger_by_forming_a_new_army(self):
        table = realm("20 infantry")
        table.decree("cut off Adam Red Host", rolled=(6,))
        table.turn(adam="form Rest with all from Red Host")  # 48 days past its 42 are 6 weeks
        assert armies(table, "adam") == {"Rest": ("adamant", "14 infantry units")}

    def test_an_army_across_the_only_road_blocks_the_line(self):
        turn = realm(bill_at="Moor").turn(adam=WAR + "march Red Host to Ford")
        assert "The supply line of Blue Host is blocked." in told(turn, "bill")

    def test_a_raid_cuts_the_line_of_an_army_next_door(self):
        turn = realm("2 cavalry", "2 cavalry", "Ford").turn(
            adam=WAR + "raid Bill with Red Host", dice={"supply": 4}
        )
        assert "is raided. It can last 21 days" in told(turn, "bill")

    def test_a_laden_fleet_that_rolls_one_lasts_ten_days(self):
        table = realm()
        table.decree("fleet Adam Red Host of 3 ships")
        assert "It can last 10 days" in told(table.decree("cut off Adam Red Host", rolled=(1,)))
        table.decree("resupply Adam Red Host")
        table.turn()
        assert armies(table, "adam")["Red Host"][1] == "3 infantry units"

    @pytest.mark.parametrize(("roll", "left"), [(5, "3 infantry units"), (3, "1 infantry unit")])
    def test_a_hazard_deals_what_the_roll_falls_short_by(self, roll, left):
        table = realm()
        table.decree("hazard Adam Red Host against 5", rolled=(roll,))
        assert armies(table, "adam")["Red Host"][1] == left

    @pytest.mark.parametrize(("roll", "at"), [(5, "moor"), (4, "adamant")])
    def test_siege_weapons_slow_a_race_against_a_deadline(self, roll, at):
        table = realm("infantry, siege weapon")
        table.decree("race Adam Red Host against 4 to Moor", rolled=(roll,))
        assert armies(table, "adam")["Red Host"][0] == at
