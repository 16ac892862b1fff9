"""Creating a side, its characters' growth, its money, and its end."""

import pytest

from ledger.access.view import reading
from ledger.core.base.errors import Refused
from ledger.core.events import record
from ledger.files.found import template
from ledger.rulesets.erf.holdings.cities import City
from ledger.rulesets.erf.holdings.sides import Fallen, Loan
from ledger.rulesets.erf.holdings.units import Design, Stats, Unit
from ledger.rulesets.erf.holdings.world import Map, Site, TurnOrder
from ledger.rulesets.erf.tables import Tables
from ledger.rulesets.erf.traits import trees
from ledger.rulesets.erf.units import abilities, designs
from tests.ledger.rulesets.erf.field import RICH, Field, character, dice, mage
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


def test_e30_there_are_48_traits_in_12_trees():
    assert (len(trees.TREES), len(trees.PRIMARY), len(trees.DISCIPLINES)) == (12, 48, 24)


def test_e76_a_master_croakamancer_gives_four_designs():
    field = Field(casters=[mage("croakamancy")])
    post = "\n".join(f"design Ghoul{x} as infantry 2/2/2/2 with uncroaked" for x in "abcde")
    assert field.fails(post) == "design.limit"
    assert sum(design.subtype == "uncroaked" for design in field["red"].all(Design)) == 4


def test_e27_units_of_a_design_learn_alike_a_trait_to_a_level():
    field = Field("2 Piker C4")
    learnt = []
    for xp in (3, 6, 9):
        field.decree(f"award {xp} xp to Pikers of Red")
        one, other = field.units("red", "Piker")
        assert one.traits == other.traits
        learnt.append((one.level, list(one.traits)))
    path = ["hardiness", "melee-attack", "defense", "scouting"]
    assert learnt == [(2, path[:2]), (3, path[:3]), (4, path)]


def test_e26_a_design_may_improve_a_natural_trait_and_no_other_magic():
    field = Field()
    draft = "design Archon as flyer 2/1/0/3 with basic thinkamancy learning "
    assert field.fails(draft + "foolamancy") == "levels.traits"
    field.play(draft + "thinkamancy", defaults=True)
    field.decree("muster Archon for Red at C4")
    assert field.unit("red", "Archon").traits == {"thinkamancy": 2}
    field.play("thinkagram to Blue Hello.")


def test_e25_an_heir_gains_three_traits_a_level_but_not_for_the_past():
    field = Field(warlords=[character("Bram")])
    field.decree("award 6 xp to Bram of Red")
    field.play("name Bram heir", answers={"t1-red-heir": "700"})
    assert field.unit("red", "Bram").lessons == 3 * 2
    field.decree("award 9 xp to Bram of Red")
    field.play("train Bram in rulership, estates")
    assert field.unit("red", "Bram").lessons == 3 * 2 + 3 - 2


@pytest.mark.parametrize(
    ("xp", "gains", "stats"),
    [
        (3, "1 defense", Stats(4, 3, 3, 2)),
        (3, "1 move", None),
        (3, "2 attack", None),
        (9, "1 move, 1 hits", Stats(5, 3, 2, 3)),
        (9, "2 move", None),
        (9, "1 juice", None),
    ],
)
def test_e11_level_points(xp, gains, stats):
    field = Field("1 Piker C4")
    field.decree(f"award {xp} xp to Pikers of Red")
    if not stats:
        assert field.fails(f"assign {gains} to Piker") == "levels.points"
        return
    field.play(f"assign {gains} to Piker")
    piker = field.unit("red", "Piker")
    assert (piker.stats, abilities.size_name(field.scope.tables(Tables), piker)) == (stats, "small")


def test_e78_points_from_traits_keep_to_the_caps():
    field = Field(warlords=[character("Bram", leadership=4)])
    assert field.fails("assign 2 defense to Bram") == "levels.points"
    field.play("assign 1 defense, 4 hits to Bram")
    assert field.unit("red", "Bram").stats == Stats(9, 8, 5, 3)


def test_e29_the_gm_may_teach_across_classes_and_crown_a_caster():
    field = Field(casters=[mage("healomancy", 1)])
    assert field.fails("train Mage in leadership") == "levels.traits"
    field.decree("teach leadership to Mage of Red")
    field.decree("crown Mage of Red")
    assert field.unit("red", "Ruler").traits["leadership"] == 1


def test_size_bands_option():
    tables = Field(options='size-bands = "boundaries-up"').scope.tables(Tables)
    sizes = [designs.size(tables, hits) for hits in (4, 5, 9, 10, 24, 25)]
    assert sizes == ["small", "medium", "medium", "large", "large", "huge"]


def test_e17_e20_e34_income_and_upkeep():
    field = Field(
        "1 Piker C4, 2 Piker A1",
        levels="center = 2, granary = 1, storehouse = 2",
        ruler="rulership = 3, estates = 2",
    )
    # A Piker costs 448, so 44.8 a turn. (44.8 + 2 x 44.8 x 70%) x 80% is 86.016.
    assert field.play().postings("red", "shmuckers") == [("erf.income", 2925), ("erf.upkeep", -87)]


def test_a_garrisons_discount_stops_at_all_of_it():
    field = Field("1 Piker A1", levels="center = 9, storehouse = 9")
    assert field.play().postings("red", "shmuckers") == [("erf.income", 9000), ("erf.upkeep", 0)]


def test_unpaid_units_are_disbanded_dearest_first():
    field = Field("3 Brute C4, 2 Titan C4, 1 Piker C4", tables="start.shmuckers = 0")
    field.play()  # 3 x 226.8 + 2 x 270.4 + 44.8 is 1266, against 1000
    assert [len(field.units("red", each)) for each in ("Brute", "Titan", "Piker")] == [3, 1, 1]
    assert field["red"]["shmuckers"] == 1000 - 996


def test_e34_contracting_cheapens_hiring_and_loans():
    field = Field(ruler="rulership = 3, contracting = 3")
    answers = {"t1-red-hire-piker": "1000", "t1-red-loan": "10", "t1-red-hire-wren": "2000"}
    post = "hire 2 Pikers\nborrow 2000\nhire caster Wren as 5/8/4/3"
    paid = field.play(post, answers=answers).postings("red", "shmuckers")
    assert paid[1:] == [("erf.hiring", -700), ("erf.loans", 2000), ("erf.hiring", -1400)]
    assert (len(field.units("red", "Piker")), field.unit("red", "Wren").at) == (2, "A1")
    paid = field.play("repay 1500").postings("red", "shmuckers")
    assert paid[2:] == [("erf.loans", -140), ("erf.loans", -1500)]
    assert field["red"].one(Loan).owed == 500


def test_e34_diplomacy_quickens_natural_allies():
    field = Field(ruler="rulership = 4, diplomacy = 4")
    field.decree("allow Red design Gobwin as infantry 2/2/1/2")
    field.decree("ally Red with 0.5 Gobwins a turn at Redhold")
    counts = [(field.play(), len(field.units("red", "Gobwin")))[1] for _ in range(3)]
    assert counts == [0, 1, 2]  # 0.7 a turn


def test_the_heir_succeeds():
    field = Field(warlords=[character("Bram", heir=True)])
    field.decree("wound Ruler of Red by 9")
    assert field.unit("red", "Ruler").name == "Bram"


def test_a_ruler_may_abdicate():
    field = Field(warlords=[character("Bram", heir=True)])
    field.play("abdicate")
    assert (field.unit("red", "Ruler").name, field.unit("red", "Warlord").name) == (
        "Bram",
        "Red King",
    )
    assert field.fails("abdicate") == "ruler"


def test_a_side_with_no_ruler_falls_and_its_city_is_there_for_the_taking():
    field = Field("2 Ram H7, 1 Piker H7", "1 Piker A4")
    judged = field.turn(red="attack I7\nmove Piker to I7", blue="move Piker to A5", dice=dice(4, 1))
    assert judged.failures == [("blue", "erf.capture-and-fall")]
    assert field.seen_by("public").game.kingdom("blue").one(Fallen).turn == 1
    assert field.units("blue") == []
    assert [city.name for city in field["red"].all(City)] == ["Redhold", "Bluehold"]
    assert field.play().postings("blue", "shmuckers") == []


@pytest.mark.parametrize(("heir", "owner", "pikers"), [("red", "red", 1), (None, "", 0)])
def test_a_side_retires(heir, owner, pikers):
    field = Field("", "1 Piker F4")
    field.act(record.Ruled("GM", "a test", record.Retire("blue", heir)))
    assert field.game.world.get(Site, "site-i7").owner == owner
    assert (len(field.units("red", "Piker")), field.units("blue")) == (pikers, [])


def test_a_city_can_be_ceded():
    field = Field()
    field.play("cede Redhold to Blue")
    assert [city.name for city in field["blue"].all(City)] == ["Bluehold", "Redhold"]
    assert field.play().postings("red", "shmuckers") == []
    assert field["red"]["shmuckers"] == RICH + 1000


def test_the_sides_act_in_a_recorded_order_that_the_gm_can_change():
    for decree, first in ((None, "red"), ("sequence Blue", "blue")):
        field = Field("1 Piker C4", "1 Piker E4")
        if decree:
            field.decree(decree)
        field.play("move Piker to D4", "move Piker to D4")
        assert [side for side in ("red", "blue") if field.unit(side, "Piker").at == "D4"] == [first]


def test_the_gm_places_equips_restores_delivers_and_reshapes():
    field = Field("1 Piker C4")
    for decree in (
        "place Piker of Red at D4",
        "equip Piker of Red with Sword giving 2 attack",
        "wound Piker of Red by 3",
        "restore Piker of Red",
        "deliver Nowhere to Red",
        "reshape D5 as water",
    ):
        field.decree(decree)
    piker = field.unit("red", "Piker")
    assert (piker.at, piker.stats.attack, piker.wounds) == ("D4", 5, 0)
    assert len(field["red"].all(City)) == 2
    assert field.fails("move Piker to D5") == "move"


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
    with reading(tmp_path / "campaign.db") as view:
        assert view.now.game.world.one(Map).rows == (".l", "wh")


def test_e31_a_ranged_design_with_no_list_learns_the_attack_that_it_uses():
    field = Field("1 Archer C4, 1 Piker C4")
    field.decree("award 3 xp to troops of Red")
    assert field.unit("red", "Archer").traits == {"hardiness": 1, "ranged-attack": 1}
    assert field.unit("red", "Piker").traits == {"hardiness": 1, "melee-attack": 1}
