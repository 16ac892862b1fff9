"""Who takes a point of damage, and what it does."""

import pytest

from ledger.rulesets.yak.battle.exchange import casualty
from ledger.rulesets.yak.units.reading import read_victims
from ledger.rulesets.yak.units.stacks import merged
from ledger.rulesets.yak.units.strength import Situation
from tests.ledger.rulesets.yak.support import BOOK, attackers, battle_file, column

NAMED, LEAST = "yak.casualty", "yak.least-loss-casualty"


@pytest.mark.parametrize(
    ("army", "offered", "left", "rule"),
    [
        ("2 cavalry", "", ["1 cavalry unit", "1 wounded cavalry unit"], LEAST),
        ("wounded cavalry", "", [], LEAST),
        ("pikemen, infantry", "", ["1 pikemen unit"], LEAST),
        # A second wound costs no strength.
        (
            "infantry, wounded heavy-2",
            "",
            ["1 infantry unit", "1 heavy-2 unit with 2 wounds"],
            LEAST,
        ),
        # Either costs 1, and a wound keeps both units in the field.
        ("infantry, heavy", "", ["1 infantry unit", "1 wounded heavy unit"], LEAST),
        ("infantry, pikemen", "pikemen, infantry", ["1 infantry unit"], NAMED),
        ("infantry, pikemen", "archer, pikemen", ["1 infantry unit"], NAMED),
        ("siege weapon, infantry", "", ["1 siege weapon"], LEAST),
        ("siege weapon, infantry", "siege weapon", ["1 infantry unit"], NAMED),
        ("pikemen, infantry", "archer", ["1 pikemen unit"], LEAST),
        ("cavalry, wounded cavalry", "cavalry", ["2 wounded cavalry units"], NAMED),
        ("cavalry, wounded cavalry", "wounded cavalry, cavalry", ["1 cavalry unit"], NAMED),
        ("cavalry, infantry", "wounded cavalry, infantry", ["1 cavalry unit"], NAMED),
    ],
)
def test_one_point_of_damage_against_cavalry(army, offered, left, rule):
    here = Situation(None, facing_horse=True)
    loss = casualty(BOOK, attackers(army), read_victims(BOOK, [offered]), here)
    assert [str(stack) for stack in merged(troop.stack for troop in loss.left)] == left
    assert loss.rule.id == rule


def test_a_critical_can_kill_two_units(fight):
    battle = fight("4 infantry", "2 infantry", "4,1")
    assert (column(battle, "damage"), battle["winner"]) == ([2], "adam")


def test_a_critical_on_the_last_hit_point_ends_the_battle(fight):
    battle = fight(rolled="1,10")
    assert (column(battle, "damage"), battle["winner"]) == ([2], "bill")


def test_each_wound_and_death_is_told(yak):
    output = yak("battle - --rolled 4,1,20,10", stdin=battle_file("4 infantry", "heavy-2"))
    assert "Bill has 1 heavy-2 unit wounded. Bill has 1 heavy-2 unit wounded again." in output
    assert "Bill loses 1 heavy-2 unit with 2 wounds." in output


def test_pikemen_lose_their_bonus_with_the_last_rider(fight):
    riders = {"units": ["wounded cavalry", "2 infantry"], "casualties": "cavalry"}
    battle = fight(riders, "pikemen", "1,2,1,1")
    assert column(battle, "strengths") == [[3, 4], [2, 1]]


def test_lowering_hit_points_in_mid_battle_leaves_a_unit_its_last(yak, fight):
    fight("4 infantry", "heavy-2", "4,1")
    yak("rule option wounded-strength proportional --why 'Fairer'")
    yak("rule option upgrades.heavy.hp 0 --why 'Too tough'")
    battle = yak.json("battle --resume 'The Field' --rolled 3,2")
    assert (column(battle, "strengths"), battle["winner"]) == ([[4, 3]], "adam")
