"""What is wrong with a set-up is found at `new`, with its place."""

import pytest

from tests.ledger.rulesets.freeform.games import faults, set_up


def table(roll, *spans):
    rows = ", ".join(f"r{number}.on = '{span}'" for number, span in enumerate(spans))
    return f"random.t = {{ roll = '{roll}', rows = {{ {rows} }} }}"


def nested(depth, do):
    effects = [*(do.format(n + 1) for n in range(depth)), ""]
    return "\n".join(
        f"random.t{n} = {{ roll = 1, rows.a = {{ on = 1, do = '{each}' }} }}"
        for n, each in enumerate(effects)
    )


@pytest.mark.parametrize(
    ("written", "place", "cause"),
    [
        ("values.a = 'a + 1'", "values.a", "round in a circle: a needs a"),
        ("values.a = 'b'\ntracks.b.max = 'a'", "", "round in a circle"),
        ("values.a = '1d6'", "values.a", "dice cannot be rolled here"),
        ("values.a = 'turn'", "values.a", "`turn` is known only to effects"),
        ("values.a = '9 ^ 9 ^ 9'", "values.a", "more than 15 digits"),
        ("values.gold = '1'", "values.gold", "already have gold"),
        ("values.d6 = '1'", "values.d6", "could not use 'd6' as a name"),
        ("values.a-b = '1'\nvalues.c = 'a-b'", "values.c", "write a_b for the name"),
        ("tracks.a = { start = 9, max = 5 }", "tracks.a", "the nearest that it can hold is 5"),
        ("tracks.a = { whole = true, min = 0.5 }", "tracks.a.min", "round it"),
        ("tracks.a.seen-by = 'gm'\ntracks.b.max = 'a'", "tracks.b.max", "would give away a"),
        ("each-turn.a = 'glod += 1'", "each-turn.a", "did you mean gold?"),
        ("each-turn.a = 'land += 1'", "each-turn.a", "only a track can be changed"),
        ("each-turn.a = 'gold + 1'", "each-turn.a", "an effect is `TRACK += FORMULA`"),
        ("each-turn.a = 'target.gold += 1'", "each-turn.a", "target is not a kingdom here"),
        ("each-turn.a = 'else: gold += 1'", "each-turn.a", "`else` must follow"),
        ("each-turn.a = 'if gold > 1 gold = 1'", "each-turn.a", "write `if CONDITION: EFFECTS`"),
        ("each-turn.a = 'say Hi; gold += 1'", "each-turn.a", "put the other effects first"),
        ("each-turn.a = 'say {gold'", "each-turn.a", "a brace has no partner"),
        ("each-turn.a = 'roll fate'", "each-turn.a", "no random table 'fate'"),
        ("each-turn.a = ['if 1: let x = 1', 'gold += x']", "each-turn.a", "no name 'x'"),
        ("each-turn.a = 3", "each-turn.a", "expected text in quotes"),
        ("orders.a.costs.silver = 1", "orders.a.costs.silver", "no track 'silver'"),
        ("orders.a.requires = '1d6 > 3'", "orders.a.requires", "dice cannot be rolled here"),
        ("orders.a.write = '<count> men'", "orders.a.write", "begins with a word of its own"),
        ("orders.a.write = 'stop war'", "orders.a.write", "`stop` already has a meaning"),
        ("orders.a.write = 'pay <gold>'", "orders.a.write", "already have gold"),
        ("orders.a.write = 'cry <text> aloud'", "orders.a.write", "must come last"),
        ("orders.a.takes.n = 'count'", "orders.a.takes.n", "`write` has no <n>"),
        ("orders.a.write = 'go'\norders.b.write = 'go'", "orders.b", "cannot be told from `go`"),
        ("orders.a = { write = 'go <target>', do = 'gold += target' }", "orders.a.do", "a kingdom"),
        (table("1d6", "1-3", "5-6"), "random.t", "no row covers 4"),
        (table("1d6 + 2", "3-7"), "random.t", "no row covers 8"),
        (table("1d6 - 1d4", "-2 to 5"), "random.t", "no row covers -3"),
        (table("4d6kh3", "4-18"), "random.t", "no row covers 3, and `4d6kh3` gives 3 to 18"),
        (table("1d6", "1-4", "4-6"), "random.t.rows.r1", "r0 covers 4 as well"),
        (table("1d6", "1-6", "7"), "random.t.rows.r1", "can never come up"),
        (table("1d6 + gold", "1+"), "random.t", "no row covers 0 or less"),
        (table("1d6!", "6 or less"), "random.t", "no row covers 7 or more"),
        (table("1d6", "6-1"), "random.t.rows.r0.on", "the lower result first"),
        (nested(1, "roll t0"), "random.t0", "might never end"),
        (nested(11, "roll t{}"), "random.t0", "through tables 10 deep"),
        (nested(7, "roll t{0}; roll t{0}"), "random.t0", "at most 200 effects"),
        ("theatre.purse = 'silver'", "theatre.purse", "no track 'silver'"),
        ("map.Ford.ways.Frod = 1", "map.Ford.ways.Frod", "no other place"),
        ("map = { A.ways.B = 1, B.ways.A = 2 }", "map.B.ways.A", "another length"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(written, place, cause):
    lines = faults(f"tracks.gold = {{}}\n{written}").splitlines()
    assert any(place in line and cause in line for line in lines), lines


def test_every_fault_is_reported_at_once_on_its_line(sh):
    written = set_up("""[tracks]
gold = {}
[orders."Hold Feast"]
do = [
  "gold += 1",
  "gold += (2",
]
[kingdoms.Corrow]
land = ["Atlantis"]
tracks.glod = 1""")
    error = sh.refused("new -", stdin=written)
    assert "line 9: orders.hold-feast.do" in error
    assert "line 12: kingdoms.Corrow.land" in error
    assert "line 13: kingdoms.Corrow.tracks.glod" in error
