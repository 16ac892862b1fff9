"""Tracks, values, effects and random tables."""

from fractions import Fraction

import pytest

from ledger.core.events import outcomes
from tests.ledger.rulesets.freeform.games import game, told, working


@pytest.mark.parametrize(
    ("keys", "effect", "value"),
    [
        ("start = 5", "gold -= 9", 0),
        ("start = 5, min = -2", "gold -= 9", -2),
        ("start = 5, min = 'none'", "gold -= 9", -4),
        ("start = 5, max = 7", "gold += 9", 7),
        ("start = 5, whole = true", "gold += 1.9", 6),
        ("start = 5, whole = true", "gold -= 1.9", 4),
        ("start = 5, whole = true, max = '15 / 2'", "gold += 9", 7),
        ("start = 2.5", "gold = 2 * gold + 1", 6),
        ("start = 5, min = 3, max = '2 * mines'", "mines = 0", 3),
        ("start = 5, max = '2 * mines'", "mines -= 2", 2),
        ("start = 5, max = '30 / mines'", "mines = 0; gold += 1", 5),
        ("start = '4 * mines'", "", 12),
    ],
)
def test_a_track_keeps_its_bounds(keys, effect, value):
    table = game(f"tracks.gold = {{ {keys} }}\ntracks.mines.start = 3\neach-turn.a = '{effect}'")
    table.turn()
    assert table["avalon"]["gold"] == value


def test_a_fallen_cap_lowers_the_caps_that_follow_from_it():
    table = game("""
        tracks.a = { start = 9, max = "b" }
        tracks.b = { start = 9, max = "c" }
        tracks.c.start = 9""")
    table.adjust("avalon", c=-7)
    assert table["avalon"].tracks == {"a": 2, "b": 2, "c": 2}


def test_a_start_may_be_rolled_or_a_kingdoms_own():
    kingdoms = "[kingdoms.Avalon]\n[kingdoms.Brim]\ntracks.gold = 3"
    rules = "tracks.gold.start = '2d6'\ntracks.fame.start = 'gold + 1'"
    table = game(rules, kingdoms, dice={"avalon/start/gold": 5})
    assert table["avalon"].tracks == {"gold": 10, "fame": 11}
    assert table["brim"].tracks == {"gold": 3, "fame": 4}


def test_a_value_follows_its_tracks_within_one_rule():
    table = game("""
        tracks = { gold.start = 1, log = {} }
        values = { rate = "2", double = "rate * gold", ratio = "1 / (gold - 9)" }
        each-turn.a = "gold += double; gold += double; log = double" """)
    table.turn()
    assert table["avalon"].tracks == {"gold": 9, "log": 18}
    on_sheet = table.scope.figures(table["avalon"])
    assert [(figure.name, figure.value) for figure in on_sheet] == [("double", 18)]


@pytest.mark.parametrize(("gold", "said"), [(0, "poor"), (5, "middling"), (20, "rich")])
def test_one_branch_runs_even_if_it_changes_the_test(gold, said):
    table = game(f"""
        tracks.gold.start = {gold}
        each-turn.a = '''
          # a comment
          if gold < 5: gold += 5; say {{me}} is poor.
          else if gold < 10: gold += 5; say {{me}} is middling.
          else: say {{me}} is rich.
          if 0: say Never.'''""")
    assert told(table.turn()) == [f"Avalon is {said}.", f"Brim is {said}."]


def test_let_rolls_once_and_words_show_numbers():
    table = game("""
        tracks.gold = {}
        each-turn.a = "let n = 1d6; gold += n + n; say Found {n}; a third is {n / 3}."
        """)
    judged = table.turn(dice={"/n": 4})
    assert len(judged.facts(outcomes.Rolled, "avalon")) == 1
    assert working(judged, "avalon", "gold") == [[("n", 4), ("n", 4)]]
    assert told(judged)[0] == "Found 4; a third is 1.333."


def test_the_order_of_a_turn():
    table = game("""
        each-turn.a = "say each"
        end-of-turn.a = "say end"
        orders.slow = { delay = 1, do = "say delayed" }
        orders.aim = { write = "aim <target>", do = "say aimed" }
        orders.plain.do = "say plain" """)
    table.turn(avalon="slow")
    said = told(table.turn(avalon="aim Brim\nplain"))
    assert said == ["each", "each", "delayed", "plain", "aimed", "end", "end"]


def test_the_first_place_moves_on_and_turns_have_dates():
    table = game("options.turn-names = ['wet', 'dry']\neach-turn.a = 'say {me}'")
    assert [told(table.turn())[0] for _ in range(3)] == ["Avalon", "Brim", "Avalon"]
    assert [table.scope.date(turn) for turn in (2, 3)] == ["dry of year 1", "wet of year 2"]


FATE = """
tracks.gold.start = 10
[random.fate]
roll = "1d6"
rows.theft = { on = "2 or less", do = "gold -= 3" }
rows.calm.on = "3\u20134"
rows.envoy = { on = 5, do = ["let gift = ask What does the envoy bring {me}?", "gold += gift"] }
rows.omen = { on = "6+", do = "roll omens" }
[random.omens]
roll = "gold / 4"
rows.dim = { on = "2 or less", do = "gold += 100" }
rows.bright.on = "3 or more"
[each-turn]
luck = "roll on fate"
"""


@pytest.mark.parametrize(
    ("face", "row", "gold"), [(1, "Theft", 7), (2, "Theft", 7), (4, "Calm", 10), (6, "Omen", 110)]
)
def test_a_table_applies_the_row_rolled(face, row, gold):
    table = game(FATE)
    assert told(table.turn(dice={"/fate": face}))[0] == f"Fate: {row}."
    assert table["avalon"]["gold"] == gold


@pytest.mark.parametrize(("answer", "gold"), [("2.5", "12.5"), ("yes", 11), ("no", 10)])
def test_a_row_waits_for_the_gm(answer, gold):
    table, dice = game(FATE), {"/fate": 5}
    asked = table.turn(dice=dice).questions
    assert {id_: question.text for id_, question in asked.items()} == {
        "t1-avalon-fate-gift": "What does the envoy bring Avalon?",
        "t1-brim-fate-gift": "What does the envoy bring Brim?",
    }
    table.turn({"t1-avalon-fate-gift": answer}, dice, defaults=True)
    assert (table["avalon"]["gold"], table["brim"]["gold"]) == (Fraction(gold), 10)


def test_the_gm_rolls_on_a_table():
    table = game(FATE)
    table.decree("roll fate for Brim", rolled=(1,))
    assert (table["avalon"]["gold"], table["brim"]["gold"]) == (10, 7)
    noted = told(table.decree("roll on fate for Brim", rolled=(5,)))
    assert noted[1] == "For the GM to settle: What does the envoy bring Brim?"
