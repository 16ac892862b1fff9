"""What senmir lends to the core and to a battle system, and what a kingdom sees of the map."""

import pytest

from ledger.core.base.errors import Refused
from ledger.core.base.rules import SET_UP, Impossible
from ledger.core.base.shapes import fit
from ledger.core.maps.paths import route
from ledger.core.rulebook.clerk import Clerk
from ledger.rulesets.senmir import RULESET
from ledger.rulesets.senmir.holdings import Settlement
from tests.ledger.rulesets.senmir.realms import crowns, set_up, squares
from tests.support import Table

REALM, THEATRE = RULESET.realm, RULESET.realm.theatre


def with_terrain(terrain):
    return Table(set_up().replace('size = "8x6"', f'size = "8x6"\nterrain = {terrain}'))


def clerk_of(table):
    clerk = Clerk(table.game, table.mix, table._stamper(), table._dice(None))
    return clerk, *map(clerk.game.kingdom, ("avalon", "brim"))


def places(scope):
    return {place.id: place for place in scope.chart().places}


def test_a_march_goes_round_mountains_when_that_is_quicker():
    scope = with_terrain('{ mountains = ["D2", "E2"], hill = "H6" }').scope
    way = route("C2", "F2", lambda at: THEATRE.ways(scope, at))
    assert (way.cost, THEATRE.days(scope)) == (50, 30)
    assert [THEATRE.terrain(scope, at) for at in ("D2", "H6", "A1")] == [
        "mountains",
        "hills",
        "plains",
    ]


@pytest.mark.parametrize(
    ("terrain", "fault"),
    [
        ('{ lava = "D2" }', "no terrain 'lava'"),
        ('{ hills = "Z9" }', "off the map"),
        ('{ hills = "D2", marsh = "D2" }', "D2 is hills already"),
    ],
)
def test_faulty_terrain_is_refused(terrain, fault):
    with pytest.raises(Refused, match=fault):
        with_terrain(terrain)


def test_conquest_takes_held_land_and_leaves_free_land():
    clerk, avalon, _ = clerk_of(crowns())
    for square in ("E2", "D2", "C2"):
        THEATRE.conquer(clerk, avalon, square)
    assert squares(avalon) == {"C2", "C3", "E2"}
    ours = [each for each in THEATRE.strongholds(clerk) if each.owner == "avalon"]
    assert [(each.name, each.rank, each.capital) for each in ours] == [
        ("Camelot", 5, True),
        ("Mill End", 2, False),
        ("Highgate", 5, False),
    ]


def test_a_cession_is_whole_or_nothing():
    clerk, avalon, brim = clerk_of(crowns())
    with pytest.raises(Impossible, match="Avalon does not hold D4"):
        REALM.land.cede(clerk, avalon, brim, ["C3", "D4"])
    assert clerk.events == []
    REALM.land.cede(clerk, avalon, brim, REALM.land.slot(clerk, avalon).read("c3"))
    assert squares(brim) == {"C3", "E2", "E3"}


@pytest.mark.parametrize(("bequeathed", "size", "troops"), [(True, 4, 3), (False, 2, 2)])
def test_a_retiring_kingdom_keeps_nothing(bequeathed, size, troops):
    table = crowns()
    table.turn(avalon="raise 2 troops", brim="raise 2 troops")
    clerk, avalon, brim = clerk_of(table)
    REALM.release(clerk, avalon, brim if bequeathed else None)
    assert (squares(avalon), avalon.all(Settlement), avalon["troops"]) == (set(), [], 0)
    assert (brim["size"], brim["troops"]) == (size, troops)
    assert list(clerk.broken_invariants()) == []


def test_a_newcomer_needs_free_squares():
    def join(*at):
        clerk, *_ = clerk_of(crowns())
        capital = {"name": "Dun", "at": at[0]}
        keys = {"attributes": {"economy": 11}, "squares": list(at), "capital": capital}
        REALM.join(clerk, clerk.found("Dunmere", SET_UP), fit(keys, REALM.kingdom))
        return clerk.game.kingdom("dunmere")

    assert join("H5", "H6")["wealth"] == 11 + 5 * 2
    with pytest.raises(Refused, match="reed folk"):
        join("A3", "B3")


def test_under_fog_a_map_reaches_one_square_past_the_border():
    table = crowns(fog=True)
    before = places(table.seen_by("avalon"))
    assert (before["C1"].owner, before["D2"].owner, "E2" in before) == ("saltmarch", None, False)
    assert "reed folk" in before["B3"].marks[0].text
    table.turn(avalon="claim D2", brim="upgrade Ford")
    view = table.seen_by("avalon")
    assert (places(view)["E2"].name, "E3" in places(view)) == ("Highgate", False)
    assert (THEATRE.owner(view, "E2"), THEATRE.owner(view, "E3")) == ("brim", None)
    assert "houses" not in str(view.game.kingdom("avalon").holdings["seen-brim-settlement-e2"])
    assert places(table.seen_by("public")) == {}
    table.decree("grant E2 to Corrow")
    assert places(table.seen_by("avalon"))["E2"].owner == "corrow"
