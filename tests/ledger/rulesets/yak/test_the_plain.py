"""The rulebook's own battle."""

import tomllib
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from ledger.core.amounts import total
from ledger.rulesets.yak.exchange import choose_victim, dice_for, hit, judge
from ledger.rulesets.yak.strength import army_strength
from ledger.rulesets.yak.units import read_units, read_victims
from tests.ledger.rulesets.yak.support import BOOK, attacking
from tests.support import CASES

PLAIN = CASES / "plain.toml"
ROLLED = "4,5,41,42,32,28,45,30,1,31"


def test_the_books_five_exchanges(yak):
    battle = yak.json("battle", PLAIN, "--rolled", ROLLED)
    keys = "strengths", "dice", "rolls", "winner", "damage"
    assert [tuple(exchange[key] for key in keys) for exchange in battle["exchanges"]] == [
        ([6, 5], [6, 5], [4, 5], "bill", 1),
        (["4.5", 5], [45, 50], [41, 42], None, 0),
        (["4.5", 5], [45, 50], [32, 28], None, 0),
        (["4.5", 5], [45, 50], [45, 30], "adam", 1),
        (["4.5", 4], [45, 40], [1, 31], "bill", 2),
    ]
    assert (battle["over"], battle["winner"]) == (False, None)


def test_what_is_left_after_them_as_it_is_stored(yak):
    assert yak.json("battle", PLAIN, "--rolled", ROLLED)["holdings"] == {
        "ground": {"terrain": "plains"},
        "army-adam": {
            "kingdom": "adam",
            "stacks": [{"upgrades": {"cavalry": 1}, "count": 1, "wounds": 1}],
            "stance": "offensive",
            "general": {},
        },
        "plan-adam": {"kingdom": "adam", "stances": ["offensive"], "casualties": []},
        "army-bill": {
            "kingdom": "bill",
            "stacks": [{"upgrades": {"pikemen": 1}, "count": 1}],
            "stance": "offensive",
            "general": {},
        },
        "plan-bill": {
            "kingdom": "bill",
            "stances": ["offensive"],
            "casualties": [{"upgrades": {}}, {"upgrades": {"pikemen": 1}}],
        },
    }


def test_it_can_be_fought_on_to_an_end_and_verified(yak):
    id_ = yak.json("battle", PLAIN, "--rolled", ROLLED)["id"]
    battle = yak.json("battle --resume", id_, "--rolled", "15,2")
    [exchange] = battle["exchanges"]
    assert (exchange["round"], exchange["dice"], battle["winner"]) == (6, [15, 40], "adam")
    yak("resolve")
    assert "Adam holds the field at The Plain." in yak("report")
    assert yak.json("verify")["ok"]


def test_adams_chance_is_the_one_that_the_file_states():
    file = tomllib.loads(PLAIN.read_text(encoding="utf-8"))
    offered = [read_victims(BOOK, side.get("casualties", [])) for side in file["sides"]]

    def chance(armies):
        if not all(armies):
            return Fraction(bool(armies[0]))
        places = [attacking(file["terrain"], enemy) for enemy in reversed(armies)]
        strengths = (total(army_strength(BOOK, *each)) for each in zip(armies, places, strict=True))
        # A draw changes nothing, so only the other rolls count.
        results = decisive(dice_for(BOOK, *strengths))
        wins = Fraction(0)
        for (winner, damage), ways in results.items():
            after, loser = list(armies), 1 - winner
            for _ in range(damage):
                if after[loser]:
                    victim, _ = choose_victim(BOOK, after[loser], offered[loser], places[loser])
                    after[loser] = hit(BOOK, after[loser], victim)
            wins += ways * chance(after)
        return wins / results.total()

    @cache
    def decisive(dice):
        every_roll = product(*(range(1, sides + 1) for sides in dice.sides))
        results = (judge(BOOK, dice, rolls) for rolls in every_roll)
        return Counter((result.winner, result.damage) for result in results if result.damage)

    armies = [read_units(BOOK, side["units"]) for side in file["sides"]]
    assert chance(armies) == Fraction(77703372709, 112297062500)
