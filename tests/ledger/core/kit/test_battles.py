"""Battles at once and by round, stalemates, and simulated odds, with yak to fight them."""

from fractions import Fraction

import pytest

from ledger.core.events import outcomes, record
from ledger.core.kit.odds import estimate, percent
from tests.support import Table

SET_UP = """
name = "The Ford"
rules = ["yak"]
[options]
battles = "{}"
[places]
Ford = {{ terrain = "forest" }}
[kingdoms.Adam]
income = 1
armies = [{{ name = "Red Host", at = "Ford", units = "4 infantry", plan = {} }}]
[kingdoms.Bill]
armies = [{{ name = "Blue Host", at = "Ford", units = "4 infantry", plan = {} }}]
"""
WAR = "declare war on Bill"
DRAW = {"flank/adam": 6, "/adam": 1, "/bill": 1}


def set_up(way="by-round", adam=(), bill=()):
    return SET_UP.format(way, list(adam), list(bill))


def strength(judged):
    [exchange] = judged.facts(outcomes.Exchanged)
    return next(blow.strength for blow in exchange.blows if blow.kingdom == "adam")


def test_at_once_a_battle_ends_in_the_step_that_began_it():
    table = Table(set_up("at-once"))
    assert len(table.turn(adam=WAR).facts(outcomes.BattleEnded)) == 1
    assert (table.moment, table.game.battles) == ((2, 1), [])


def test_by_round_each_step_fights_one_round_and_the_turns_phases_run_once():
    table = Table(set_up())
    assert not table.turn(adam=WAR).facts(outcomes.Exchanged)
    rounds = []
    while table.moment.turn == 1:
        rounds += [each.round for each in table.turn().facts(outcomes.Exchanged)]
    assert rounds == list(range(1, len(rounds) + 1))
    assert (len(rounds) > 1, table["adam"]["treasury"]) == (True, 1)


def test_orders_override_the_plan_for_one_round_and_a_silent_side_follows_it():
    table = Table(set_up(adam=["flank with 1 infantry"]))
    table.turn(adam=WAR)
    posts = [{}, {"adam": "flank with 4 infantry"}, {}, {"adam": "hold"}, {}]
    assert [strength(table.turn(dice=DRAW, **post)) for post in posts] == [4.25, 5, 4.25, 4, 4.25]


def test_an_order_may_be_given_for_a_later_round_but_not_a_past_one():
    table = Table(set_up())
    table.turn(adam=WAR)
    assert strength(table.turn(dice=DRAW, adam="flank with 4 infantry in round 2")) == 4
    second = table.turn(dice=DRAW, adam="flee in round 1")
    assert (strength(second), second.failures) == (5, [("adam", "yak.battle-plan")])


def test_a_battle_order_is_never_shown_to_the_enemy():
    table = Table(set_up())
    table.turn(adam=WAR)
    step = table.turn(dice=DRAW, adam="flee with 1 unit left")
    assert {event.audience for event in step.events if "flee" in str(event.fact)} == {("adam",)}


def test_a_stalemate_becomes_a_question():
    table = Table(set_up("at-once", ["conceal all"], ["conceal all"]))
    [question] = table.turn(adam=WAR).questions.values()
    assert (question.rule, question.default) == ("core.stalemate", "nobody")
    [ended] = table.turn({question.id: "bill"}, adam=WAR).facts(outcomes.BattleEnded)
    assert (ended.winner, table.game.battles) == ("bill", [])


def test_a_battle_that_the_gm_ends_has_its_aftermath_at_the_next_resolve():
    table = Table(set_up())
    table.turn(adam=WAR)
    [battle] = table.game.battles
    table.act(record.Ruled("GM", "night falls", record.EndBattle(battle.id, "adam")))
    step = table.turn()
    assert not step.facts(outcomes.Exchanged)
    assert "yak.retreat" in {event.rule for event in step.events if event.kingdom == "bill"}
    assert table.moment == (2, 1)


def test_by_round_through_the_command(sh):
    sh.found(set_up())
    sh.post("adam", WAR)
    sh("resolve")
    assert "must wait" in sh.refused("submit adam -", stdin="recruit 1 infantry")
    assert sh.json("odds Ford --as bill")["wins"] == {"adam": "1/2", "bill": "1/2"}
    sh.post("adam", "flank with 1 infantry")
    sh("resolve")
    sh.post("adam", "flee")
    sh.post("bill", "defend")
    sh("resolve")
    assert sh.json("status")["turn"] == 2
    assert "this result had a chance of 50%: exact." in sh("report")
    assert sh.json("odds Ford")["winner"] == "bill"
    assert len({roll["commitment"] for roll in sh.json("rolls")}) == 1
    assert sh.json("verify")["complete"]


def test_the_gm_may_fight_the_rest_of_a_battle_at_once(sh):
    sh.found(set_up())
    sh.post("adam", WAR)
    sh("resolve")
    assert sh.json("battle --resume Ford")["over"]
    sh("resolve")
    assert (sh.json("status")["turn"], sh.json("verify")["complete"]) == (2, True)


def test_a_staged_battle_may_go_by_round_on_the_dice_of_each_resolve(sh):
    sh.found(set_up("at-once"))
    sides = "".join(f'[[sides]]\nkingdom = "{k}"\nunits = "9 infantry"\n' for k in ("Adam", "Bill"))
    file = f'name = "Lists"\nby-round = true\n{sides}'
    assert "none can be given" in sh.refused("battle - --rolled 1,1", stdin=file)
    assert sh.json("battle -", stdin=file)["exchanges"] == []
    sh.post("adam", "flank with 2 infantry")
    sh("resolve")
    assert "The attempt to flank" in sh("report")
    sh("resolve")
    assert len({roll["commitment"] for roll in sh.json("rolls")}) == 2
    assert sh.json("verify")["complete"]


def test_a_correction_that_lengthens_a_battle_finishes_it_within_the_steps_played(sh):
    sh.found(set_up())
    sh.post("adam", WAR)
    sh("resolve")
    sh.post("adam", "flee")
    sh.post("bill", "flee")
    sh("resolve")
    sh("replay 1 --step 2 --orders adam=- --adopt --why 'It was a draft'", stdin="defend")
    assert "Adam holds the field" in sh("report --turn 1")
    assert sh.json("verify")["complete"]


@pytest.mark.parametrize(
    ("times", "trials", "low", "high"),
    [(50, 100, "0.403", "0.597"), (0, 10, "0", "0.278"), (10, 10, "0.722", "1")],
)
def test_wilsons_interval_is_rounded_outward(times, trials, low, high):
    chance = estimate(times, trials)
    assert (chance.low, chance.high) == (Fraction(low), Fraction(high))


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("2/3", "66.7%"), ("1", "100%"), ("0.99999", "over 99.9%"), ("0.00001", "under 0.1%")],
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, shown):
    assert percent(Fraction(chance)) == shown
