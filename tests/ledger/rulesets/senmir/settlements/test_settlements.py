"""Works, buildings and the Capital."""

import pytest

from tests.ledger.rulesets.senmir.realms import crowns, settlement

MARKET = "tables.senmir.buildings.market = 2"


def upkeep(table):
    return next(f.value for f in table.scope.figures(table["avalon"]) if f.name == "upkeep")


@pytest.mark.parametrize(
    ("level", "cost", "months", "capacity", "own_upkeep"),
    [
        ("thorpe", 4, 1, 1, 0),
        ("hamlet", 8, 1, 2, 1),
        ("village", 14, 2, 3, 3),
        ("small town", 28, 5, 6, 5),
        ("large town", 35, 7, 8, 8),
        ("small city", 50, 10, 10, 12),
        ("large city", 75, 15, 14, 15),
        ("metropolis", 100, 20, 18, 18),
    ],
)
def test_each_level(level, cost, months, capacity, own_upkeep):
    table = crowns(MARKET, avalon=200)
    judged = table.turn(avalon=f"claim D2\nbuild a {level} called Oak Ford at D2")
    assert judged.postings("avalon", "wealth")[-1] == ("senmir.settlement.build", -cost)
    assert upkeep(table) == 12

    table.turn_number = months  # skip to the last month of waiting
    table.turn()
    assert settlement(table["avalon"], "Oak Ford").level is None
    judged = table.turn(avalon="build market in Oak Ford\n" * capacity)
    built = settlement(table["avalon"], "Oak Ford")
    houses = () if level == "thorpe" else ("houses",)
    assert built.buildings == houses + ("market",) * (capacity - len(houses))
    assert judged.failures == ([("avalon", "senmir.settlement.capacity")] if houses else [])
    assert judged.postings("avalon", "wealth")[1] == ("senmir.upkeep", -12)
    assert upkeep(table) == 12 + own_upkeep


@pytest.mark.parametrize(
    ("name", "cost", "level", "due"), [("Camelot", 14, "large-city", 3), ("C3", 9, "small-town", 2)]
)
def test_an_upgrade_is_priced_by_the_present_level_and_timed_by_what_is_paid(
    name, cost, level, due
):
    table = crowns(avalon=50)
    judged = table.turn(avalon=f"upgrade {name}")
    assert judged.postings("avalon", "wealth")[-1] == ("senmir.settlement.upgrade", -cost)
    works = settlement(table["avalon"], "Mill End" if name == "C3" else name).works
    assert (works.level, works.due) == (level, due)


@pytest.mark.parametrize(
    ("post", "rule"),
    [
        ('build hamlet "Far" at H6', "senmir.one-settlement-per-square"),
        ('build hamlet "Twin" at C3', "senmir.one-settlement-per-square"),
        ('claim D2\nbuild thorpe "camelot" at D2', "senmir.one-settlement-per-square"),
        ('claim D2\nbuild metropolis "Dream" at D2', "senmir.settlement.build"),
        ("upgrade Mill End\nupgrade Mill End", "senmir.pay-up-front"),
        ("upgrade Mill End\nupgrade Camelot", "senmir.settlement.upgrade"),
        ("move capital to Camelot", "senmir.settlement.capital"),
    ],
)
def test_works_that_cannot_be_done(post, rule):
    assert crowns(avalon=20).turn(avalon=post).failures == [("avalon", rule)]


def test_a_metropolis_is_the_last_level():
    table = crowns('tables.senmir.creation.capital = "metropolis"', avalon=99)
    assert table.turn(avalon="upgrade Camelot").failures == [
        ("avalon", "senmir.settlement.upgrade")
    ]


def test_a_level_can_be_added_above_it():
    more = """tables.senmir.creation.capital = "metropolis"
        tables.senmir.settlements.metropolis.upgrade = 10
        tables.senmir.settlements.wonder = { capacity = 30, build = 200, upkeep = 21 }"""
    table = crowns(more)
    table.turn(avalon="upgrade Camelot")
    table.turn()
    assert upkeep(table) == 2 + 10 + 3


def test_a_building_site_takes_no_orders():
    table = crowns(MARKET, avalon=50)
    table.turn(avalon="claim D2\nfound village Oak at D2")
    judged = table.turn(avalon="upgrade Oak\nbuild market in Oak\nmove capital to Oak")
    assert judged.failures == [("avalon", "senmir.settlement.works")] * 3


def test_a_thorpe_gains_houses_as_a_hamlet():
    table = crowns(MARKET, avalon=50)
    table.turn(avalon="claim D2\nfound thorpe Wick at D2")
    table.turn(avalon="build a new market in Wick\nupgrade Wick")
    table.turn()
    assert settlement(table["avalon"], "Wick").buildings == ("houses", "market")


@pytest.mark.parametrize(
    ("answer", "wealth", "built"),
    [("8", 3, True), ("0", 11, True), ("12", 11, False), ("no", 11, False)],
)
def test_the_gm_prices_a_building_that_is_not_listed(answer, wealth, built):
    table, post = crowns(), "build a shrine in Camelot"
    [question] = table.turn(avalon=post).questions.values()
    assert (question.id, question.default) == ("t1-avalon-build-shrine-c2", "no")
    judged = table.turn({question.id: answer}, avalon=post)
    assert judged.failures == ([] if built else [("avalon", "senmir.settlement.building")])
    assert table["avalon"]["wealth"] == wealth
    assert ("shrine" in settlement(table["avalon"], "Camelot").buildings) == built


def test_the_capital_moves_after_the_next_upkeep():
    table = crowns()
    table.turn(avalon="move the capital to Mill End")
    assert table.turn().postings("avalon", "wealth")[1] == ("senmir.upkeep", -(2 + 6 + 3))
    assert table.turn().postings("avalon", "wealth")[1] == ("senmir.upkeep", -(2 + 12 + 1))


def test_a_move_can_be_called_off():
    table = crowns()
    assert table.turn(avalon="move capital to Mill End\nmove capital to Camelot").failures == []
    table.turn()
    assert settlement(table["avalon"], "Camelot").capital


def test_a_standing_order_for_a_lost_settlement_fails():
    table = crowns()
    table.turn(avalon="every turn upgrade Mill End")
    table.decree("grant C3 to Brim")
    assert table.turn().failures == [("avalon", "senmir.one-settlement-per-square")]
    assert settlement(table["brim"], "Mill End").level == "small-town"
