"""Concealing, revealing and ambushing, and what the enemy may learn of it."""

import re
from pathlib import Path

import pytest

from ledger.core.events import outcomes
from tests.ledger.rulesets.yak.support import SET_UP, Staged, battle_file, side

DRAW = " 1,1"


def waiting(*plan, **keys):
    """2 infantry in sight, and 2 ambushers that a 2 will hide."""
    return side("2 infantry, 2 ambushers", *plan, hidden="2 ambushers", **keys)


class TestConceal:
    HIDER = side("2 infantry, heavy", "conceal heavy in round 1")

    def test_hiders_leave_the_line_and_cannot_be_attacked_afterwards(self):
        battle = Staged(self.HIDER, "4 infantry", "2 1,1  1,4")
        assert (battle.difficulties, battle.strengths) == (["2"], [[2, 4], [2, 4]])
        assert (battle.damage, battle.winners) == ([0, 2], [])

    def test_those_who_fail_miss_one_round(self):
        assert Staged(self.HIDER, "4 infantry", "1" + DRAW * 2).strengths == [[2, 4], [4, 4]]

    @pytest.mark.parametrize(("rolls", "damage"), [("2,1", 0), ("1,2", 1)])
    def test_hunters_can_hurt_them_and_they_cannot_hurt_back(self, rolls, damage):
        battle = Staged(self.HIDER, side("4 infantry", "hunt with 2 infantry"), f"2 1,1 {rolls}")
        assert (battle.strengths, battle.damage) == ([[2, 2], [2, 2]], [0, damage])

    def test_a_whole_army_that_hides_is_not_split_and_must_then_ambush(self):
        battle = Staged(side("2 scouts", "conceal all in round 1"), "infantry", "2 2,1  3 1,1")
        assert (battle.strengths, battle.damage) == ([[2, 1], [3, 1]], [0, 0])

    @pytest.mark.parametrize(("roll", "strength"), [("2", 2), ("1", 4)])
    def test_beforehand_ambushers_hide_for_nothing_but_a_one_still_fails(self, roll, strength):
        battle = Staged(waiting(), "infantry", DRAW, early=roll)
        assert (battle.difficulties, battle.strengths) == (["0"], [[strength, 1]])


class TestAmbush:
    @pytest.mark.parametrize(("roll", "strength"), [("2", 5), ("1", "3.5")])
    def test_it_adds_a_half_or_takes_a_quarter_for_one_round(self, roll, strength):
        battle = Staged(waiting("ambush"), "infantry", roll + DRAW * 2, early="2")
        assert battle.strengths == [[strength, 1], [4, 1]]

    def test_ambushers_attack_though_their_army_defends(self):
        adam = side("infantry, archer", "ambush", hidden="archer", stance="defensive")
        battle = Staged(adam, "infantry", "2" + DRAW, early="2")
        assert (battle.difficulties, battle.strengths) == (["1", "2"], [["2.5", 1]])

    def test_some_may_stay_back_and_two_orders_make_one_attempt(self):
        adam = side("infantry, 3 ambushers", *["ambush with ambusher"] * 2, hidden="all ambushers")
        battle = Staged(adam, "infantry", "2 1,1  2 1,1", early="2")
        assert battle.strengths == [[4, 1], ["4.5", 1]]

    def test_they_may_go_on_to_split(self):
        adam = waiting("ambush", "split infantry with 2 ambushers")
        assert Staged(adam, "3 infantry", "2 2" + DRAW * 2, early="2").strengths == [[2, 2], [3, 1]]

    def test_only_hidden_units_may(self):
        battle = Staged(side("ambusher", "ambush in round 1"), "infantry", DRAW)
        assert "no such units in hiding" in battle.told("adam")


class TestReveal:
    SEEKER = side("tactician, 3 infantry", "reveal in round 1")

    def test_a_win_exposes_one_unit_and_foils_its_ambush_alone(self):
        battle = Staged(waiting("ambush"), self.SEEKER, "4,3 1  2" + DRAW, early="2")
        assert battle.strengths == [["4.25", 4]]
        assert "Bill exposes Adam's 1 ambusher unit, whose ambush fails." in battle.told("bill")

    def test_no_other_unit_takes_the_exposed_ones_place(self):
        adam = waiting("ambush with 1 ambusher")
        assert Staged(adam, self.SEEKER, "4,3 1" + DRAW, early="2").strengths == [["2.75", 4]]

    def test_a_tie_shows_only_that_someone_is_there(self):
        battle = Staged(waiting(), self.SEEKER, "3,3" + DRAW, early="2")
        assert "an enemy is in hiding" in battle.told("bill")
        assert "ambush" not in battle.told("bill")

    def test_a_loss_costs_the_searcher_alone_a_quarter_for_one_exchange(self):
        battle = Staged(waiting(), self.SEEKER, "2,3" + DRAW * 2, early="2")
        assert battle.strengths == [[2, "3.75"], [2, 4]]

    def test_the_cost_of_a_loss_waits_for_the_searchers_next_exchange(self):
        # In round 1 the riders all fall on the heavy unit, and nobody faces the searcher.
        adam = side("2 cavalry", "split heavy with all cavalry in round 1")
        bill = side("tactician, infantry, heavy", "reveal in round 1")
        battle = Staged(adam, bill, "1,6 6" + DRAW * 3)
        assert battle.strengths == [[4, 2], [4, "3.75"], [4, 4]]

    @pytest.mark.parametrize(("first", "found"), [("2,3 1,1", False), ("3,3 1,1 6,1 1", True)])
    def test_units_hidden_beforehand_are_sought_later_only_if_suspected(self, first, found):
        battle = Staged(waiting(), side("tactician", "reveal"), first + DRAW, early="2")
        assert ("exposes" in battle.told()) == found

    @pytest.mark.parametrize(
        ("units", "keys", "dice"),
        [
            ("2 infantry, cavalry", {}, []),
            ("scout, ambush, tactician", {}, ["d6+1", "d6", "d6"]),
            ("2 infantry, scout", {"tactics": 2}, ["d6+2", "d6+3"]),
        ],
    )
    def test_who_may_search_and_with_what_bonus(self, units, keys, dice):
        battle = Staged(
            waiting(), side(units, "reveal", **keys), "1,6 " * len(dice) + DRAW, early="2"
        )
        searches = [roll for roll in battle.facts(outcomes.Rolled) if roll.text == "Search"]
        assert [roll.expression for roll in searches if roll.kingdom == "bill"] == dice

    @pytest.mark.parametrize(("escort", "die"), [("ambush", "d6+2"), ("infantry", "d6")])
    def test_a_tactician_general_helps_the_hiders_only_from_among_them(self, escort, die):
        battle = Staged(waiting(f"lead from {escort}", tactics=2), self.SEEKER, "1,6" + DRAW)
        assert battle.facts(outcomes.Rolled)[1].expression == die


def as_seen(battle, viewer):
    events = (e for e in battle.table.events if viewer in e.audience or e.audience == ("public",))
    return [(event.stream, event.rule, len(event.causes), event.fact) for event in events]


@pytest.mark.parametrize("viewer", ["public", "bill"])
def test_the_enemy_sees_the_same_battle_whether_or_not_anyone_lies_in_wait(viewer):
    bill, rolled = side("tactician, 3 infantry", "reveal"), "2,3 20,1  1,1"
    wing = {"name": "Night Owls", "units": "2 ambushers", "tactics": 1}
    trap = Staged(side("2 infantry", hidden="2 ambushers", wings=[wing]), bill, rolled)
    none = Staged(side("2 infantry"), bill, rolled, secret=True)
    assert "lying in wait" in trap.told("adam")
    assert as_seen(trap, viewer) == as_seen(none, viewer)


def test_no_report_export_page_or_odds_of_the_enemys_tells_of_hidden_units(sh):
    sh.found(SET_UP)
    adam = side("2 infantry, 3 heavy-3 scouts", hidden="3 heavy-3 scouts", tactics=1)
    output = sh("battle - --rolled 1,1", stdin=battle_file(adam, "2 infantry"))
    assert output.startswith("For the GM only")
    sh("resolve")
    sh("publish site")
    files = [path for path in Path("site").rglob("*") if path.is_file()]
    knowing = {
        path.parts[1] + "/" + (path.parts[2] if path.parts[1] == "private" else "")
        for path in files
        if re.search(rb"heavy-3 scout", path.read_bytes())
    }
    assert knowing == {"private/adam"}
    assert "scout" not in sh("report --as bill") + sh("log --as bill") + sh("rolls --as bill")
    assert sh.json("odds 'The Field' --as bill")["wins"] == {"adam": "1/2", "bill": "1/2"}
    assert sh.json("odds 'The Field' --as adam")["wins"]["adam"] != "1/2"
    assert sh.json("verify")["complete"]
    assert all(sh.json("verify --as", viewer)["ok"] for viewer in ("public", "adam", "bill"))
