"""Income, upkeep, loans and allies."""

from ledger.rulesets.erf.holdings.sides import Loan
from tests.ledger.rulesets.erf.field import Field


def test_e17_e20_e34_income_and_upkeep():
    field = Field(
        "1 Piker C4, 2 Piker A1",
        levels="center = 2, granary = 1, storehouse = 2",
        ruler="rulership = 3, estates = 2",
    )
    # A Piker costs 448, so 44.8 a turn. (44.8 + 2 x 44.8 x 70%) x 80% is 86.016.
    assert field.play().postings("red", "shmuckers") == [("erf.income", 2925), ("erf.upkeep", -87)]


def test_a_garrisons_discount_stops_at_all_of_it():
    field = Field("1 Piker A1", levels="center = 9, storehouse = 9")
    assert field.play().postings("red", "shmuckers") == [("erf.income", 9000), ("erf.upkeep", 0)]


def test_unpaid_units_are_disbanded_dearest_first():
    field = Field("3 Brute C4, 2 Titan C4, 1 Piker C4", tables="start.shmuckers = 0")
    field.play()  # 3 x 226.8 + 2 x 270.4 + 44.8 is 1266, against 1000
    assert [len(field.units("red", each)) for each in ("Brute", "Titan", "Piker")] == [3, 1, 1]
    assert field["red"]["shmuckers"] == 1000 - 996


def test_e34_contracting_cheapens_hiring_and_loans():
    field = Field(ruler="rulership = 3, contracting = 3")
    answers = {"t1-red-hire-piker": "1000", "t1-red-loan": "10", "t1-red-hire-wren": "2000"}
    post = "hire 2 Pikers\nborrow 2000\nhire caster Wren as 5/8/4/3"
    paid = field.play(post, answers=answers).postings("red", "shmuckers")
    assert paid[1:] == [("erf.hiring", -700), ("erf.loans", 2000), ("erf.hiring", -1400)]
    assert (len(field.units("red", "Piker")), field.unit("red", "Wren").at) == (2, "A1")
    paid = field.play("repay 1500").postings("red", "shmuckers")
    assert paid[2:] == [("erf.loans", -140), ("erf.loans", -1500)]
    assert field["red"].one(Loan).owed == 500


def test_e34_diplomacy_quickens_natural_allies():
    field = Field(ruler="rulership = 4, diplomacy = 4")
    field.decree("allow Red design Gobwin as infantry 2/2/1/2")
    field.decree("ally Red with 0.5 Gobwins a turn at Redhold")
    counts = [(field.play(), len(field.units("red", "Gobwin")))[1] for _ in range(3)]
    assert counts == [0, 1, 2]  # 0.7 a turn
