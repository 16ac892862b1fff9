"""Income and its splits, food, happiness, and trade with the powers that nobody plays."""

from fractions import Fraction

import pytest

from ledger.core.base.rules import Impossible
from ledger.rulesets.fko.holdings.realm import Boon
from ledger.rulesets.fko.land.atlas import Atlas
from tests.ledger.rulesets.fko.gent import Gent, heard, moved, reasons, terms


def test_income_split():  # W7
    gent = Gent()
    gent.decree("curse Avalon with economy -6")
    turn = gent.turn(avalon="split economy 40/40/20")
    stores = ("food", "standard-production", "wealth")
    assert [moved(turn, store, "income.split") for store in stores] == [8, 8, 4]
    assert moved(gent.turn(), "wealth", "income.split") == 4
    assert gent["avalon"]["military-production"] == 22


@pytest.mark.parametrize(
    "order",
    [
        "split economy 50/0/50",
        "Split 50% / 0% / 50%",
        "split economy 50% food, 50% wealth",
        "split economy wealth 50 and food 50",
        "split economy 50% to Food, 0% to Standard Production and 50% to Wealth",
    ],
)
def test_a_split_as_players_write_it(order):
    [line] = Gent().read("avalon", order).lines
    assert line.order.text == "split economy 50/0/50"


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("split economy 40/40/10", "add up to 90"),
        ("split economy 50/50", "a percentage each"),
        ("split economy 60/-20/20", "below 0"),
        ("store 150% food", "at most 100%"),
    ],
)
def test_a_bad_split_is_refused(order, cause):
    [problem] = Gent().read("avalon", order).problems
    assert cause in problem.message


def test_income_default():
    gent = Gent(avalon="stock = { population = 1100 }")
    gent.turn()
    avalon = gent["avalon"]
    assert (avalon["wealth"], avalon["standard-production"], avalon["population"]) == (5, 5, 1150)


def test_a_silent_kingdom_does_not_outgrow_its_culture():
    gent = Gent(avalon="stock = { population = 1990 }")
    gent.turn()
    assert (gent["avalon"]["population"], gent["avalon"]["wealth"]) == (2000, Fraction("2.55"))


@pytest.mark.parametrize(
    ("race", "food", "post", "people", "left"),
    [
        ("human", 0, "split economy 100/0/0", 1160, 0),
        ("goblin", 0, "split economy 100/0/0", 1180, 0),
        ("human", 0, "split economy 100/0/0\nstore 25% food", 1120, 4),
        ("human", 0, "split economy 25/0/75", 650, 0),
        ("human", 30, "split economy 0/0/100", 1000, 20),
        ("human", 30, "split economy 0/0/100\ninvest 5 in growth", 1050, 15),
    ],
)
def test_food(race, food, post, people, left):
    gent = Gent(race=race, avalon=f"stock = {{ food = {food} }}")
    gent.turn(avalon=post)
    assert (gent["avalon"]["population"], gent["avalon"]["food"]) == (people, left)


@pytest.mark.parametrize(("value", "culture"), [(39, 0), (80, 2), (88, 2), (200, 5)])  # W5, W6, W8
def test_income_culture(value, culture):
    turn = Gent(avalon=f"stock = {{ cultural-value = {value} }}").turn()
    assert moved(turn, "cultural-production", "income.culture") == culture


def test_happiness_of_the_books_example():  # W9
    gent = Gent(avalon="stock = { population = 20000, cultural-value = 1000, food = 400 }")
    gent.decree("bless Avalon with economy +14")
    turn = gent.turn(avalon="keep happiness at 60")
    assert moved(turn, "cultural-production", "happiness") == -22
    assert (gent["avalon"]["happiness"], gent["avalon"]["economy"]) == (60, 40)
    gent.turn()
    assert gent["avalon"]["economy"] == 44


@pytest.mark.parametrize(
    ("race", "people", "post", "rating"),
    [
        ("human", 1000, "split culture 0/100", 100),
        ("human", 1000, "split culture 60% cultural production, 40% happiness", 30),
        ("human", 1000, "split culture 100/0", 1),
        ("human", 2500, "pass", 30),
        ("satyr", 1000, "pass", 50),
        ("satyr", 2500, "split culture 0/100", 70),
    ],
)
def test_happiness(race, people, post, rating):
    gent = Gent(race=race, avalon=f"stock = {{ population = {people} }}")
    gent.turn(avalon=post)
    assert gent["avalon"]["happiness"] == rating


@pytest.mark.parametrize(("stacking", "gain"), [("x4", 4.5), ("x3", 3), ("x2", 1.5)])
def test_each_source_has_its_part_in_an_income(stacking, gain):
    gent = Gent(
        race="gnoll",
        map='goods = { B2 = "cattle" }',
        avalon='traits = "agricultural"',
        more=f'[options]\ndouble-bonus-stacking = "{stacking}"',
    )
    parts = terms(gent.turn(), "economy", "income.economy")
    assert parts["Gnoll on cattle"] == 1.5
    assert parts["Gnoll on cattle"] + parts.get("Agricultural 1 on cattle", 0) == gain
    assert gent["avalon"]["economy"] == 26 + 1.5 + gain


def test_income_goods_and_interest():
    gent = Gent(
        map='goods = { C3 = "mounts", B2 = "mounts 2, elephant" }',
        avalon='traits = "commercial, arcanistic"\nstock = { wealth = 200 }',
    )
    turn, avalon = gent.turn(), gent["avalon"]
    assert (avalon["mounts"], avalon["components"], avalon["elephant"]) == (17, Fraction(1, 5), 0)
    assert moved(turn, "wealth", "income.interest") == 6
    gent.decree("teach Avalon exotic mounts elephant")
    gent.decree("deplete mounts at C3")
    gent.turn()
    assert (gent["avalon"]["mounts"], gent["avalon"]["elephant"]) == (19, 1)


def test_a_good_that_needs_research_is_neither_seen_nor_used_without_it():
    gent = Gent(more="[tables.fko]\nbonus-goods.wines.needs = { roads = 1 }")
    gent.decree("deposit wines at B2")
    assert gent.figure("next-economy").value == 26
    assert Atlas.of(gent.seen_by("avalon")).get("B2").goods == ()
    gent.decree("teach Avalon roads")
    assert gent.figure("next-economy").value == 28
    with pytest.raises(Impossible, match="coal cannot lie on plains"):
        gent.decree("deposit coal at B2")


def test_boon():
    gent = Gent()
    gent.decree('bless Avalon for 2 turns as "Fat Years" with Economy + 50%, military x 2')
    incomes = [moved(gent.turn(), "military-production", "income.military") for _ in range(3)]
    assert incomes == [22, 22, 11]
    gent.decree("curse Avalon as Blight with economy -100")
    assert gent.figure("next-economy").value == 0
    gent.decree("lift Blight from Avalon")
    assert gent.figure("next-economy").value == 26


MARKET = '[npcs.Saltmarch]\nprices = { iron = 2 }\nattitude = "unfriendly"'


def test_npc():
    gent = Gent(
        avalon='traits = "diplomatic"\nstock = { wealth = 50, copper = 4 }',
        brim="stock = { wealth = 50 }",
        more=MARKET,
    )
    buy = "buy 10 iron from Saltmarch"
    turn = gent.turn(
        {"t1-avalon-saltmarch-buy-copper": "3"},
        avalon=f"{buy}\nsell 4 copper to Saltmarch",
        brim=buy,
    )
    assert (gent["avalon"]["iron"], moved(turn, "wealth", "npc")) == (10, -20 + 12)
    assert reasons(turn) == ["Saltmarch is unfriendly, and will not trade."]
    gent.decree("attitude Saltmarch friendly")
    gent.decree("price iron in Saltmarch at 4")
    gent.decree("bless Brim with haggling +15")
    assert moved(gent.turn(brim=buy), "wealth", "npc", "brim") == -34


def test_stores_can_be_given_but_not_happiness():
    gent = Gent(avalon="stock = { iron = 9 }")
    gent.turn(avalon="give 4 iron to Brim")
    assert (gent["avalon"]["iron"], gent["brim"]["iron"]) == (5, 4)
    assert gent.read("avalon", "give 4 happiness to Brim").problems


def test_a_haggler_cannot_profit_by_selling_back_what_it_bought():
    gent = Gent(avalon="stock = { wealth = 200 }", more="[npcs.Saltmarch]\nprices = { iron = 2 }")
    gent.decree("bless Avalon with haggling +15")
    turn = gent.turn(avalon="buy 100 iron from Saltmarch\nsell 100 iron to Saltmarch")
    assert moved(turn, "wealth", "npc") == -170 + 161


def test_a_boon_lapses_for_a_power_that_nobody_plays():
    gent = Gent(more=MARKET)
    gent.decree("bless Saltmarch for 1 turn with attack +2")
    gent.turn()
    assert gent["saltmarch"].all(Boon) == []


def test_a_rating_that_culture_cannot_pay_for_is_reported():
    turn = Gent(avalon="stock = { population = 2000 }").turn(avalon="keep happiness at 60")
    assert "short of the 2.2 for a rating of 60" in heard(turn, "avalon")
