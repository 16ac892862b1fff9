"""Exact odds, against sums made by hand and against battles fought on seeded dice."""

from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from ledger.core.documents.toml import Document
from ledger.rulesets.yak.battle.exchange import Dice, judge, results
from ledger.rulesets.yak.odds.solver import Oddsmaker
from ledger.turns.odds import of_file
from tests.ledger.rulesets.yak.support import SET_UP, battle_file, side, tables_with

TRIALS = 150
DEFENDING = {"stance": "defensive"}
BATTLES = {
    "even": ("2 infantry", "2 infantry"),
    "riders": ("2 cavalry", "infantry, pikemen"),
    "nerve": (side("2 archers", tactics=1, **DEFENDING), side("2 archers", **DEFENDING)),
    "stances": (side("2 berserkers", stance=["defensive", "offensive"]), "heavy, infantry"),
    "siege": ("3 infantry, 3 siege weapons", side("archer", fort="walls", **DEFENDING)),
    "flight": (side("3 infantry", "flee with 2 units left"), "cavalry, infantry"),
    "flank": (side("2 infantry", "flank with infantry"), "2 infantry"),
    "split": (side("2 infantry, heavy", "split infantry with heavy"), "4 infantry"),
    "sally": (side("archer, berserker", "sally with berserker", **DEFENDING), "2 heavy"),
    "ambush": (
        side("infantry, 2 scouts", "conceal scout in round 1", "ambush"),
        side("tactician, 2 infantry", "reveal"),
    ),
}


def weigh(adam, bill, trials=None, **ground):
    file = Document(battle_file(adam, bill, rules="yak", **ground), "battle")
    return of_file(file, None, trials).odds


@pytest.mark.parametrize("name", BATTLES)
def test_exact_and_simulated_odds_agree(name):
    exact, fought = weigh(*BATTLES[name]), weigh(*BATTLES[name], TRIALS)
    assert (exact.exact, fought.exact) == (True, False)
    chance, share = exact.chances["adam"].value, fought.chances["adam"].value
    assert Fraction(1, 20) < chance < Fraction(19, 20)
    assert (chance - share) ** 2 < 9 * chance * (1 - chance) / TRIALS  # three standard errors
    assert all(abs(exact.losses[id_] - fought.losses[id_]) < 0.35 for id_ in ("adam", "bill"))


@pytest.mark.parametrize("name", BATTLES)
def test_the_trials_of_a_battle_too_large_to_solve_agree_too(name, monkeypatch):
    exact = weigh(*BATTLES[name])
    monkeypatch.setattr(Oddsmaker, "exact", lambda *_: None)
    sampled = weigh(*BATTLES[name])
    chance, share = exact.chances["adam"].value, sampled.chances["adam"].value
    assert sampled.trials == 2_000
    assert (chance - share) ** 2 < 9 * chance * (1 - chance) / sampled.trials
    assert all(abs(exact.losses[id_] - sampled.losses[id_]) < 0.12 for id_ in ("adam", "bill"))


def test_trials_meet_the_roll_for_lying_in_wait_as_often_as_it_falls(monkeypatch):
    trap = side("infantry, 3 berserkers", "ambush", hidden="3 berserkers", stance="defensive")
    chance = weigh(trap, "5 infantry").chances["adam"].value
    monkeypatch.setattr(Oddsmaker, "exact", lambda *_: None)
    sampled = weigh(trap, "5 infantry").chances["adam"].value
    assert (chance - sampled) ** 2 < 9 * chance * (1 - chance) / 2_000


def test_a_report_samples_a_large_battle_that_odds_would_solve(sh):
    sh.found(SET_UP)
    sh("battle -", stdin=battle_file("35 infantry", "35 infantry"))
    sh("resolve")
    assert "simulated over" in sh("report")
    assert sh.json("odds 'The Field'")["wins"] == {"adam": "1/2", "bill": "1/2"}


@pytest.mark.parametrize(
    ("adam", "bill", "rolled", "chance"),
    [
        ("3 infantry", "2 infantry", "1,2,1,2,1,2", "12.5%"),
        (side("infantry", "flee"), side("infantry", "flee"), "", "100%"),
    ],
)
def test_the_page_tells_how_likely_the_result_was(sh, adam, bill, rolled, chance):
    sh.found(SET_UP)
    dice = ["--rolled", rolled] if rolled else []
    sh("battle -", *dice, stdin=battle_file(adam, bill))
    sh("resolve")
    sh("publish site")
    [page] = Path("site/public/battle").iterdir()
    assert f"This result had a chance of <b>{chance}</b>" in page.read_text()


def test_a_sum_that_can_be_made_by_hand():
    # d3 against d2: of the 4 rolls that decide, Adam wins 3, and then cannot lose with d3 to d1.
    # If he loses the first, it is 2 against 2, and even.
    odds = weigh("3 infantry", "2 infantry")
    assert odds.chances["adam"].value == Fraction(3, 4) + Fraction(1, 4) * Fraction(1, 2)
    assert odds.losses == {"adam": Fraction(1, 8) * 1 + Fraction(1, 8) * 3, "bill": Fraction(7, 4)}


@pytest.mark.parametrize("margin", ["stronger", "second", "half-strength", "ties"])
@pytest.mark.parametrize("sides", [(1, 2), (6, 5), (45, 40), (7, 31), (30, 2)])
def test_results_are_counted_as_every_pair_of_rolls_is_judged(margin, sides):
    tables, dice = tables_with({"options.draw-margin": margin}), Dice(sides, 10)
    rolls = product(*(range(1, die + 1) for die in sides))
    assert +Counter(dict(results(tables, dice))) == Counter(judge(tables, dice, r) for r in rolls)


def test_the_roll_for_lying_in_wait_is_part_of_the_odds():
    trap = side("infantry, 2 ambushers", "ambush", hidden="2 ambushers")
    sure, never = trap | {"tactics": 1}, side("infantry, 2 ambushers")
    chances = [weigh(each, "3 infantry").chances["adam"].value for each in (trap, sure, never)]
    # They hide on 5 faces of 6. Tactics 1 makes that certain, and the ambush no easier.
    assert chances[0] == Fraction(5, 6) * chances[1] + Fraction(1, 6) * chances[2]


def test_ten_units_a_side_are_exact():
    adam, bill = "4 heavy, 3 cavalry, 3 berserkers", "4 pikemen, 3 archer-2, 3 heavy-2"
    assert weigh(adam, side(bill, **DEFENDING), terrain="hills").exact


def test_a_battle_in_which_nothing_can_happen_is_nobodys():
    odds = weigh(*[side("4 infantry", "conceal all")] * 2)
    assert (odds.exact, odds.chances[None].value) == (True, 1)


def test_a_simulation_says_so_and_gives_its_interval(sh):
    file = battle_file("2 infantry", "2 infantry", rules="yak")
    odds = sh.json("odds - --trials 50", stdin=file)
    low, high = map(Fraction, odds["intervals"]["adam"])
    assert (odds["exact"], odds["trials"]) == (False, 50)
    assert low < Fraction(odds["wins"]["adam"]) < high


def test_the_report_tells_how_likely_the_result_was(sh):
    sh.found(SET_UP)
    sh("battle - --rolled 1,2,1,2,1,2", stdin=battle_file("3 infantry", "2 infantry"))
    sh("resolve")
    assert "this result had a chance of 12.5%: exact." in sh("report")
