"""Finding continents and regions."""

import pytest

from ledger.rulesets.kingdoms.holdings import Continent
from tests.ledger.rulesets.kingdoms.worlds import (
    dice_of,
    failed,
    person,
    places,
    region,
    world,
)

BIOMES = ["black-mountains", "marble-flats", "wild-grass", "silent-shrublands", "tangled-woods"]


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


def test_a_region_cannot_take_the_name_of_a_settlement_for_a_location():
    judged = world().turn(avalon='settle "Owl 2" at Vale 2\nexplore Owl with Ada')
    assert failed(judged) == ["world.region"]
