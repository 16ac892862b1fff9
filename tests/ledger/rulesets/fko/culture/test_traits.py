"""Cultural traits: their picks, terms, gifts and swaps."""

from fractions import Fraction

import pytest

from ledger.rulesets.fko.holdings.realm import people_of
from tests.ledger.rulesets.fko.gent import Gent, heard, moved, reasons


def held(gent):
    return list(people_of(gent["avalon"]).traits)


def test_trait_pick():  # W1
    gent, counts = Gent(avalon='traits = "agricultural, commercial"'), []
    for number in (24, 25, 49, 50):
        gent.turn_number = number
        gent.turn(avalon="pick focus on wheat\npick focus on wheat")
        counts.append(len(held(gent)))
    assert counts == [2, 3, 3, 4]


@pytest.mark.parametrize(
    ("post", "cause"),
    [
        ("pick agricultural", "needs 4 cities (it has 1)"),
        ("pick artistic 2", "The next step of that branch is Artistic 1"),
        ("swap religious for artistic", "does not have Religious"),
        ("swap agricultural for artistic\nswap commercial for religious", "One trait"),
        ("pick commercial", "4 linked cities (it has 1) and 4 linked harbors (it has 0)"),
    ],
)
def test_a_trait_has_its_terms(post, cause):
    gent = Gent(avalon='traits = "agricultural, commercial"')
    gent.turn_number = 25
    [reason] = reasons(gent.turn(avalon=post))
    assert cause in reason


def test_trait_late():
    gent = Gent(avalon='traits = "agricultural, commercial"')
    gent.turn_number = 26
    turn = gent.turn(avalon="pick agricultural\npick artistic")
    assert turn.failures == [("avalon", "fko.trait.late")]
    assert held(gent) == ["agricultural-1", "commercial-1", "artistic-1"]


def test_trait_swap():
    gent = Gent(avalon='traits = "religious 1, religious 2"')
    gent.turn_number = 25
    turn = gent.turn(avalon="swap religious 1 for scientific\nswap religious 2 for scientific")
    assert reasons(turn) == ["A higher step rests on Religious 1."]
    assert held(gent) == ["religious-1", "scientific-1"]
    gent.turn_number = 50
    gent.turn(avalon="swap scientific for artistic")
    gent.turn_number = 75
    turn = gent.turn(avalon="pick scientific")
    assert (held(gent)[-1], turn.postings("avalon", "science-grant")) == ("scientific-1", [])


@pytest.mark.parametrize(("gap", "linked"), [("", True), ("ruin road at E7", False)])
def test_stone_roads_link_cities_and_harbors(gap, linked):
    cities = ", ".join(f'{{ name = "At {at}", at = "{at}" }}' for at in ("A7", "F7", "J7", "N7"))
    gent = Gent(
        fog=False,
        avalon=f'traits = "commercial"\ncities = [{cities}]\nstock.standard-production = 2000',
    )
    roads, ports = ", ".join(f"{column}7" for column in "BCDEGHIKLM"), "A7, F7, J7, N7"
    gent.turn(avalon=f"build road at {roads}\nbuild stone road at {roads}\nbuild harbor at {ports}")
    if gap:
        gent.decree(gap)
    gent.turn_number = 25
    gent.turn(avalon="pick commercial")
    assert ("commercial-2" in held(gent)) == linked


def test_trait_peace():
    gent = Gent(
        avalon='traits = "diplomatic"', more="[tables.fko.traits.diplomatic-2.needs]\ndiplomacy = 0"
    )
    gent.turn_number = 20
    gent.turn(avalon="declare war on Brim")
    gent.turn(avalon="make peace with Brim", brim="make peace with Avalon")
    gent.turn_number = 50
    assert "30 turns of peace (it has 29)" in reasons(gent.turn(avalon="pick diplomatic"))[0]
    gent.turn_number = 75
    gent.turn(avalon="pick diplomatic")
    assert moved(gent.turn(), "population", "food.migrants") == 5


def test_the_gm_keeps_the_arcanistic_surprise():
    research = "research = { arcane-art = 30, spell-concept = 20 }"
    gent = Gent(avalon=f'traits = "arcanistic 1, arcanistic 2"\n{research}')
    gent.turn_number = 50
    answer = {"t50-avalon-arcanistic-4": ["yes", "bless Avalon with components-output +1"]}
    gent.turn(answer, avalon="pick arcanistic\npick arcanistic")
    assert held(gent)[-1] == "arcanistic-4"
    assert gent.figure("next-components").value == Fraction("1.7")


def test_a_gift_cannot_be_had_by_picking_a_trait_and_swapping_it_at_once():
    gent = Gent(avalon='traits = "agricultural, commercial"')
    gent.turn_number = 25
    turn = gent.turn(avalon="pick scientific\nswap scientific for artistic")
    assert reasons(turn) == ["Scientific 1 was only picked in this turn."]


def test_a_war_and_its_end_are_told_apart():
    gent = Gent()
    assert "peace with Brim is broken" in heard(gent.turn(avalon="declare war on Brim"), "avalon")
    turn = gent.turn(avalon="make peace with Brim", brim="make peace with Avalon")
    assert "peace with Brim begins anew" in heard(turn, "avalon")
