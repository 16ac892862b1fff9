"""The decrees that belong to no one chapter."""

from tests.ledger.rulesets.kingdoms.worlds import (
    places,
    world,
)


def test_an_event_changes_one_locations_biome():
    table = world()
    table.decree("biome of Vale 2 is the tangled woods")
    assert [each.biome for each in places(table, "Vale")][:2] == ["wild-grass", "tangled-woods"]
