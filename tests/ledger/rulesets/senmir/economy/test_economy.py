"""Income, upkeep and Troops."""

import pytest

from ledger.core.events import outcomes
from tests.ledger.rulesets.senmir.realms import crowns, rolls, settlement
from tests.support import Table


def test_the_ford():
    table = Table()
    table.turn(avalon="claim D2\nraise 2 troops", brim='refuse upkeep 4\nupgrade "King\'s Rest"')
    assert [table["avalon"][track] for track in ("wealth", "size", "troops")] == [6, 3, 2]
    assert [table["brim"][track] for track in ("wealth", "unrest", "prestige")] == [20, 4, -2]
    table.turn()
    assert (table["avalon"]["wealth"], table["brim"]["wealth"]) == (10, 26)
    assert settlement(table["brim"], "King's Rest").level == "village"
    table.turn()
    assert (table["avalon"]["wealth"], table["brim"]["wealth"]) == (14, 30)


@pytest.mark.parametrize(
    ("number", "date"),
    [(1, "month 1 of year 1"), (12, "month 12 of year 1"), (20, "month 8 of year 2")],
)
def test_twelve_turns_make_a_year(number, date):
    assert Table().scope.date(number) == date


def test_income_comes_before_upkeep():
    postings = crowns(avalon=0).turn().postings("avalon", "wealth")
    assert postings == [("senmir.monthly-income", 11), ("senmir.upkeep", -11)]


@pytest.mark.parametrize(("tax", "face", "income"), [("1d6", 6, 13), ("1d6-2", 1, 1)])
def test_a_dice_tax_is_rolled_each_month_and_is_never_negative(tax, face, income):
    judged = crowns(f'options.flat-tax = "{tax}"').turn(dice={"income/avalon": face})
    assert judged.postings("avalon", "wealth")[0] == ("senmir.monthly-income", income)
    assert len(rolls(judged)) == 3


def test_the_bill_marks_its_house_rules():
    table = crowns()
    table.turn(avalon="raise 2 troops")
    bill = next(p for p in table.turn().facts(outcomes.Posted, "avalon") if p.text == "Upkeep")
    assert [(part.label, part.amount) for part in bill.terms] == [
        ("Size, by house rule", -2),
        ("Camelot, the Capital", -6),
        ("Mill End", -3),
        ("Troops, by house rule", -2),
    ]


@pytest.mark.parametrize(
    ("purse", "post", "wealth", "unrest", "prestige", "fails"),
    [
        (11, "pass", 0, 0, 0, False),
        (8, "pass", 0, 3, 0, False),
        (20, "refuse upkeep", 20, 11, -5, False),
        (20, "refuse to pay any upkeep", 20, 11, -5, False),
        (20, "refuse upkeep 99", 20, 11, -5, False),
        (20, "refuse 4 of the upkeep", 13, 4, -2, False),
        (20, "refuse upkeep 1", 10, 1, 0, False),
        (20, "refuse upkeep 1\nrefuse upkeep 3", 13, 4, -2, False),
        (8, "refuse upkeep", 8, 11, -4, False),  # Prestige only for the 8 that it had
        (8, "refuse upkeep 5", 2, 5, -1, False),
        (8, "refuse upkeep 3", 0, 3, 0, True),
    ],
)
def test_a_bill_of_11(purse, post, wealth, unrest, prestige, fails):
    table = crowns("options.flat-tax = 0")
    table.adjust("avalon", wealth=purse - 2)  # it starts with 1, and earns 1
    judged = table.turn(avalon=post)
    assert [table["avalon"][t] for t in ("wealth", "unrest", "prestige")] == [
        wealth,
        unrest,
        prestige,
    ]
    assert judged.failures == ([("avalon", "senmir.upkeep.refusal")] if fails else [])


def test_unrest_cites_refusal_and_shortfall_apart():
    table = crowns("options.flat-tax = 0")
    table.adjust("avalon", wealth=6)
    assert table.turn(avalon="refuse upkeep 5").postings("avalon", "unrest") == [
        ("senmir.upkeep.refusal", 2),
        ("senmir.upkeep.shortfall", 3),
    ]


@pytest.mark.parametrize(
    ("purse", "post", "troops", "wealth", "rule"),
    [
        (11, "recruit three troops", 3, 5, None),
        (11, "raise 2 troops\ndisband 1 troop", 1, 7, None),
        (11, "raise 2 troops\nraise 2 troops", 2, 7, "senmir.cap.troops"),
        (3, "raise 2 troops", 0, 3, "senmir.troop-cost"),
        (11, "disband 1 troop", 0, 11, "senmir.troop-cost"),
    ],
)
def test_troops(purse, post, troops, wealth, rule):
    table = crowns(avalon=purse)
    assert table.turn(avalon=post).failures == ([("avalon", rule)] if rule else [])
    assert (table["avalon"]["troops"], table["avalon"]["wealth"]) == (troops, wealth)


def test_output_arrives_each_month_until_it_is_ended():
    table = crowns()
    table.decree("output Avalon timber 3")
    table.decree("output Saltmarch stone 1")
    assert table.turn(avalon="sell 13 timber to Saltmarch").failures == []
    table.decree("output Avalon timber 0")
    table.turn()
    assert (table["avalon"]["timber"], table["saltmarch"]["stone"]) == (0, 7)


def test_a_ruling_changes_a_table_from_the_open_turn_on(ford):
    ford("resolve")
    ford("rule option flat-tax 10 --why boom")
    ford("rule option settlements.village.upkeep 0 --why charter")
    ford("resolve")
    assert ford.json("show avalon --turn 1")["tracks"]["wealth"] == 13 + 13 - 11
    assert ford.json("show avalon")["tracks"]["wealth"] == 15 + 23 - 8
    assert ford.json("replay 1")["matches"]
