"""Spending, caps, and the limits that the GM is asked about."""

import pytest

from ledger.core.events import outcomes
from tests.ledger.rulesets.senmir.realms import crowns


def play_on(table, **posts):
    """Resolve a turn with the default answers, and give the rules of its questions."""
    asked = table.turn(**posts).questions
    if asked:
        table.turn({id_: question.default for id_, question in asked.items()}, **posts)
    return [question.rule for question in asked.values()]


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


@pytest.mark.parametrize(
    ("track", "cap"), [("troops", 3), ("prestige", 6), ("piety", 4), ("crime", 8), ("unrest", 12)]
)
def test_what_passes_a_cap_is_dropped_on_the_record(track, cap):
    [posting] = crowns().adjust("avalon", **{track: 20}).facts(outcomes.Posted)
    assert (posting.amount, posting.terms[-1].amount) == (cap, cap - 20)
    assert "house rule" in posting.terms[-1].label


def test_a_lowered_attribute_lowers_its_caps():
    table = crowns()
    table.adjust("avalon", troops=3, unrest=12, military=-2)
    assert (table["avalon"]["troops"], table["avalon"]["unrest"]) == (1, 4)
