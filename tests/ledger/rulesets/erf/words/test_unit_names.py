"""How an order names units."""

import pytest

from tests.ledger.rulesets.erf.field import Field, character


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        ("Move the pikers at c4 to d4", "move Pikers at C4 to D4"),
        ("march two Pikers and Bram to redhold", "move 2 Pikers, Bram to A1"),
        ("move Bram\u2019s stack to D4", "move Bram's stack to D4"),
        ("move C4 to D4", "move all at C4 to D4"),
        ("move all my infantry in Redhold to D4", "move Infantry at A1 to D4"),
        ("move a piker, red king to D4", "move 1 Piker, Red King to D4"),
    ],
)
def test_the_ways_to_name_units(typed, spelt):
    field = Field("2 Piker C4", warlords=[character("Bram")])
    for text in (typed, spelt):
        assert [line.order.text for line in field.read("red", text).lines] == [spelt]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("move Pikres to D4", "did you mean Piker?"),
        ("move Piker 12345 to D4", "there is no unit of yours"),
        ("move Pikers to D44", "off the map"),
        ("shock Ogres for 3 juice", "there is no unit in sight 'Ogres'"),
        ("design Elf as infantry 2/2/2", "hits/attack/defense/move"),
    ],
)
def test_a_slip_is_named(typed, cause):
    [problem] = Field("2 Piker C4", "1 Ogre G4").read("red", typed).problems
    assert cause in problem.message
