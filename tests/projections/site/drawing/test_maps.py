import re
from itertools import combinations
from math import dist
from typing import get_args
from xml.etree import ElementTree

import pytest

from ledger.core.maps.charts import Chart, Link, Mark, Place, Symbol, Tint
from ledger.core.rulebook.contract import packaged
from projections.site.drawing.layout import SIZE, Frame, spread
from projections.site.drawing.maps import draw
from projections.site.reading.archive import Banner
from projections.site.rendering import render

BANNERS = {"avalon": Banner("avalon", "Avalon", "AV", "k0")}


def drawn(chart, kind):
    svg = ElementTree.fromstring(draw(chart, BANNERS).svg)
    return [each for each in svg if kind in each.get("class").split()]


def test_every_tint_has_a_colour_and_every_symbol_a_shape():
    shapes = re.findall(
        r'<symbol id="(\w+)"', packaged("projections.site.rendering", "templates/symbols.svg")
    )
    assert set(shapes) == set(get_args(Symbol))
    assert set(re.findall(r"\.t-(\w+) ", render.stylesheet())) == set(get_args(Tint))


@pytest.mark.parametrize(("shape", "edges"), [("squares", 4 + 4 - 2), ("hexes", 6 + 6 - 2)])
def test_a_border_runs_round_a_kingdom_and_not_through_it(shape, edges):
    chart = Chart(shape, (Place("B2", owner="avalon"), Place("C2", owner="avalon")), 4, 4)
    [border] = drawn(chart, "border")
    assert border.get("d").count("M") == edges
    assert [each.text for each in drawn(chart, "initials")] == ["AV", "AV"]


@pytest.mark.parametrize("cell", [(2, 2), (3, 2)])
def test_hexes_touch_their_six_neighbours_and_even_columns_sit_lower(cell):
    frame = Frame(True, range(1, 5), range(1, 5))
    gaps = [dist(frame.centre(cell), frame.centre(other)) for other in set(frame.around(cell))]
    assert gaps == pytest.approx([SIZE] * 6)
    assert frame.centre((2, 1))[1] - frame.centre((1, 1))[1] == SIZE / 2


def test_a_vast_grid_is_cut_down_to_what_is_known():
    chart = Chart("squares", (Place("AA100"),), 500, 500)
    labels = [each.text for each in drawn(chart, "axis")]
    assert labels == ["Y", "Z", "AA", "AB", "AC", "98", "99", "100", "101", "102"]


def test_a_graphs_regions_never_overlap_and_every_link_is_drawn():
    places = tuple(Place(f"r{n}", f"Region {n}", group=f"Land {n % 3}") for n in range(30))
    links = tuple(Link((f"r{n}", f"r{(n + 3) % 30}"), by_water=n == 0) for n in range(30))
    chart = Chart("graph", places, links=links)
    assert min(dist(*pair) for pair in combinations(spread(chart).values(), 2)) > 2 * SIZE
    counts = [len(drawn(chart, kind)) for kind in ("region", "road", "by-water", "group")]
    assert counts == [30, 30, 1, 3]


@pytest.mark.parametrize("shape", ["squares", "graph"])
def test_names_stay_text_and_a_stale_sighting_says_so(shape):
    place = Place("A1", "<b>", "<b>", marks=(Mark("army", "<b>", "avalon", True),), group="<b>")
    shown = draw(Chart(shape, (place,), 2, 2), BANNERS)
    assert "<b>" not in shown.svg + shown.places
    assert "&lt;b&gt; (Avalon), as last seen" in shown.places
