"""Building, breaching, mending and losing forts."""

from ledger.rulesets.yak.holdings import Walls
from tests.ledger.rulesets.yak.road import WAR, owner, realm, strengths
from tests.ledger.rulesets.yak.support import told

DRAWS = {"chase/adam": 6, "/adam": 1, "/bill": 1}


class TestForts:
    ASSAULT = WAR + "march Red Host to Billton\nplan Red Host: flee from round {}"

    def test_walls_that_stood_are_whole_by_the_next_battle(self):
        table = realm("infantry, 4 siege weapons")
        assert "down to 1 hit point" in told(table.turn(adam=self.ASSAULT.format(2), dice=DRAWS))
        assert "with 5 hit points" in told(table.turn(adam="march Red Host to Billton", dice=DRAWS))

    def test_a_breach_lasts_until_a_season_of_repair(self):
        table = realm("infantry, 5 siege weapons")
        table.turn(adam=self.ASSAULT.format(2), dice=DRAWS)
        again = {"adam": "march Red Host to Billton", "dice": DRAWS}
        assert strengths(table.turn(bill="repair Billton", **again))[0]["bill"] == 2
        assert strengths(table.turn(**again))[0]["bill"] == 4

    def test_the_gm_names_the_price_and_time_of_a_new_fort(self):
        table = realm()
        answers = {"t1-bill-fort-seasons-moor": "2", "t1-bill-fort-cost-moor": "7"}
        assert set(table.turn(bill="fortify Moor with 2").questions) == set(answers)
        table.turn(answers, bill="fortify Moor with 2")
        assert (table["bill"]["treasury"], table["bill"].all(Walls)) == (13, [])
        table.turn()
        assert [(walls.at, walls.bonus) for walls in table["bill"].all(Walls)] == [("moor", 2)]

    def test_a_town_with_no_army_has_a_militia_and_falls_with_its_fort(self):
        table = realm("30 heavy", bill_at="Moor")
        table.decree("wall Billton for Bill with 2")
        turn = table.turn(adam=WAR + "march Red Host to Billton")
        assert strengths(turn)[0] == {"adam": 60, "bill": 6}
        assert (owner(table, "billton"), len(table["adam"].all(Walls))) == ("adam", 1)
