"""The GM's orders for a kingdom."""

from tests.ledger.rulesets.yak.road import realm
from tests.ledger.rulesets.yak.support import armies


def test_the_gm_commands_an_npc():
    table = realm(more='npcs = ["Wildfolk"]')
    table.decree("muster 2 berserkers for Wildfolk at Moor as Horde")
    table.decree("command Wildfolk march Horde to Ford")
    table.turn()
    assert armies(table, "wildfolk") == {"Horde": ("ford", "2 berserker units")}
