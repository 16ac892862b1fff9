"""Discovery, Mapping, the set-up, the chart and the calculators."""

import pytest

from ledger.core.base.errors import Refused
from ledger.core.base.rules import Impossible
from ledger.core.events.envelope import visible
from ledger.rulesets.kingdoms.holdings import Arena, Continent
from tests.ledger.rulesets.kingdoms.worlds import (
    dice_of,
    failed,
    mapped,
    person,
    places,
    region,
    set_up,
    told,
    world,
)
from tests.support import Table

BIOMES = ["black-mountains", "marble-flats", "wild-grass", "silent-shrublands", "tangled-woods"]
OMENS = """night-change anti-torch truth croaking listening stone-ink spawn twin prowling-swamp
    frost coiling-paths hunger returning blossoming call phoenix tree sleeping-gate banquet
    day-change""".split()  # noqa: SIM905


def explored(table, **faces):
    dice = {f"owl/{key.replace('_', '-')}": face for key, face in faces.items()}
    return table.turn(avalon="explore Owl with Ada", dice=dice)


def test_world_continent_has_d10_plus_10_regions():
    table = world()
    assert dice_of(table.decree("continent Ysmar", rolled=(4,))) == [10]
    assert table.game.world.get(Continent, "continent-ysmar").size == 14


@pytest.mark.parametrize("face", range(1, 11))
def test_world_biome_is_rolled_once_for_all_locations(face):
    table = world()
    judged = explored(table, biome=face, locations=3, water=3)
    assert dice_of(judged, "owl/biome") == [10]
    assert [each.biome for each in places(table, "Owl")] == [BIOMES[(face - 1) // 2]] * 4
    assert (region(table, "Owl").water, person(table).at) == ("", "at-owl-1")


@pytest.mark.parametrize(
    ("water", "kind", "expected"),
    [(1, 1, "river"), (2, 5, "river"), (2, 6, "lake"), (1, 8, "lake"), (2, 9, "coast"), (3, 9, "")],
)
def test_world_water(water, kind, expected):
    table = world()
    explored(table, water=water, water_kind=kind)
    assert region(table, "Owl").water == expected


def test_world_biome_takes_a_d12_from_the_eleventh_region_until_the_continent_is_full():
    table = world()
    sides = [dice_of(table.decree(f"region R{n} on Oru"), "biome") for n in range(4, 12)]
    assert sides == [[10]] * 7 + [[12]]
    explored(table, biome=11)
    assert region(table, "Owl").biome == "frozen-isolation"
    assert failed(table.turn(avalon="explore Lark with Ada")) == ["world.continent"]
    assert dice_of(table.decree("region Other on Far"), "biome") == [10]


def test_world_region_is_named_once():
    assert failed(world().turn(avalon="explore mere with Ada")) == ["world.region"]


def test_an_unrelated_order_moves_no_die():
    alone, together = world(), world()
    alone.turn(brim="explore Owl with Osk")
    together.turn(brim="explore Owl with Osk", avalon="explore Lark with Ada")
    assert places(alone, "Owl") == places(together, "Owl")
    assert person(alone, "Osk", "brim") == person(together, "Osk", "brim")


def test_world_encounter_comes_from_the_gms_list_or_the_gm():
    post = "travel Ada to Vale 2\nsearch with Ada"
    table = world(more='[lists]\n"Wild Grass" = ["a hare", "a tinker"]')
    judged = table.turn(avalon=post, dice={"encounter-ada": 2})
    assert told(judged, "world.encounter") == ["At Vale 2, Ada comes on a tinker."]
    assert list(world().turn(avalon=post).questions) == ["t1-avalon-encounter-ada"]
    assert told(world().turn(avalon=post, defaults=True), "world.encounter") == []
    assert failed(world().turn(avalon="search with Ada")) == ["world.encounter"]


def test_mapping_1_gives_an_omen():
    table = world()
    judged = mapped(table, 1, dice={"ada/omen": 3})
    assert (dice_of(judged, "mapping"), dice_of(judged, "omen")) == ([8], [20])
    assert (list(person(table).omens), len(places(table, "Vale"))) == (["truth"], 5)


def test_mapping_2_gives_a_disease():
    table = world()
    mapped(table, 2, answers={"t1-avalon-disease-ada": "the grey cough"})
    assert (person(table).diseases, len(places(table, "Vale"))) == (("the grey cough",), 5)


def test_mapping_3_rolls_until_the_biome_differs():
    table = world()
    mapped(table, 3, dice={"biome/1": 5, "biome/2": 6, "biome/3": 9})
    assert [each.biome for each in places(table, "Vale")] == ["wild-grass"] * 4 + ["tangled-woods"]


def test_mapping_4_is_entered_only_from_its_region_and_left_freely():
    table = world()
    mapped(table, 4, "Peaks")
    assert failed(table.turn(avalon="travel Ada to Peaks 4")) == ["mapping.hard-to-reach"]
    table.decree("next 15 days")
    post = "travel Ada to Peaks 1\ntravel Ada to Peaks 4\ntravel Ada to Mere 2"
    assert (failed(table.turn(avalon=post)), person(table).at) == ([], "at-mere-2")


def test_mapping_5_leads_one_way_in_a_day_even_to_a_place_that_is_hard_to_reach():
    table = world(stage="young-adult")
    mapped(table, 5)
    mapped(table, 4, "Peaks")
    assert failed(table.turn(brim="passage from Vale 5 to Mere 2")) == ["mapping.passage"]
    post = "\n".join(f"passage from Vale 5 to {to}" for to in ("Vale 2", "Peaks 4", "Mere 2"))
    assert failed(table.turn(avalon=post)) == ["mapping.passage"] * 2
    table.decree("put Ada at Vale 5")
    judged = table.turn(avalon="travel Ada to Peaks 4\ntravel Ada to Vale 5")
    assert told(judged, "mapping.passage") == ["It will take Ada 1 day by the hidden passage."]
    assert dice_of(judged) == [6]


def test_mapping_6_costs_one_power_even_in_a_new_region():
    table = world()
    mapped(table, 6, "Peaks")
    judged = table.turn(avalon="settle Oldstone at Peaks 4")
    assert judged.postings("avalon", "power") == [("kingdoms.mapping.ruins", -1)]


@pytest.mark.parametrize(("most", "found"), [(12, 6), (5, 5)])
def test_mapping_7_finds_another_within_the_limit(most, found):
    table = world(more=f"[tables.kingdoms]\nworld.most-locations = {most}")
    mapped(table, 7)
    assert [e.name for e in places(table, "Vale")] == [f"Vale {n + 1}" for n in range(found)]


def test_mapping_8_puts_the_beast_to_the_gm():
    table = world()
    assert list(mapped(table, 8).questions) == ["t1-avalon-lair-ada"]
    mapped(table, 8, defaults=True)
    assert places(table, "Vale")[-1].lair


def test_mapping_is_refused_at_twelve_locations():
    table = Table(set_up().replace('"none", locations = 4', '"none", locations = 12'))
    assert (failed(mapped(table, 6)), len(places(table, "Vale"))) == (["world.region"], 12)


def test_an_event_changes_one_locations_biome():
    table = world()
    table.decree("biome of Vale 2 is the tangled woods")
    assert [each.biome for each in places(table, "Vale")][:2] == ["wild-grass", "tangled-woods"]


@pytest.mark.parametrize(
    ("spd", "zones"), [(0, 0), (1, 1), (3, 1), (4, 2), (7, 2), (8, 3), (10, 3), (11, 4), (15, 4)]
)
def test_zones_speed(sh, spd, zones):
    assert sh.json(f"calc kingdoms zones spd={spd}")["zones"] == zones
    table = world(spd=spd)
    table.decree("zones 4x4 at Camelot")
    path = ["A1", "B1", "B2", "C2", "C3", "D3"]
    post = "\n".join(f"dash Ada to {zone}" for zone in (path[zones + 1], path[zones], path[zones]))
    assert failed(table.turn(avalon=post)) == ["zones.speed", "zones.steps"]
    assert person(table).zone == path[zones]


def test_zones_map_is_four_by_four_at_most_and_foes_keep_to_their_speed():
    table = world(spd=7)
    with pytest.raises(Impossible, match="4 x 4 zones at most"):
        table.decree("zones 5x4 at Camelot")
    table.decree("zones 4x4 at Camelot")
    table.decree("foe Wyrm spd 15 in D4 at Camelot")
    table.decree("shift Wyrm to C1 at Camelot")
    with pytest.raises(Impossible, match="A4 is 5 zones from C1"):
        table.decree("shift Wyrm to A4 at Camelot")
    assert failed(table.turn(avalon="dash Ada to E1\ndash Ada to B1")) == ["zones.map"]
    table.decree("clear zones at Camelot")
    assert (person(table).zone, failed(table.turn(avalon="dash Ada to A1"))) == ("", ["zones.map"])


def test_zones_the_gm_places_characters_and_takes_out_foes():
    table = world(spd=1, more='[fights]\nCamelot = "4x4"')
    table.decree("foe Wyrm spd 15 in D4 at Camelot")
    table.decree("fell wyrm at Camelot")
    table.decree("stand Ada in C3")
    assert failed(table.turn(avalon="dash Ada to C4")) == []
    assert table.game.world.one(Arena).foes == ()


def test_a_region_cannot_take_the_name_of_a_settlement_for_a_location():
    judged = world().turn(avalon='settle "Owl 2" at Vale 2\nexplore Owl with Ada')
    assert failed(judged) == ["world.region"]


def test_mapping_tells_the_mapper_what_was_found_and_everyone_who_found_it():
    table = world(fog=True)
    assert "ancient ruins" in told(mapped(table, 6), "mapping.roll")[0]
    assert "Avalon adds to the map Vale 5" in str([e.fact for e in visible(table.events, "brim")])


def test_calculators(sh):
    assert [sh.json(f"calc kingdoms omen roll={n}")["name"] for n in range(1, 21)] == OMENS
    assert sh.json("calc kingdoms biome roll=5 found=0")["name"] == "wild-grass"
    assert sh.json("calc kingdoms biome roll=12 found=10")["name"] == "frozen-isolation"
    assert "d10, which cannot show 11" in sh.refused("calc kingdoms biome roll=11 found=9")
    assert "d20, which cannot show 0" in sh.refused("calc kingdoms omen roll=0")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Dark = ", "# ", "three seasons"),
        ("marble flats", "marbel flats", "did you mean marble-flats"),
        ("locations = 3", "locations = 13", "at most 12 locations"),
        ("size = 12", "size = 2", "Oru has 2 regions, and all are found"),
        ('at = "Mere"', 'at = "Vale 1"', "Avalon holds Camelot"),
        ("Highgate", "Vale 9", "kept for Vale's locations"),
        ("[prices]", "[fights]\nCamelot = '5x5'\n[prices]", "4 x 4 zones at most"),
        ("Highgate", "camelot", "a place called camelot already"),
        ('parent = "Ada"', 'parent = "Wren"', "no character 'Wren'"),
        ("[prices]", "[lists]\nbeests = ['a']\n[prices]", "did you mean beasts"),
        ("[prices]", "[tables.kingdoms]\ntravel.local = 'soon'\n[prices]", "travel.local"),
        ("[prices]", "[tables.kingdoms]\nrolls.sea-exit.land = 0\n[prices]", "no voyage would end"),
        ("[prices]", "[tables.kingdoms]\nrolls.mapping.gold = 1\n[prices]", "and not gold"),
        ("per-lifestep = 0", "per-lifestep = -1", 'a whole number or "ask"'),
    ],
)
def test_a_faulty_set_up_is_refused_with_its_cause(old, new, fault):
    with pytest.raises(Refused) as refusal:
        Table(set_up().replace(old, new))
    assert fault in str(refusal.value)


def test_the_chart_is_a_graph_of_the_known_world():
    table = world(invented=["boats"], at="Mere 2")
    table.decree("range from Peaks to Inland")
    table.turn(avalon="sail Ada to Strand 1", defaults=True)
    chart = table.scope.chart()
    by_name, ids = {p.name: p for p in chart.places}, {p.id for p in chart.places}
    assert (chart.shape, len(chart.places)) == ("graph", 5 + 15 + 1)
    assert all(set(link.ends) <= ids for link in chart.links)
    assert (by_name["Camelot (Vale 1)"].owner, by_name["Strand 2"].group) == ("avalon", "Far")
    assert [mark.symbol for mark in by_name["Bound for Strand 1"].marks] == ["fleet", "leader"]
    assert ("region-peaks", "region-inland") in [link.ends for link in chart.links]


def test_world_sight_under_fog_shows_the_map_but_not_distant_people():
    def strangers():
        marks = (mark for place in table.seen_by("brim").chart().places for mark in place.marks)
        return [m.text for m in marks if m.owner == "avalon" and m.symbol == "leader"]

    table = world(fog=True)
    table.turn(avalon="explore Owl with Ada\nsettle Ford at Vale 2")
    assert "Ford (Vale 2)" in [place.name for place in table.seen_by("public").chart().places]
    assert "Ada" not in str(
        [e.fact for e in table.events if e.audience in (("public",), ("brim",))]
    )
    assert strangers() == []
    table.turn(avalon="travel Ada to Highgate")
    assert strangers() == ["Ada at Highgate (Mere 1)"]


def test_the_gm_adds_a_character_with_3d6_in_each_stat():
    table = world()
    faces = (1, 2, 3, 4, 5, 6, 6, 6, 6)
    table.decree('character "Tam" of Brim as young adult at Vale 2', rolled=faces)
    tam = person(table, "Tam", "brim")
    assert (tam.stage, tam.at) == ("young-adult", "at-vale-2")
    assert tam.stats == {"str": 6, "dex": 15, "wil": 18}


def test_the_gm_sets_one_stat_and_leaves_the_rest():
    table = world()
    table.decree("stat Ada dex 4")
    table.decree("stat Ada spd 7")
    assert (person(table).stats, person(table).spd) == ({"str": 10, "dex": 4, "wil": 12}, 7)
