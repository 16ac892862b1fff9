import pytest

from ledger.core.base.rules import Impossible
from ledger.core.events import outcomes
from tests.ledger.rulesets.senmir.realms import crowns, rolls

CHECK = "senmir.attribute-check"


def verdict(judged):
    return judged.facts(outcomes.Told, "avalon")[-1].text


def play_on(table, **posts):
    """Resolve a turn with the default answers, and give the rules of its questions."""
    asked = table.turn(**posts).questions
    if asked:
        table.turn({id_: question.default for id_, question in asked.items()}, **posts)
    return [question.rule for question in asked.values()]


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


@pytest.mark.parametrize("currency", ["piety", "prestige", "wealth"])
def test_spending(currency):
    table, rule = crowns(avalon=0), f"senmir.{currency}"
    table.adjust("avalon", **{currency: 1})
    assert table.turn(avalon=f"spend 2 {currency} on rain").failures == [("avalon", rule)]
    post = f"spend 1 {currency} on rain"
    refused = table.turn({f"t2-avalon-spend-{currency}": "no"}, avalon=post)
    assert (refused.failures, table["avalon"][currency]) == ([("avalon", rule)], 1)
    granted = table.turn({f"t3-avalon-spend-{currency}": "It rains."}, avalon=post)
    assert granted.postings("avalon", currency)[-1] == (rule, -1)


@pytest.mark.parametrize(
    ("track", "value", "rules"),
    [
        ("unrest", 11, []),
        ("unrest", 12, ["senmir.cap-reached"]),
        ("crime", 7, []),
        ("crime", 8, ["senmir.cap-reached"]),
        ("piety", 1, []),
        ("piety", 2, ["senmir.piety.stored"]),
        ("piety", 4, ["senmir.piety.stored", "senmir.piety.hoarded"]),
    ],
)
def test_the_gm_is_asked_once_about_a_limit(track, value, rules):
    table = crowns()
    table.adjust("avalon", **{track: value})
    assert play_on(table) == rules
    assert play_on(table) == []


def test_a_return_to_the_cap_straight_after_a_ruling_is_asked_about():
    table = crowns()
    table.adjust("avalon", unrest=12)
    play_on(table)
    table.adjust("avalon", unrest=-3)
    assert play_on(table, avalon="refuse upkeep 3") == ["senmir.cap-reached"]


@pytest.mark.parametrize(("spent", "asked"), [(3, []), (4, ["senmir.piety.overspent"])])
def test_spending_all_the_piety_that_can_be_held(spent, asked):
    table = crowns()
    table.adjust("avalon", piety=4)
    judged = table.turn(
        {"t1-avalon-spend-piety": "It rains."}, avalon=f"spend {spent} piety on rain"
    )
    assert [question.rule for question in judged.questions.values()] == asked


def test_a_threshold_of_0_is_never_reached():
    table = crowns("tables.senmir.piety = { favour = 0, hoard = 0 }")
    table.adjust("avalon", piety=4)
    assert play_on(table) == []
