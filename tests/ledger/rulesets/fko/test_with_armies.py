"""Where the realm meets its kings and armies."""

from random import Random

import pytest

from ledger.core.events import outcomes
from ledger.core.events.envelope import visible
from ledger.core.kit.wars import War
from ledger.rulesets import mix_of
from ledger.rulesets.fko.common import forces
from ledger.rulesets.fko.holdings.land import City, Settler
from ledger.rulesets.fko.holdings.realm import Boon, Lair, Riot, Seed, study_of
from ledger.rulesets.fko.holdings.war import King
from ledger.rulesets.fko.land.atlas import Atlas
from tests.ledger.rulesets.fko.gent import CAMPAIGN, Gent, heard, moved, world
from tests.support import Table


def host(count, at, more=""):
    return (
        f'designs = {{ Levy = "melee 0" }}\n{more}\n'
        f'armies = [{{ name = "Host", at = "{at}", units = ["{count} Levy"] }}]'
    )


def hunt(gent, face, post="pass"):
    dice = {"c3/chance": 1, "c3/table": 26, "/hunt": face, "/wound": 4, "/boost": 2}
    return gent.turn(dice=dice, avalon=post)


@pytest.mark.parametrize(
    ("face", "prize"),
    [(7, "wound"), (8, ""), (13, ""), (14, "morale"), (17, "morale"), (18, "lair")],
)
def test_event_hunt(face, prize):
    """A martial king adds 2."""
    gent = Gent()
    hunt(gent, face)
    avalon = gent["avalon"]
    assert (avalon["trophies"], avalon.one(King).confined) == (
        (0, 5) if prize == "wound" else (1, 0)
    )
    assert avalon.all(Boon) == [Boon("A great hunt", {"battle-morale": "+5"}, 3)] * (
        prize == "morale"
    )
    assert avalon.all(Lair) == [Lair("C3")] * (prize == "lair")


def test_a_hunt_may_be_declined():
    assert "who declines" in heard(hunt(Gent(), 1, "decline hunts"), "avalon")


def test_event_trophies():
    gent = Gent(avalon="stock = { trophies = 19 }")
    turn = gent.turn(avalon="exchange trophies\nexchange trophies")
    avalon = gent["avalon"]
    assert (avalon["trophies"], avalon["triumphs"], avalon.one(King).level) == (9, 1, 4)
    assert turn.failures == [("avalon", "fko.event.trophies")]


@pytest.mark.parametrize(("soldiers", "riots"), [(99, [Riot("C3")]), (100, [])])
def test_soldiers_quell_a_riot(soldiers, riots):
    gent = Gent(avalon=host(soldiers, "C3"))
    gent.decree("foretell riot for Avalon at C3")
    gent.turn()
    gent.turn(avalon="quell riot at C3")
    assert gent["avalon"].all(Riot) == riots


def test_the_default_split_pays_the_army():
    assert Gent(avalon=host(750, "C3")).turn().postings("avalon", "wealth")[:2] == [
        ("fko.income.default", 10 + 2),
        ("fko.army.upkeep", -10),
    ]


def test_a_march_explores_finds_a_seed_and_risks_events():
    gent = Gent(top=CAMPAIGN, map='seeds = { human = "F5", half-orc = "N7" }', avalon=host(9, "E5"))
    turn = gent.turn(avalon="march Host to H5")
    assert [seed.race for seed in gent["avalon"].all(Seed)] == ["human"]
    assert Atlas.of(gent.seen_by("avalon")).get("G6").terrain == "plains"
    assert any("/f5/" in roll.address for roll in turn.facts(outcomes.Rolled, "avalon"))


@pytest.mark.parametrize(("post", "lost"), [("pass", False), ("declare war on Avalon", True)])
def test_settler_lost(post, lost):
    gent = Gent(brim=host(5, "E5"))
    gent.turn(avalon="found Ford at E5", brim=post)
    assert len(gent["avalon"].all(City)) == (1 if lost else 2)
    assert gent["avalon"].all(Settler) == []


@pytest.mark.parametrize(("face", "warned"), [(25, False), (26, True)])
def test_attackers_may_catch_a_watch_posts_messenger(face, warned):
    gent = Gent(avalon='works = { F5 = "watch post" }', brim=host(5, "G5"))
    turn = gent.turn(dice={"messenger/f5": face}, brim="declare war on Avalon\nmarch Host to F5")
    assert ("troops of Brim came by" in heard(turn, "avalon")) == warned
    assert ("messenger" in heard(turn, "brim")) != warned


def test_settlers_go_by_ship():
    gent = Gent(
        fog=False,
        avalon="""cities = [{ name = "Port", at = "B7" }]
            works = { B7 = "harbor" }
            stock = { population = 1500, military-production = 100, cultural-value = 200 }""",
        more="[ships]\ncog = { price = 60, crew = 10, hold = 1100, hp = 40, speed = 50 }",
    )
    gent.turn(avalon="launch 1 cog at B7 into Navy\nraise settlers Ford at B7")
    turn = gent.turn(avalon="embark settlers Ford\nsail Navy to G8")
    assert (turn.failures, gent["avalon"].one(Settler).at) == ([], "G8")
    gent.turn(avalon="found Ford at H7")
    assert gent["avalon"].all(City)[-1] == City("Ford", "H7")


def test_an_assassin_who_gets_away_is_not_named():
    gent = Gent(avalon="stock = { wealth = 100 }")
    turn = gent.turn(dice={"/guard": 1, "/1": 100}, avalon="assassinate the king of Brim")
    assert gent["brim"].one(King).level == 3 - 2  # raised again in his capital
    assert not any("avalon" in repr(event).lower() for event in visible(turn.events, "brim"))


def test_militaristic_2_brings_formations():
    more = 'traits = "militaristic"\nworks = { C3 = "fortress", D3 = "fortress" }'
    gent = Gent(avalon=host(500, "C3", more))
    gent.turn_number = 25
    gent.turn(avalon="pick militaristic")
    assert study_of(gent["avalon"], "advanced-formations").level == 1
    assert moved(gent.turn(), "military-production", "income.military") == 11 + 4


def test_a_kingdom_joins_and_another_retires(sh):
    sh.found(world(top=CAMPAIGN, brim="conspirer = true"))
    sh("join Corrow --from - --why late", stdin='race = ["human", "elf"]')
    sh("retire Brim --heir Corrow --why gone")
    sh("resolve --defaults")
    sheet = sh("show Corrow")
    assert all(words in sheet for words in ("Elf people", "Highgate, a city", "Half Orc Seed"))
    assert sh.json("verify")["complete"]


def test_bots_grow_found_cities_and_go_to_war():
    ids = ("alder", "brack", "corrow")
    table = Table(
        f'name = "Bots"\nrules = ["fko"]\nfog = true\n{mix_of(["fko"]).realm.sample(ids)}'
    )
    while table.turn_number <= 100 and not table.game.world.all(War):
        posts = {}
        for id_ in ids:
            scope, rng = table.seen_by(id_), Random(f"{id_}{table.turn_number}")
            lines = table.mix.realm.bot(scope, scope.game.kingdom(id_), rng)
            posts[id_] = "\n".join(lines) or "pass"
        table.turn(defaults=True, **posts)
    assert table.game.world.all(War)
    for id_ in ids:
        assert len(table[id_].all(City)) > 1
        assert table[id_]["economy"] > 60
        assert forces.soldiers(table[id_]) > 0
