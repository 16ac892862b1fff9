"""Strength and hit points, through `calc`."""

import pytest

from ledger.core.base.amounts import exact
from ledger.rulesets.yak.units.generals import General
from ledger.rulesets.yak.units.stacks import Stack
from ledger.rulesets.yak.units.strength import Situation, Troop, strength
from tests.ledger.rulesets.yak.support import tables_with

WORKED_IN_THE_BOOK = [
    ("2 cavalry", "offensive terrain=plains", 6, 4),
    ("infantry,pikemen", "offensive terrain=plains against=cavalry", 5, 2),
    ("wounded cavalry", "offensive terrain=plains", "1.5", 1),
    ("cavalry,wounded cavalry", "offensive terrain=plains", "4.5", 3),
    ("pikemen", "offensive terrain=plains against=cavalry", 4, 1),
    ("pikemen", "offensive against=infantry", 1, 1),
    ("archer", "defensive terrain=hills fort=walls", 5, 1),
    ("berserker", "defensive terrain=hills fort=walls", 3, 1),
    ("archer", "offensive terrain=hills fort=walls", "1.5", 1),
    ("berserker", "offensive terrain=hills fort=walls", 2, 1),
    ("3 cavalry", "offensive offensive-strategy=1", "6.6", 6),
]
FROM_ITS_RULES = [
    ("infantry", "offensive", 1, 1),
    ("heavy-3", "offensive", 4, 4),
    ("2 heavy-2 cavalry", "offensive", 8, 8),
    ("cavalry", "defensive terrain=plain", 3, 2),
    ("cavalry", "offensive terrain=hills", 2, 2),
    ("cavalry", "defensive terrain=hill", 4, 2),
    ("cavalry", "defensive terrain=mountains", 3, 2),
    # Walls give 1, and take away the 1 that a rider has on an open hill.
    ("cavalry", "defensive terrain=hills fort=wall", 4, 2),
    ("archer-2", "defensive", 3, 1),
    ("archer-3", "defensive terrain=Mountain fort=yes", 9, 1),
    ("archer-2 cavalry", "offensive", 2, 2),
    ("archer-3 cavalry", "offensive", 3, 2),
    ("pikemen", "defensive 'against=9 infantry,archer cavalry'", 4, 1),
    ("wounded heavy pikemen", "offensive against=cavalry", "2.5", 1),
    ("3 infantry", "defensive fort=2", 9, 3),
    ("infantry", "defensive terrain=forests fort=no", 1, 1),
    ("wounded heavy-2", "defensive defensive-strategy=2 offensive-strategy=5", "1.8", 2),
    ("infantry", "offensive defensive-strategy=2", 1, 1),
    ("2 siege weapons", "defensive", 4, 2),
    ("2 siege weapons", "offensive", 0, 2),
    ("tactician,scout,ambush", "defensive", 3, 3),
    ("archer,heavy", "offensive terrain=sea", 1, 3),
]


@pytest.mark.parametrize(("units", "keys", "worth", "hp"), WORKED_IN_THE_BOOK + FROM_ITS_RULES)
def test_strength(sh, units, keys, worth, hp):
    answer = sh.json(f"calc yak strength 'units={units}' stance={keys}")
    assert (answer["strength"], answer["hp"]) == (worth, hp)


def test_the_working_names_each_part(sh):
    output = sh("calc yak strength 'units=2 wounded cavalry' stance=defensive terrain=plains")
    assert "2 wounded cavalry units x (1 base + 1 cavalry + 1 cavalry on plains) x 0.5" in output


@pytest.mark.parametrize(
    ("reading", "strengths"), [("half", [4, 2, 2, 2]), ("proportional", [4, 3, 2, 1])]
)
def test_a_unit_of_four_hit_points_weakens_as_the_option_says(reading, strengths):
    tables = tables_with({"options.wounded-strength": reading})
    troops = (Troop(Stack("heavy-3", 1, wounds), "offensive") for wounds in range(4))
    assert [strength(tables, (troop,), Situation(None)).value for troop in troops] == strengths


@pytest.mark.parametrize(("stacking", "worth"), [("add", "3.7"), ("multiply", "4.125")])
def test_percentages_stack_as_the_option_says_and_after_a_wound(stacking, worth):
    stack, general = Stack("heavy-3", 1, wounds=1), General(offensive_strategy=1)
    troop = Troop(stack, "offensive", general, ("ambush", "flank"))
    tables = tables_with({"options.percent-stacking": stacking})
    assert exact(strength(tables, (troop,), Situation(None)).value) == worth


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ("units=, stance=offensive", "name at least one unit"),
        ("units=archer", "stance must be given"),
        ("units=archer-4 stance=offensive", "archer has 3 tiers"),
        ("units=archer stance=offensive terrain=lava", "there is no terrain 'lava'"),
        ("units=archer stance=defensive fort=-1", "there is no fort '-1'"),
        ("units=archer stance=offensive against=dragons", "there is no unit or upgrade"),
        ("units=archer stance=offensive offensive-strategy=-1", "at least 0"),
    ],
)
def test_what_the_rules_forbid_is_refused(sh, keys, says):
    assert says in sh.refused(f"calc yak strength {keys}")
