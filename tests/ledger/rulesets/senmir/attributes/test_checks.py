"""Checks, by order and by decree."""

import pytest

from ledger.core.base.rules import Impossible
from ledger.core.events import outcomes
from tests.ledger.rulesets.senmir.realms import crowns, rolls

CHECK = "senmir.attribute-check"


def verdict(judged):
    return judged.facts(outcomes.Told, "avalon")[-1].text


@pytest.mark.parametrize(
    ("attribute", "prestige", "piety", "total"),
    [
        ("stability", 0, 0, 14),
        ("stability", 3, 1, 14),
        ("stability", -2, 0, 12),
        ("negotiation", -2, -1, 9),
        ("military", -2, 0, 13),
        ("religion", -2, -3, 11),
    ],
)
def test_a_check_on_a_roll_of_10(attribute, prestige, piety, total):
    table = crowns()
    table.adjust("avalon", prestige=prestige, piety=piety)
    met = table.decree(f"check Avalon {attribute} against {total}", rolled=(10,))
    missed = table.decree(f"check Avalon {attribute} against {total + 1}", rolled=(10,))
    assert f"succeeds: {total} against" in verdict(met)
    assert f"fails: {total} against" in verdict(missed)


def test_the_target_is_10_unless_given():
    assert "fails: 9 against 10" in verdict(crowns().decree("check Avalon economy", rolled=(8,)))


def test_an_npc_makes_no_checks():
    with pytest.raises(Impossible):
        crowns().decree("check Saltmarch economy")


def test_the_gm_sets_the_target_of_a_players_check_or_forbids_it():
    table, post = crowns(), "check intrigue to open the duke's letters"
    [question] = table.turn(avalon=post).questions.values()
    assert (question.id, question.default) == ("t1-avalon-check-intrigue", "10")
    judged = table.turn({question.id: "15"}, {"check/avalon/intrigue": 13}, avalon=post)
    assert "succeeds: 15 against 15" in verdict(judged)
    judged = table.turn({"t2-avalon-check-intrigue": "no"}, avalon=post)
    assert (judged.failures, rolls(judged)) == ([("avalon", CHECK)], {})


def test_one_check_a_month_for_each_attribute():
    answers = {"t1-avalon-check-intrigue": "10", "t1-avalon-check-economy": "10"}
    post = "check intrigue to spy\ncheck intrigue to spy\ncheck economy to haggle"
    judged = crowns().turn(answers, avalon=post)
    assert (judged.failures, len(rolls(judged))) == ([("avalon", CHECK)], 2)
