"""The chart of the known world."""

from tests.ledger.rulesets.kingdoms.worlds import (
    world,
)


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
