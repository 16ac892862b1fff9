"""Colonizing, as a downtime activity."""

from tests.ledger.rulesets.kingdoms.worlds import failed, holds, world


def test_downtime_colonize_is_free_but_never_where_land_was_held():
    table = world(stage="young-adult")
    table.decree("skip years")
    table.turn(avalon="colonize Peaks 2 as Crag with Ada")
    assert (holds(table, "avalon"), table["avalon"]["power"]) == (["Vale 1", "Peaks 2"], 20)
    table.turn(avalon="cede Crag to Brim")
    assert holds(table, "brim") == ["Mere 1", "Peaks 2"]
    table.decree("skip years")
    post = "colonize Peaks 3 as Scree with Ada\ncolonize Highgate as Quay with Wren"
    assert failed(table.turn(avalon=post)) == ["downtime.colonize", "land.occupied"]


def test_downtime_colony_price_is_the_gms_to_set():
    table = world(more="[tables.kingdoms]\nsettling.colony = 4")
    table.decree("skip years")
    table.turn(avalon="colonize Peaks 2 as Crag with Ada")
    assert table["avalon"]["power"] == 20 - 4
