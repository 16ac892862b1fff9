"""The calendar, the five skips, lifesteps, and whole games."""

from random import Random

import pytest

from ledger.rulesets.kingdoms import bot
from ledger.rulesets.kingdoms.common import almanac
from ledger.rulesets.kingdoms.holdings import Character
from ledger.rulesets.kingdoms.orders import ORDERS
from tests.ledger.rulesets.kingdoms.worlds import failed, mapped, person, set_up, today, told, world
from tests.support import ROOT, Table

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


def test_dates_name_the_phase_the_season_and_the_year():
    table = world()
    for ruling in ("next 1 phase", "next 1 phase", "skip months", "skip years", "next 4 months"):
        table.decree(ruling)
        table.turn()
    assert [table.scope.date(turn) for turn in (2, 3, 4, 5)] == [
        "the Afternoon of day 1 to the Night of day 1 of Thaw, year 1",
        "Months, to day 1 of Blaze, year 1",
        "Years, to day 1 of Blaze, year 16",
        "day 1 of Blaze, year 16 to day 1 of Dark, year 16",
    ]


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


def test_ages_outlast_the_present_infants_and_a_line_goes_on():
    table = world(income=2)
    table.turn(avalon="child Tam of Ada", defaults=True)
    table.decree("skip ages")
    post = "child Pip of Tam in lifestep 4\nchild Kit of Tam\n" + "downtime Tam to study\n" * 5
    judged = table.turn(avalon=post, defaults=True)
    assert [(e.name, e.stage) for e in table["avalon"].all(Character)] == [("Pip", "child")]
    assert (today(table), table["avalon"]["power"]) == (7 + 75 * YEAR, 20 + 5 * 2)
    assert failed(judged) == ["character.birth", "character.in-play"]


def test_downtime_allowance_is_one_a_lifestep_and_none_for_infants():
    table = world()
    assert failed(table.turn(avalon="map Vale with Ada\nchild Tam of Ada", defaults=True)) == [
        "time.skip"
    ]
    table.decree("skip years")
    post = "map Vale with Ada\nmap Mere with Ada\nmap Vale with Tam"
    assert failed(table.turn(avalon=post, dice={"mapping": 6})) == ["downtime.allowance"] * 2


@pytest.mark.parametrize(("face", "lives"), [(6, False), (1, True)])
def test_time_old_age_spares_only_the_day_change(face, lives):
    table = world(stage="elder")
    mapped(table, face, dice={"ada/omen": 20})
    assert bool(person(table)) == lives


def test_land_power_is_asked_for_each_lifestep():
    table = world(income="ask")
    table.decree("skip years")
    table.turn(answers={"t1-avalon-power-1": "6", "t1-brim-power-1": "0"})
    assert table["avalon"]["power"] == 26


def test_bots_play_generations_on_what_they_know_and_give_every_order():
    names = ["Alder", "Brack", "Corrow", "Dun"]
    table = Table(f'name = "Bots"\nrules = ["kingdoms"]\nfog = true\n{bot.sample(names)}')
    rng, verbs, given, failures = Random(1), set(), 0, 0
    for turn in range(1, 31):
        if turn == 20:
            table.decree("grant Seat 2 to Alder")  # a capital is seldom lost by chance
        scopes = {name.lower(): table.seen_by(name.lower()) for name in names}
        posts = {id_: [*bot.play(own, own.game.kingdom(id_), rng)] for id_, own in scopes.items()}
        posts = {id_: "\n".join(lines) or "pass" for id_, lines in posts.items()}
        lines = [line for id_, post in posts.items() for line in table.read(id_, post).lines]
        verbs |= {line.order.verb for line in lines}
        judged = table.turn(defaults=True, **posts)
        given, failures = given + len(lines), failures + len(judged.failures)
    assert {form.kind.verb for form in ORDERS} - verbs == set()
    assert failures < given / 10
    assert all(table[name].all(Character) for name in names)


def test_the_demo_has_a_sea_crossing_an_omen_and_a_skip_of_years(sh):
    sh("demo kingdoms")
    assert sh.json("status")["turn"] == 6
    rules = {entry["rule"].removeprefix("kingdoms.") for entry in sh.json("log")}
    assert rules >= {"sea.visit", "sea.landfall", "omen.tree", "mapping.roll", "war.roll"}
    assert "Years, to day 1 of Blaze, year 16" in sh("report --turn 4")


def test_a_check_tries_downtime_as_if_the_vote_carried(sh):
    sh.found(set_up())
    assert "takes a lifestep" in sh("check avalon -", stdin="colonize Peaks 1 as Crag with Ada")
    post = "vote years\ncolonize Peaks 1 as Crag with Ada"
    assert "would fail" not in sh("check avalon -", stdin=post)


def test_the_manuals_set_up_founds_a_game_under_way():
    manual = (ROOT / "docs" / "rulesets" / "kingdoms.md").read_text(encoding="utf-8")
    table = Table(manual.split("```toml")[1].split("```")[0])
    table.turn()
    assert table.scope.date(1) == "day 1 to day 11 of Blaze, year 3"
