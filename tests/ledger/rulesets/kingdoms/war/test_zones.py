"""Movement in a fight."""

import pytest

from ledger.core.base.rules import Impossible
from ledger.rulesets.kingdoms.holdings import Arena
from tests.ledger.rulesets.kingdoms.worlds import (
    failed,
    person,
    world,
)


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
