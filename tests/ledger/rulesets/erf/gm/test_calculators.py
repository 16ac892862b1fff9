"""The book's formulas and worked examples. Each expected value is worked by hand."""

import pytest

from ledger.core.base.amounts import exact
from ledger.core.base.errors import Refused
from ledger.core.rulebook.figures import Finding
from ledger.rulesets.erf.gm.calculators import CALCULATORS
from ledger.rulesets.erf.traits.trees import DISCIPLINES
from ledger.turns.calc import calculate


def calc(line):
    name, *pairs = line.split()
    results = calculate("erf", name, dict(pair.split("=") for pair in pairs))
    return {r.name: r.value if isinstance(r, Finding) else exact(r.value) for r in results}


def unit(gait, hits, attack, defense, move, more=""):
    return calc(
        f"unit type={gait} hits={hits} attack={attack} defense={defense} move={move} {more}"
    )


def test_e18_to_e20_the_three_costs():
    assert unit("infantry", 4, 3, 2, 2) == {
        "size": "small",
        "pop": 112,
        "shmuckers": 448,
        "upkeep": "44.8",
    }


def test_a_natural_rank_costs_50_pop_and_400_shmuckers():
    costs = unit("flyers", 4, 3, 2, 2, "natural-ranks=2")
    assert (costs["pop"], costs["shmuckers"]) == (112 + 100, 448 + 800)


@pytest.mark.parametrize(
    ("hits", "size"),
    [(4, "small"), (5, "medium"), (10, "medium"), (11, "large"), (25, "large"), (26, "huge")],
)
def test_e2_sizes(hits, size):
    assert unit("infantry", hits, 1, 1, 1)["size"] == size


@pytest.mark.parametrize(
    ("gait", "hits", "defense", "move"),
    [
        *[("infantry", 4, 4, 3), ("flyer", 10, 4, 5), ("cavalry", 5, 6, 4), ("siege", 5, 4, 2)],
        *[("infantry", 11, 8, 3), ("flyer", 25, 8, 5), ("cavalry", 11, 12, 4)],
        ("cavalry", 26, 20, 4),
    ],
)
def test_e4_e5_caps(gait, hits, defense, move):
    assert unit(gait, hits, 0, defense, move)["pop"] == hits * hits * (defense + move)
    with pytest.raises(Refused, match=f"Defense is at most {defense} "):
        unit(gait, hits, 0, defense + 1, move)
    with pytest.raises(Refused, match=f"Movement is at most {move} "):
        unit(gait, hits, 0, defense, move + 1)


def test_e68_e69_a_city():
    assert calc("city center=2 smithy=1 granary=3 walls=2 tower=1 barracks=1 storehouse=2") == {
        "income": 2750,
        "pop": 125,
        "walls": 30,
        "juice": 60,
        "slots": 3,
        "discount": 30,
    }


@pytest.mark.parametrize(("level", "needed"), [(2, 1), (3, 4), (4, 9), (5, 16)])
def test_e67_the_center(level, needed):
    expected = {"cost": 10_000 * level, "turns": level, "improvements": needed}
    assert calc(f"upgrade building=center level={level}") == expected


@pytest.mark.parametrize(
    ("line", "juice"),
    [
        ("veil rank=master hits=10", 5),
        ("pierce rank=novice hits=10", 10),
        ("mathamancy rank=master bonus=4", 8),
        ("dominate rank=master hits=10 turns=1", 10),
        ("dominate rank=master hits=10 turns=2", 13),
        ("dominate rank=4 hits=10 turns=3", 16),
        ("dominate rank=4 hits=10 turns=4", 20),
        ("dominate rank=basic hits=10 turns=1", 20),
        ("luckamancy rank=basic from=4 to=6", 10),
        ("predictamancy rank=basic enemy=yes earlier=1", 20),
        ("signamancy rank=basic hits=5 seeming=5", 10),
    ],
)
def test_worked_examples(line, juice):
    assert calc(line)["juice"] == juice


def test_a_novice_gets_the_best_bonus_for_20():
    assert calc("pierce rank=basic hits=10")["best"] == 20


BY_RANK = {
    "findamancy hexes=20": (20, 15, 10, 5),
    "predictamancy": (5, 4, 3, 2),
    "mathamancy bonus=1": (5, 4, 3, 2),
    "turn hits=3": (15, 12, 9, 6),
    "hasten pop=26": (26, 20, 17, 13),
    "cloth-golem hits=36": (30, 20, 15, 10),
    "dirt-golem hits=36": (30, 20, 15, 10),
    "healomancy hits=36": (30, 20, 15, 10),
    "quicken move=2": (20, 18, 14, 10),
    "phase": (10, 9, 7, 5),
    "special": (20, 17, 13, 10),
    "portal": (200, 200, 200, 200),
    "prepare percent=26": (26, 20, 17, 13),
    "trap damage=16": (16, 13, 10, 8),
    "changemancy difference=26": (26, 20, 17, 13),
    "redouble attack=10": (20, 16, 13, 10),
    "dupe hits=2": (10, 8, 6, 4),
    "replicate hits=2": (8, 6, 4, 2),
    "lookamancy distance=4": (6, 5, 3, 2),
    "thinkagram": (1, 1, 1, 1),
    **{f"{spell} hits=26": (26, 20, 17, 13) for spell in ("veil", "double", "pacify", "plant")},
    **{f"{spell} hits=26": (26, 20, 17, 13) for spell in ("poison", "croakamancy")},
    "truce": (100, 100, 100, 100),
    "signamancy hits=8 seeming=3": (25, 20, 15, 10),
    "date-a-mancy damage=10": (20, 16, 13, 10),
    "stun hits=52": (26, 20, 17, 13),
    "shock damage=26": (26, 20, 17, 13),
    "retconjuration juice=12": (50, 35, 23, 14),
    "hats": (20, 20, 20, 20),
    "pull hits=2": (10, 8, 6, 4),
    "carnymancy": (5, 4, 3, 2),
    "rhyme": (20, 17, 14, 10),
    "amplify percent=26": (26, 20, 17, 13),
    "luckamancy from=4 to=6": (10, 8, 6, 4),
    "enrich percent=30": (30, 15, 10, 6),
    "mint shmuckers=300": (6, 4, 3, 2),
}


@pytest.mark.parametrize("line", BY_RANK)
def test_every_rate_at_every_rank(line):
    assert tuple(calc(f"{line} rank={rank}")["juice"] for rank in "1234") == BY_RANK[line]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("unit type=flyer hits=26 attack=0 defense=0 move=1", "huge unit cannot be a flyer"),
        ("unit type=boat hits=2 attack=0 defense=0 move=1", "no movement type 'boat'"),
        ("mathamancy rank=advanced bonus=3", "adds at most 2"),
        ("dominate rank=expert hits=3 turns=4", "at most 3 turns"),
        ("veil rank=5", "a rank is 1 to 4"),
        ("prepare rank=1 percent=51", "at most 50%"),
        ("trap rank=1 damage=21", "at most 20 in a hex"),
    ],
)
def test_what_the_rules_forbid_is_refused(line, cause):
    with pytest.raises(Refused, match=cause):
        calc(line)


@pytest.mark.parametrize("calculator", CALCULATORS, ids=lambda each: each.name)
def test_the_examples_work(calculator):
    assert calc(f"{calculator.name} {calculator.example}")


def test_every_discipline_has_a_calculator_under_the_books_name():
    assert set(DISCIPLINES) <= {each.name for each in CALCULATORS}


@pytest.mark.parametrize(
    ("line", "juice"),
    [
        ("foolamancy rank=master hits=10", 5),
        ("thinkamancy rank=master hits=10 turns=2", 13),
        ("shockamancy rank=advanced damage=13", 10),
        ("flower-power rank=expert hits=16", 10),
        ("dittomancy rank=basic use=replicate hits=3", 12),
        ("moneymancy rank=expert shmuckers=250", 3),
        ("weirdomancy rank=expert use=special", 13),
        ("heal rank=basic hits=12", 10),
    ],
)
def test_a_discipline_takes_the_keys_of_any_of_its_spells(line, juice):
    assert calc(line)["juice"] == juice


def test_keys_that_fit_spells_of_two_prices_are_refused():
    with pytest.raises(Refused, match="use=dupe or use=replicate"):
        calc("dittomancy rank=basic hits=3")
