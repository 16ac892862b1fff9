from pathlib import Path

import pytest

from ledger.access.access import Access
from ledger.core.events import outcomes
from ledger.core.events.codec import plain
from ledger.core.events.envelope import visible
from ledger.orders.check import check
from tests.ledger.rulesets.freeform.games import game, reasons, set_up, told, working


def seen(judged, viewer):
    """All that a viewer learns, but for the ids."""
    return [(e.stream, e.rule, plain(e.fact)) for e in visible(judged.events, viewer)]


@pytest.mark.parametrize(
    ("seen_by", "fog", "viewers"),
    [
        ("sheet", False, "public gm avalon brim"),
        ("sheet", True, "gm avalon"),
        ("public", True, "public gm avalon brim"),
        ("owner", False, "gm avalon"),
        ("gm", False, "gm"),
    ],
)
def test_who_sees_a_track(seen_by, fog, viewers):
    table = game(f"tracks.gold = {{ start = 7, seen-by = '{seen_by}' }}", fog=fog)
    knowing = [v for v in table.viewers if table.seen_by(v).game.kingdom("avalon")["gold"] == 7]
    assert knowing == viewers.split()


def test_a_hidden_number_shows_only_in_what_it_does():
    def turn(doom):
        return game(f"""
            tracks = {{ gold.start = 9, doom = {{ start = {doom}, seen-by = "gm" }} }}
            values.dread = "doom / 10"
            each-turn.a = "gold -= floor(dread) + 1; doom += 1d6"
            orders.pray.do = "if doom > 25: doom -= 1"
            orders.flee.requires = "doom < 5" """).turn(avalon="pray\nflee")

    low, high = turn(20), turn(29)
    assert seen(low, "avalon") == seen(high, "avalon")
    assert working(low, "avalon", "gold") == [[("floor(dread) + 1", -3)]]
    explained = "A: -3 to Avalon's Gold (floor(dread) with dread = 2: -2; fixed: -1)."
    assert explained in told(low)
    assert reasons(low) == ["It requires doom < 5."]


THEFT = """
tracks.gold.start = 10
orders.steal = { write = "steal from <target>", costs.gold = 1, do = "target.gold -= 1d4 + 1" }
"""


def test_a_secret_order_shows_its_amounts_and_no_cause():
    table = game(THEFT)
    judged = table.turn(avalon="secret steal from Brim", dice={"/gold": 3})
    assert judged.postings("brim", "gold") == [("freeform.secret", -4)]
    assert "steal" not in str(seen(judged, "brim")).lower()
    assert "Steal: -4 to Brim's Gold (1d4: -3; fixed: -1)." in told(judged, "avalon")


def test_under_fog_a_victim_learns_what_struck_but_not_who():
    judged = game(THEFT, fog=True).turn(avalon="steal from Brim", dice={"/gold": 3})
    assert judged.postings("brim", "gold") == [("freeform.orders.steal", -4)]
    assert "avalon" not in str(seen(judged, "brim")).lower()
    assert "kingdom/brim" not in str(seen(judged, "avalon"))
    assert told(judged, "avalon") == ["It is done."]


def test_a_secret_undertaking_stays_secret_when_it_falls_due():
    table = game("tracks.gold = {}\norders.plot = { delay = 1, do = 'gold += 2; say Ha.' }")
    assert seen(table.turn(avalon="secret plot"), "brim") == []
    judged = table.turn()
    assert [rule for _, rule, _ in seen(judged, "brim")] == ["freeform.secret"]
    assert "Ha." in told(judged, "avalon")


def test_a_hidden_table_hides_its_roll_and_its_row():
    judged = game("""
        tracks.gold = {}
        each-turn.a = "roll plots"
        [random.plots]
        roll = "1d2"
        seen-by = "gm"
        rows.bribe = { on = "1-2", do = "gold += 3" }
        """).turn()
    assert len(judged.facts(outcomes.Rolled)) == 2
    assert [rule for _, rule, _ in seen(judged, "avalon")] == ["freeform.secret"] * 2


@pytest.mark.parametrize(
    ("who", "viewers"),
    [("me", "gm avalon"), ("target", "gm brim"), ("gm", "gm"), ("all", "public gm avalon brim")],
)
def test_tell_reaches_whom_it_names(who, viewers):
    table = game(f"orders.cry = {{ write = 'cry <target>', do = 'tell {who}: Wolf!' }}", fog=True)
    judged = table.turn(avalon="cry Brim")
    assert [v for v in table.viewers if "Wolf!" in told(judged, v)] == viewers.split()


def test_check_prices_an_order_without_a_hint_of_what_is_hidden(sh):
    sh.found(
        set_up("""
        tracks = { gold.start = 9, doom = { start = 50, seen-by = "gm" } }
        orders.flee = { requires = "doom < 5", costs.gold = 2, do = "gold += doom" }""")
    )
    checked = check(Access(Path("campaign.db")), "avalon", "flee")
    assert (checked.warnings, checked.before, checked.after) == ([], {"gold": 9}, {"gold": 7})


def test_why_does_not_pass_a_hidden_track_off_as_0(sh):
    sh.found(set_up("tracks.doom = { start = 50, seen-by = 'gm' }"))
    assert "Avalon's Doom is hidden from avalon" in sh.refused("why avalon doom --as avalon")
    assert sh.json("why avalon doom")["value"] == 50


@pytest.mark.parametrize("delay", [0, 1])
def test_under_fog_a_victim_does_not_learn_what_struck_in_secret(delay):
    table = game(THEFT.replace("costs.gold = 1", f"delay = {delay}"), fog=True)
    turns = table.turn(avalon="secret steal from Brim"), table.turn()
    assert [rule for _, rule, _ in seen(turns[delay], "brim")] == ["freeform.secret"]
