"""A character's stats."""

from tests.ledger.rulesets.kingdoms.worlds import (
    person,
    world,
)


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
