"""Creating a side and its map, joining and retiring."""

import pytest

from ledger.access.access import Access
from ledger.core.base.errors import Refused
from ledger.core.events import record
from ledger.files.found import template
from ledger.rulesets.erf.holdings.units import Unit
from ledger.rulesets.erf.holdings.world import Map, Site, TurnOrder
from tests.ledger.rulesets.erf.field import Field
from tests.support import Table

TEMPLATE = template(["erf"])


def test_e72_e73_starting_levels_and_trait_points():
    table = Table(TEMPLATE)
    maud, bram, oriel = table["alder"].all(Unit)[:3]
    assert [(u.level, sum(u.traits.values()), u.lessons) for u in (maud, bram, oriel)] == [
        *[(3, 9, 0), (2, 4, 0), (2, 4, 0)]
    ]
    assert oriel.juice == 2 * 10 + 5 * 5  # E35 and E78
    assert table["alder"]["shmuckers"] == 5000


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"10/3/4/3"', '"10/4/4/3"', "20 points, and 10/4/4/3 is 21"),
        ('"10/3/4/3"', '"11/2/4/3"', "5 to 10 base Hits"),
        ('"10/3/4/3"', '"4/9/4/3"', "5 to 10 base Hits"),
        ('"10/3/4/3"', '"10/2/5/3"', "Defense is at most 4"),
        ('"10/3/4/3"', '"10 3 4 3"', "hits/attack/defense/move"),
        ("hardiness = 3", "hardiness = 4", "no trait point left"),
        ("hardiness = 3", "eyemancy = 1", "not open to a ruler"),
        ("eyemancy = 2, foolamancy = 2", "eyemancy = 1, foolamancy = 2", "cannot outrank"),
        ("eyemancy = 2, foolamancy = 2", "leadership = 1", "not open to a caster"),
        ("leadership = 2, offensive-tactics = 2", "rulership = 1", "not open to a warlord"),
        (
            'juice = 5 } }]\nunits = [{ design = "P',
            'juice = 6 } }]\nunits = [{ design = "P',
            "has 5",
        ),
        ("Ram = {", 'Extra = { stats = "1/1/1/1" }\nRam = {', "5 standard designs"),
        ('["cloth golem"]', '["plant"]', "0 plant designs, one for each rank of Flower Power"),
        ('name = "Bram"', 'name = "Piker"', "has a Piker already"),
        ('name = "Bram"', 'name = "Two Axes"', "could not tell"),
        ('at = "B2"', 'at = "A5"', "No city can stand on water"),
        ('at = "B2"', 'at = "Z9"', "off the map"),
        ('". . l f f . . ."', '". . l f x . . ."', "no terrain has the letter 'x'"),
        ('"w w s . . . l f"', '"w w s"', "this row has 3 hexes"),
    ],
)
def test_a_set_up_that_breaks_a_rule_is_refused(old, new, cause):
    assert TEMPLATE.count(old) == 1
    with pytest.raises(Refused, match=cause):
        Table(TEMPLATE.replace(old, new))


@pytest.mark.parametrize(("heir", "owner", "pikers"), [("red", "red", 1), (None, "", 0)])
def test_a_side_retires(heir, owner, pikers):
    field = Field("", "1 Piker F4")
    field.act(record.Ruled("GM", "a test", record.Retire("blue", heir)))
    assert field.game.world.get(Site, "site-i7").owner == owner
    assert (len(field.units("red", "Piker")), field.units("blue")) == (pikers, [])


def test_a_newcomer_acts_last():
    field = Field()
    ruler = {"name": "Jade", "stats": "5/8/4/3"}
    keys = {"cities": [{"name": "Greenhold", "at": "I1"}], "ruler": ruler}
    field.act(record.Ruled("GM", "a test", record.Join("Green", keys=keys)))
    assert field.game.world.one(TurnOrder).sides == ("red", "blue", "green")
    assert field.play().postings("green", "shmuckers") == [("erf.income", 1000)]


def test_the_map_may_be_drawn_in_a_spreadsheet(sh, tmp_path):
    (tmp_path / "map.csv").write_text("plains,Light Forest\nwater,hills\n")
    (tmp_path / "campaign.toml").write_text("""
        name = "Drawn"
        rules = ["erf"]
        spreadsheet = { map = "map.csv" }
        kingdoms.Red.cities = [{ name = "Redhold", at = "A1" }]
        kingdoms.Red.ruler = { name = "Rufus", stats = "5/8/4/3" }
    """)
    sh("new campaign.toml")
    with Access(tmp_path / "campaign.db").reading() as view:
        assert view.now.game.world.one(Map).rows == (".l", "wh")
