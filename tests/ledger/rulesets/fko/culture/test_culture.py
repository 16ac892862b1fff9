"""Cultural Value, achievements and the gods."""

from ledger.rulesets.fko.holdings.realm import Achievement, Prayer
from tests.ledger.rulesets.fko.gent import Gent, reasons


def test_culture_value_of_the_books_example():  # W6
    gent = Gent()
    gent.turn(avalon="split culture 100/0\nevery turn invest in cultural value")
    for _ in range(3):
        gent.turn()
    assert (gent["avalon"]["cultural-value"], gent.figure("next-culture").value) == (88, 2)


def test_culture_achievement():  # W8
    gent = Gent(avalon="stock = { cultural-value = 200 }\nresearch = { cultural-production = 2 }")
    post = "achieve great literature\nachieve Pyramids\nachieve The Long Song\nachieve Cathedral"
    turn = gent.turn({"t1-avalon-achieve-the-long-song": "60"}, avalon=post)
    assert [each.points for each in gent["avalon"].all(Achievement)] == [100, 60]
    assert "100 is the most" in reasons(turn)[0]
    assert "40 are unused" in reasons(turn)[1]
    assert gent.figure("next-culture").value == 5


def test_manna_and_its_blessing():
    gent = Gent(avalon="stock = { cultural-production = 9 }\nresearch = { religion = 2 }")
    gent.turn(dice={"/blessing": 3}, avalon="invest 10 in manna\npray for rain")
    assert gent["avalon"]["manna"] == 30
    [question] = gent.turn(dice={"/blessing": 2}).questions.values()
    assert 'prayed for "rain"' in question.text
    answer = ["25", "bless Avalon for 1 turn with economy +4"]
    gent.turn({question.id: answer}, dice={"/blessing": 2})
    assert (gent["avalon"]["manna"], gent.figure("next-economy").value) == (5, 30)


def test_manna_miracle():
    gent = Gent(avalon='traits = "religious 1, religious 2"\nstock = { manna = 50 }')
    price = {"t1-avalon-miracle-price": "40"}
    turn = gent.turn(price, {"miracle": 16}, avalon="every turn pray for gold\npray for rain")
    assert (gent["avalon"]["manna"], reasons(turn)) == (50, ["The gods hear one prayer in a turn."])
    turn = gent.turn({"t2-avalon-miracle": "It rains gold."}, {"miracle": 15})
    assert (gent["avalon"]["manna"], gent["avalon"].all(Prayer)) == (10, [])


def test_the_same_prayer_twice_is_still_one_too_many():
    turn = Gent().turn(avalon="pray for rain\npray for rain")
    assert reasons(turn) == ["The gods hear one prayer in a turn."]
