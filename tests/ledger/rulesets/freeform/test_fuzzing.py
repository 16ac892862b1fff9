"""Whatever a GM writes is refused or played, with no traceback, hang or runaway number."""

import json
import math
from fractions import Fraction
from random import Random

import pytest

from ledger.core.base.errors import Refused
from ledger.core.events import outcomes
from ledger.rulesets.freeform.language.arithmetic import Unworkable
from ledger.rulesets.freeform.language.formulas import read_formula
from ledger.rulesets.freeform.play import reckoning
from tests.ledger.rulesets.freeform.games import game

NUMBERS = ["0", "1", "2", "7", "0.001", "1.5", "99%", "4096", "999999999999999"]
DICE = ["1d6", "d%", "3d6kh2", "2d2!", "40d1000000"]
SIGNS = ["+", "-", "*", "/", "^", "<", "=", ">=", "and", "or"]
CALLS = {"min": 2, "max": 3, "floor": 1, "ceil": 1, "round": 1, "mod": 2, "if": 3, "dice": 2}
LITTER = [*"()(),.;:{}<>=!%_'\"\\d9-^ \n\0\u00b2\u0663\u00bd\u200b\u0130\u00df\U0001f3b2", "9" * 99]
LITTER += ["if ", "else", "not ", "let ", "roll ", "me.", "kh", "1e9", "d0", "__class__"]


def formula(rng, atoms, depth=3):
    def part():
        return formula(rng, atoms, depth - 1)

    if depth == 0 or rng.random() < 0.25:
        return rng.choice(atoms)
    if rng.random() < 0.7:
        return f"({part()} {rng.choice(SIGNS)} {rng.choice(['', '', '-'])}{part()})"
    name = rng.choice(list(CALLS))
    return f"{name}({', '.join(part() for _ in range(CALLS[name]))})"


def mangled(rng, text):
    at = rng.randrange(len(text) + 1)
    return text[:at] + rng.choice(LITTER) + text[at + rng.randint(0, 2) :]


def test_any_text_is_a_formula_or_is_refused():
    rng, read = Random(1), 0
    for _ in range(3000):
        text = formula(rng, [*NUMBERS, *DICE, "gold", "target.gold"])
        try:
            parsed = read_formula(mangled(rng, mangled(rng, text)))
        except Refused:
            continue
        read += 1
        read_formula(parsed.text)
    assert 50 < read < 2000


def test_arithmetic_agrees_with_pythons():
    def pair(depth):
        """The same sum for us, and for Python on fractions."""
        if depth == 0:
            number = rng.choice(["0", "1", "2", "3", "12", "0.1", "2.5"])
            return number, f"Fraction('{number}')"
        (a, x), (b, y), sign = pair(depth - 1), pair(rng.randrange(depth)), rng.choice("+-*/")
        shape = rng.choice(["{} ? {}", "{} ? {}", "({} ? {})", "-{} ? {}", "max({}, {})"])
        if rng.random() < 0.1:
            return f"floor({a})", f"Fraction(floor({x}))"
        return shape.replace("?", sign).format(a, b), shape.replace("?", sign).format(x, y)

    rng, table = Random(2), game("")
    reckoner = reckoning.Reckoner(table.scope, table["avalon"])
    for ours, theirs in (pair(4) for _ in range(500)):
        try:
            expected = eval(theirs, {"Fraction": Fraction, "floor": math.floor})
        except ZeroDivisionError:
            with pytest.raises(Unworkable, match="divides by zero"):
                reckoner.value(read_formula(ours))
        else:
            assert reckoner.value(read_formula(ours)) == expected, ours


def rulebook(rng):
    sheet = [*NUMBERS, *["gold", "men"] * 4]
    anywhere = [*sheet, *DICE, "doom", "might", "turn"]
    aimed = [*anywhere, "count", "target.gold", "target.might"]

    def sum_(atoms):
        return f"gold + {formula(rng, atoms, 2)}"

    def posting(atoms, *more):
        track = rng.choice(["gold", "men", "doom", *more])
        return f"{track} {rng.choice(['+=', '-=', '='])} {formula(rng, atoms)} + men"

    written = {
        "values.might": sum_([*sheet, "doom"]),
        "tracks.men.max": f"2 + abs({sum_([*NUMBERS, 'gold'])})",
        "each-turn.a": f"{posting(anywhere)}; roll fate",
        "end-of-turn.a": f"if {sum_(anywhere)}: {posting(anywhere)}; say {{{sum_(sheet)}}}",
        "orders.a.write": "strike <target> <count> time(s)",
        "orders.a.requires": sum_([*sheet, "target.doom"]),
        "orders.a.costs.men": f"gold > {formula(rng, [*sheet, 'count'], 2)}",
        "orders.a.do": f"let x = {sum_(aimed)}; {posting([*aimed, 'x'], 'target.gold')}",
        "random.fate.roll": sum_(anywhere),
        "random.fate.rows.ill.on": "3 or less",
        "random.fate.rows.ill.do": posting(anywhere),
        "random.fate.rows.well.on": "4+",
    }
    if rng.random() < 0.5:
        key = rng.choice(list(written))
        written[key] = mangled(rng, written[key])
    return """
        tracks.gold = { start = 5, min = "none" }
        tracks.men.start = 2
        tracks.men.whole = true
        tracks.doom = { start = 3, seen-by = "gm" }
    """ + "\n".join(f"{k} = {json.dumps(text, ensure_ascii=False)}" for k, text in written.items())


def play_at_random(seed, games):
    """Returns how many of the set-ups were sound. `Table` checks every step as it is played."""
    rng, sound = Random(seed), 0
    for _ in range(games):
        try:
            table = game(rulebook(rng), fog=rng.random() < 0.5)
        except Refused:
            continue
        sound += 1
        orders = {"avalon": "strike Brim 2 times", "brim": "secret strike Avalon 1 time"}
        posts = {id_: post for id_, post in orders.items() if not table.read(id_, post).problems}
        for _ in range(3):
            judged = table.turn(defaults=True, **posts)
            for part in (part for each in judged.facts(outcomes.Posted) for part in each.terms):
                assert abs(part.amount) < 10**16
                assert part.amount.denominator <= 10**18
            assert all(abs(figure.value) < 10**15 for figure in table.scope.figures(table["brim"]))
    return sound


def test_any_set_up_is_played_or_refused():
    assert 20 < play_at_random(3, 120) < 100


def test_values_that_share_values_are_each_worked_out_once(monkeypatch):
    """Worked out afresh at each mention, the last would take 2 ^ 199 steps."""
    values = "\n".join(f"values.v{n + 1} = 'max(v{n}, v{n})'" for n in range(199))
    table = game(f"tracks.gold.start = 3\nvalues.v0 = 'gold'\n{values}")
    steps, apply = [], reckoning.apply
    monkeypatch.setattr(reckoning, "apply", lambda *given: steps.append(1) or apply(*given))
    assert [figure.value for figure in table.scope.figures(table["avalon"])] == [3] * 200
    assert len(steps) <= 3 * 200


def test_the_longest_formulas_in_the_deepest_tables_fit_the_stack():
    chain = "*1" * 199
    tables = [f"roll t{n + 1}" for n in range(9)] + [f"g+=v{chain}"]
    table = game(
        f"tracks.g = {{ start = 1, max = 'w{chain}' }}\neach-turn.a = 'roll t0'\n"
        f"values = {{ v = 'g{chain}', w = '9{chain}' }}\n"
        + "\n".join(
            f"random.t{n} = {{ roll = 1, rows.a = {{ on = 1, do = '{do}' }} }}"
            for n, do in enumerate(tables)
        )
    )
    table.turn()
    assert table["avalon"]["g"] == 2
