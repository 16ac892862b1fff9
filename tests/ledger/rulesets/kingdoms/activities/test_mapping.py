"""The eight results of Mapping."""

import pytest

from ledger.core.events.envelope import visible
from tests.ledger.rulesets.kingdoms.worlds import (
    dice_of,
    failed,
    mapped,
    person,
    places,
    set_up,
    told,
    world,
)
from tests.support import Table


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


def test_mapping_tells_the_mapper_what_was_found_and_everyone_who_found_it():
    table = world(fog=True)
    assert "ancient ruins" in told(mapped(table, 6), "mapping.roll")[0]
    assert "Avalon adds to the map Vale 5" in str([e.fact for e in visible(table.events, "brim")])
