"""How long a turn lasts, and the five skips."""

import pytest

from ledger.core.base.rules import Impossible
from ledger.rulesets.kingdoms.common import almanac
from tests.ledger.rulesets.kingdoms.worlds import person, set_up, today, told, world

YEAR = 360


@pytest.mark.parametrize(
    ("rulings", "days", "stage", "tech"),
    [
        (["next 10 days"], 10, "child", 0),
        (["next 2 weeks", "skip none"], 14, "child", 0),
        (["next 10 days", "skip weeks"], 60, "child", 0),
        (["skip weeks", "skip weeks"], 120, "child", 0),
        (["next 70 days", "skip months"], 120, "child", 0),
        (["skip years"], 15 * YEAR, "young-adult", 0),
        (["skip ages for 3 lifesteps"], 45 * YEAR, "elder", 1),
    ],
)
def test_time_skip(rulings, days, stage, tech):
    table = world()
    for ruling in rulings:
        table.decree(ruling)
        table.turn()
    assert (today(table), person(table, "Wren").stage) == (days, stage)
    assert almanac.clock(table.scope).tech == tech
    table.turn()
    assert today(table) == days + 7


def test_time_seasons_are_announced():
    table = world()
    table.decree("next 4 months")
    assert told(table.turn(), "time.seasons") == [
        "The middle of Thaw is marked by the eel run.",
        "Blaze begins (dust). It opens with the first cicada.",
    ]


def test_time_skip_is_the_players_choice_unless_they_differ_or_the_gm_rules():
    table = world()
    table.turn(avalon="vote months", brim="vote for Months")
    assert today(table) == 120
    split = {"avalon": "vote years", "brim": "vote weeks"}
    assert table.turn(**split).questions["t2-avalon-time"].choices == ("play-on", "weeks", "years")
    table.turn(**split, answers={"t2-avalon-time": "weeks"})
    table.turn(avalon="vote years", defaults=True)
    assert today(table) == 187
    table.decree("next 1 day")
    table.turn(avalon="vote years", brim="vote years")
    assert today(table) == 188


def test_a_check_tries_downtime_as_if_the_vote_carried(sh):
    sh.found(set_up())
    assert "takes a lifestep" in sh("check avalon -", stdin="colonize Peaks 1 as Crag with Ada")
    post = "vote years\ncolonize Peaks 1 as Crag with Ada"
    assert "would fail" not in sh("check avalon -", stdin=post)


def test_time_turn_lasts_360_days_at_most():
    table = world()
    with pytest.raises(Impossible, match="Over 360 days call for a `skip` ruling"):
        table.decree("next 361 days")
    table.decree("next 360 days")
    table.turn()
    assert today(table) == 360
