"""Set-up: races, maps, Conspirers and Seeds."""

import re

import pytest

from ledger.core.base.errors import Refused
from ledger.core.events.codec import Damaged, typed
from ledger.core.events.envelope import visible
from ledger.rulesets.fko.holdings.land import Ground, Map
from ledger.rulesets.fko.holdings.realm import Conspirer, Seed, people_of
from ledger.rulesets.fko.land.atlas import Atlas
from tests.ledger.rulesets.fko.gent import CAMPAIGN, Gent, heard, world
from tests.support import ROOT, Table

GENERATED = """
name = "Gent"
rules = ["fko"]
mode = "campaign"
fog = true
[kingdoms.Avalon]
race = ["elf", "dwarf"]
[kingdoms.Brim]
race = ["elf", "gnoll"]
"""


@pytest.mark.parametrize(("face", "races"), [(1, ["elf", "gnoll"]), (2, ["dwarf", "elf"])])
def test_race(face, races):
    table = Table(GENERATED, {"race/elf/1": face})
    assert [people_of(kingdom).race for kingdom in table.game.kingdoms] == races


def test_without_a_campaign_races_may_repeat_and_there_are_no_seeds():
    table = Table(GENERATED.replace('mode = "campaign"', ""))
    assert [people_of(kingdom).race for kingdom in table.game.kingdoms] == ["elf", "elf"]
    assert table.game.world.all(Seed) == []


def test_a_generated_map_follows_from_one_roll():
    tables = [
        Table(GENERATED, {"/map": n}, seed=s * 32) for n, s in ((7, "01"), (7, "02"), (8, "01"))
    ]
    first, same, other = (table.game.world.one(Ground) for table in tables)
    assert first == same != other
    on = {
        (good, square.terrain)
        for _, square in Atlas.of(tables[0].scope).known()
        for good in square.goods
    }
    assert on
    assert {terrain for good, terrain in on if good == "iron"} <= {"hills", "mountains"}


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"race": "gnome"}, "no gnome kingdoms"),
        ({"avalon": 'traits = "artistic, religious, commercial"'}, "starts with 2 traits"),
        ({"avalon": 'traits = "artistic 1, artistic 2"'}, "250 cultural value"),
        ({"avalon": "conspirer = true"}, "only where mode"),
        ({"avalon": 'cities = [{ name = "Wet", at = "G1" }]'}, "dry land"),
        ({"avalon": "research = { speed = 5 }"}, "no higher than level 4"),
        ({"map": 'goods = { A1 = "gems" }'}, "gems cannot lie on plains"),
        ({"map": "widths = { A1 = 40 }"}, "not a river"),
        ({"more": '[seeds]\nelf = { econmy = "+1" }'}, "did you mean economy"),
        ({"more": '[events.fires]\nchanges = { food = "lots" }'}, "lots"),
    ],
)
def test_a_faulty_set_up_is_refused(parts, cause):
    with pytest.raises(Refused, match=cause):
        Gent(**parts)


@pytest.mark.parametrize("fog", [True, False])
def test_seeds(fog):
    gent = Gent(
        fog=fog,
        top=CAMPAIGN,
        map='seeds = { human = "E5" }',
        avalon="stock = { population = 1500 }",
        brim="conspirer = true",
        more='[seeds]\nhalf-orc = { military = "+2" }',
    )
    turn = gent.turn(avalon="raise settlers Seekers\nsend settlers Seekers to E5")
    assert (gent["brim"]["military-production"], gent["avalon"]["military-production"]) == (13, 11)
    assert "finds the Human Seed at E5" in heard(turn, "avalon")
    gent.turn(
        {
            "t2-avalon-seed-human" if fog else "t2-avalon-secret-seed-human": [
                "Plenty.",
                "empower human seed with economy +4",
            ]
        }
    )
    assert gent["avalon"]["economy"] == 30
    gent.decree("award the human seed to Brim")
    assert [gent.figure("next-economy", id_).value for id_ in ("avalon", "brim")] == [26, 30]
    public = " ".join(repr(event.fact) for event in visible(gent.events, "public"))
    assert "Seed" not in public
    assert gent.seen_by("avalon").game.kingdom("brim").all(Conspirer) == []
    gent.decree("hide half-orc seed at B2")
    assert "It gives military +2." in heard(gent.turn(), "avalon")
    assert [seed.race for seed in gent["avalon"].all(Seed)] == ["half-orc"]


def test_the_template_is_played_under_fog(sh):
    sh("init fko")
    sh("new campaign.toml")
    assert "hidden" in sh.refused("show Brim --as Avalon")


def test_a_map_from_a_spreadsheet(sh, tmp_path):
    rows = ["hills + iron 8,grassland,forest,lake", "Avalon + capital,plains + wheat,desert,ocean"]
    (tmp_path / "map.csv").write_text("\n".join(rows))
    head = 'name = "Drawn"\nrules = ["fko"]\nspreadsheet = { map = "map.csv" }\n'
    (tmp_path / "drawn.toml").write_text(head + '[kingdoms.Avalon]\nrace = "elf"')
    sh("new", tmp_path / "drawn.toml")
    sh("resolve --defaults")
    tracks = sh.json("show avalon")["tracks"]
    assert (tracks["economy"], tracks["iron"]) == (2 + 2.5 + 1.5 + 2 + 6 + 3 + 0.5 + 0.5, 8)


def test_the_manuals_set_up_and_post_work():
    page = (ROOT / "docs" / "rulesets" / "fko.md").read_text(encoding="utf-8")
    setup, post = re.findall(r"```(?:toml)?\n(.*?)```", page, re.DOTALL)[:2]
    table = Table(setup)
    assert table.turn(defaults=True, avalon=post).failures == []
    assert table["brim"]["iron"] == 20 + 8


def test_a_game_that_moves_in_keeps_its_traits_and_its_land(sh):
    traits = 'traits = "scientific 1, scientific 2, artistic"'
    city = 'cities = [{ name = "Ford", at = "F6", squares = ["F7"] }]'
    sh.found(world(top="first-turn = 31", avalon=f"{traits}\n{city}"))
    sheet = sh("show Avalon")
    assert all(words in sheet for words in ("Scientific 2", "13 squares"))
    assert "Science Grant" not in sheet


def test_a_stored_map_that_is_too_large_to_draw_is_damage():
    with pytest.raises(Damaged):
        typed({"columns": 10**9, "rows": 8, "campaign": False}, Map)
