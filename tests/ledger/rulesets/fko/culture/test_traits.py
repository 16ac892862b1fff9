"""Science, culture, the gods, and cultural traits."""

from fractions import Fraction

import pytest

from ledger.rulesets.fko.holdings.realm import Achievement, Prayer, people_of, study_of
from ledger.rulesets.fko.kingdom.modifiers import Modifiers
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


def test_teaching_stops_at_the_top_even_when_that_has_fallen():
    gent = Gent(avalon="research = { weaponsmithing = 10 }")
    gent.decree("bless Avalon as Forge with metal-cap +1")
    gent.decree("teach Avalon weaponsmithing")
    gent.decree("lift Forge from Avalon")
    gent.decree("teach Avalon weaponsmithing")
    assert studied(gent, "weaponsmithing") == (11, 0)
