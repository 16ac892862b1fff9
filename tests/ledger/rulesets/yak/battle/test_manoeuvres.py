"""Orders that are posted between the rounds of a battle, and a correction that adds rounds."""

from pathlib import Path

import pytest

from ledger.core.events import outcomes
from tests.ledger.rulesets.yak.support import armies, told
from tests.support import Table

SET_UP = """
name = "The Ford"
rules = ["yak"]
options.battles = "by-round"
[places]
Adamant = {{ owner = "Adam", settlement = "capital", roads = {{ Ford = 40 }} }}
Ford = {{ terrain = "plains", roads = {{ Billton = 40 }} }}
Billton = {{ owner = "Bill", settlement = "town" }}
[kingdoms.Adam]
armies = [{{ name = "Red Host", units = "{adam}" }}]
[kingdoms.Bill]
armies = [{{ name = "Blue Host", units = "{bill}", at = "Ford" }}]
"""
ATTACK = "declare war on Bill\nmarch Red Host to Ford\n"
DRAW = {"/adam": 1, "/bill": 1}


def joined(adam="4 infantry", bill="4 infantry", plan="", decrees=(), dice=None):
    """Adam attacks Bill at the Ford, and the first round waits for orders."""
    table = Table(SET_UP.format(adam=adam, bill=bill))
    for decree in decrees:
        table.decree(decree)
    table.turn(adam=ATTACK, bill=plan or "pass", dice=dice)
    assert [battle.round for battle in table.game.battles] == [0]
    return table


def fought(table, dice=None, **posts):
    """A round that is drawn, unless the dice say otherwise."""
    judged = table.turn(dice=(dice or {}) | DRAW, **posts)
    assert judged.failures == []
    return judged


def strengths(judged):
    """The strengths of Adam and Bill in each exchange."""
    exchanges = judged.facts(outcomes.Exchanged)
    by_side = ({blow.kingdom: blow.strength for blow in each.blows} for each in exchanges)
    return [(each["adam"], each["bill"]) for each in by_side]


def test_archers_on_guard_count_double_until_they_rejoin():
    table = joined(adam="2 archers")
    assert strengths(fought(table)) == [(2, 4)]
    assert strengths(fought(table, adam="guard with 1 archer")) == [(1 + 2, 4)]
    assert strengths(fought(table)) == [(1 + 2, 4)]
    assert strengths(fought(table, adam="rejoin")) == [(2, 4)]


@pytest.mark.parametrize(("roll", "next_round"), [(2, 2), (1, 4)])
def test_units_that_try_to_hide_miss_the_round_and_stay_out_if_they_succeed(roll, next_round):
    table = joined(bill="2 infantry, heavy")
    assert strengths(fought(table, {"conceal/bill": roll}, bill="conceal heavy")) == [(4, 2)]
    assert strengths(fought(table)) == [(4, next_round)]


def test_hunters_leave_the_line_to_fall_on_the_hiders():
    table = joined(bill="2 infantry, heavy")
    judged = fought(table, {"conceal/bill": 2}, adam="hunt with 1 infantry", bill="hide heavy")
    assert strengths(judged) == [(3, 2), (1, 2)]


def test_it_is_too_late_to_lie_in_wait_once_the_battle_is_joined():
    judged = joined(bill="2 infantry, 2 scouts").turn(bill="lie in wait with 2 scouts", dice=DRAW)
    assert "The battle has begun: use `conceal`." in told(judged, "bill")
    assert (len(judged.failures), strengths(judged)) == (1, [(4, 4)])


def ambuscade(**keys):
    plan = "plan Blue Host: lie in wait with 1 ambusher"
    return joined("tactician", "2 infantry, ambusher", plan, dice={"conceal/bill": 6}, **keys)


@pytest.mark.parametrize(("roll", "exposed"), [(4, True), (3, False)])
def test_a_search_that_wins_brings_a_hidden_unit_into_the_line(roll, exposed):
    dice = {"reveal/adam/1/adam": roll, "reveal/adam/1/bill": 3}
    judged = fought(ambuscade(), dice, adam="reveal with 1 tactician")
    assert ("exposes Bill's 1 ambusher unit" in told(judged, "adam")) == exposed
    assert strengths(judged) == [(1, 2 + exposed)]


@pytest.mark.parametrize(("escort", "die"), [("ambushers", "d6+2"), ("infantry", "d6")])
def test_a_general_helps_the_hiders_only_if_he_leads_from_among_them(escort, die):
    staff = ["commission Bea for Bill with tactics 2", "command Bill assign Bea to Blue Host"]
    judged = fought(ambuscade(decrees=staff), adam="reveal", bill=f"lead from {escort}")
    rolls = (roll for roll in judged.facts(outcomes.Rolled) if roll.kingdom == "bill")
    assert [roll.expression for roll in rolls if roll.text == "Search"] == [die]


@pytest.mark.parametrize(
    ("lost", "left"), [("scouts", "1 archer unit"), ("archers", "1 scout unit")]
)
def test_a_side_names_the_units_that_take_its_damage(lost, left):
    table = joined(adam="scout, archer", bill="2 infantry")
    judged = table.turn(adam=f"lose {lost}", dice={"/adam": 1, "/bill": 2})
    assert [exchange.damage for exchange in judged.facts(outcomes.Exchanged)] == [1]
    fought(table, {"chase/adam": 6}, adam="flee")
    assert armies(table, "adam")["Red Host"][1] == left


@pytest.mark.parametrize(("post", "winners"), [("pass", ["adam"]), ("stand fast", [])])
def test_standing_fast_calls_off_a_planned_flight(post, winners):
    table = joined(plan="plan Blue Host: flee from round 2")
    fought(table)
    judged = fought(table, {"chase/bill": 6}, bill=post)
    assert [ended.winner for ended in judged.facts(outcomes.BattleEnded)] == winners


def test_a_corrected_battle_that_outlasts_the_steps_played_is_finished_in_the_last(sh):
    sh.found(SET_UP.format(adam="9 infantry", bill="9 infantry"))
    sh.post("adam", "declare war on Bill")
    sh("resolve")
    Path("meant.txt").write_text(ATTACK, encoding="utf-8")
    sh("replay 1 --orders Adam=meant.txt --defaults --adopt --why 'A line was lost'")
    report = sh("report --turn 1")
    assert "The rest is fought at once, on the plans." in report
    assert "holds the field at Ford." in report
    assert sh.json("status")["turn"] == 2
    assert sh.json("verify")["complete"]
