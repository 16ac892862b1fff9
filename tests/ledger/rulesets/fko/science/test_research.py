"""Research, its cap, and grants."""

import pytest

from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.realm import study_of
from tests.ledger.rulesets.fko.gent import Gent, heard, moved, reasons


def rich(economy=100, more="", **parts):
    gent = Gent(avalon=f"stock = {{ wealth = 1000 }}\n{more}", **parts)
    gent.decree(f"bless Avalon with economy +{economy - 26}")
    return gent


def studied(gent, key):
    study = study_of(gent["avalon"], key)
    return study.level, study.paid


def test_research_cap():  # W29
    gent = rich()
    turn = gent.turn(avalon="research range with 10\nresearch bridges with 16\nresearch speed")
    assert reasons(turn) == ["Speed is not funded: science can take no more in this turn."]
    assert "Bridges gets only 15" in heard(turn, "avalon")
    assert (studied(gent, "range"), studied(gent, "bridges")) == ((0, 10), (0, 15))
    assert moved(turn, "wealth", "research") == -25


def test_research_adds_up_over_turns_and_stops_at_its_top():  # W30
    gent = rich(economy=400)
    gent.turn(avalon="every turn research speed with 100")
    assert studied(gent, "speed") == (1, 25)
    spent = [moved(gent.turn(), "wealth", "research") for _ in range(5)]
    assert spent == [-100, -100, -100, -50, 0]
    assert Modifiers.of(gent.scope, gent["avalon"]).value("combat-speed") == 20


@pytest.mark.parametrize(
    ("name", "cost", "stat", "gain"),
    [
        ("weaponsmithing", 50, "weapon-cap", 1),
        ("armoursmithing", 50, "armor-cap", 1),
        ("range", 30, "range-cap", 5),
        ("unit bonus against kings", 30, "bonus-against-kings", 1),
        ("advanced formations", 100, "formation-bonus", 1),
        ("exotic mounts wolves", 70, "wolf-tamed", 1),
        ("roads", 200, "stone-road-bonus", 1),
        ("bridges", 50, "bridge-span", 5),
        ("cultural production", 50, "achievement-cap", 25),
        ("religion", 100, "manna-rate", 1),
        ("spell concept", 25, "spell-concepts", 1),
        ("the Arcane Art", 35, "spell-cap", 1),
    ],
)
def test_research(name, cost, stat, gain):
    gent = rich(economy=1000)
    assert moved(gent.turn(avalon=f"research {name}"), "wealth", "research") == -cost
    assert Modifiers.of(gent.scope, gent["avalon"]).value(stat) == gain


def test_a_scientific_grant_is_free_of_the_cap_and_lapses():
    gent = Gent(avalon='traits = "scientific"')
    turn = gent.turn(avalon="research weaponsmithing")
    assert (studied(gent, "weaponsmithing"), moved(turn, "wealth", "research")) == ((1, 0), 0)
    assert moved(turn, "science-grant", "trait.gift") == -25


def test_teaching_stops_at_the_top_even_when_that_has_fallen():
    gent = Gent(avalon="research = { weaponsmithing = 10 }")
    gent.decree("bless Avalon as Forge with metal-cap +1")
    gent.decree("teach Avalon weaponsmithing")
    gent.decree("lift Forge from Avalon")
    gent.decree("teach Avalon weaponsmithing")
    assert studied(gent, "weaponsmithing") == (11, 0)
