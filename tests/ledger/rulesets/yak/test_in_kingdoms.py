"""yak's calendar and bots in a realm whose turns differ in length."""

from tests.ledger.rulesets.kingdoms.worlds import world
from tests.ledger.rulesets.yak.support import armies


def skip_years(table):
    table.decree("skip years")
    return table.turn(defaults=True)


def test_a_skip_of_years_trains_recruits_and_brings_the_upkeep():
    table = world(rules=["kingdoms", "yak"])
    table.adjust("avalon", power=50)
    table.decree("muster 1 infantry for Avalon at Camelot as Host")
    table.turn(avalon="recruit 2 infantry for Host")
    assert armies(table, "avalon")["Host"][1] == "1 infantry unit"
    turn = skip_years(table)
    assert armies(table, "avalon")["Host"][1] == "3 infantry units"
    assert ("yak.four-seasons", -6) in turn.postings("avalon", "power")  # 3 x 1d x 2


def test_an_army_eats_through_the_whole_of_a_skip():
    table = world(rules=["kingdoms", "yak"])
    table.decree("muster 20 infantry for Avalon at Camelot as Host")
    table.decree("cut off Avalon Host", rolled=(6,))
    table.decree("next 56 days")
    table.turn(defaults=True)  # 2 weeks past its 6
    assert armies(table, "avalon")["Host"][1] == "18 infantry units"
