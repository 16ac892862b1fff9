from ledger.core.maps.paths import route, routes

WAYS = {
    "home": [("wood", 1), ("ford", 1), ("town", 5)],
    "wood": [("town", 2)],
    "ford": [("town", 2), ("home", 1)],
    "town": [],
}.__getitem__


def test_the_cheapest_route_wins_and_names_settle_a_tie():
    assert route("home", "town", WAYS) == (3, ("home", "ford", "town"))


def test_there_is_no_route_against_a_one_way_road():
    assert route("town", "home", WAYS) is None


def test_routes_come_nearest_first_and_stop_at_the_budget():
    assert [found.end for found in routes("home", WAYS, 3)] == ["home", "ford", "wood", "town"]
    assert [found.end for found in routes("home", WAYS, 2)] == ["home", "ford", "wood"]
