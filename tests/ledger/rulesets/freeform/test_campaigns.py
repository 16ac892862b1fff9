"""Freeform in a whole campaign: amended, over other rules, and on a map."""

from fractions import Fraction

import pytest

from ledger.core.events import outcomes, record
from tests.ledger.rulesets.freeform.games import faults, game, reasons, set_up
from tests.support import FORD, ROOT, Table

MILLS = """
tracks = { gold.start = 10.5, mills = {} }
each-turn.income = "gold += 1"
[orders.mill]
write = "build <count> mills"
costs.gold = "count"
delay = 1
do = "mills += count"
"""


@pytest.fixture
def mills(sh):
    sh.found(set_up(MILLS))
    return sh


def tracks(sh, kingdom="avalon"):
    return sh.json("show", kingdom)["tracks"]


def test_an_amendment_holds_from_the_open_turn_and_the_past_still_replays(mills):
    mills("resolve")
    mills("rule option each-turn.income 'gold += 100' --why voted")
    mills("rule option tracks.faith '{ start = \"gold * 2\" }' --why voted")
    ruled = mills("rule option orders.pray '{ do = \"faith += 1\" }' --why voted")
    assert "to { delay = 0, limit = 0, do = faith += 1, repealed = false }." in ruled
    mills("order avalon pray")
    mills("resolve")
    assert tracks(mills) == {"gold": "111.5", "mills": 0, "faith": 24}
    assert mills.json("replay 1")["matches"]
    assert mills.json("verify")["complete"]


@pytest.mark.parametrize(
    ("key", "value", "gold"), [("max", "4", 4), ("min", "12", 12), ("whole", "true", 10)]
)
def test_new_bounds_act_at_once(mills, key, value, gold):
    mills("rule option --why voted", f"tracks.gold.{key}", value)
    assert tracks(mills)["gold"] == gold


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("each-turn.income", "gold += rent", "no name 'rent'"),
        ("values.rent", "rent + 1", "round in a circle"),
        ("tracks.gold.seen-by", "gm", "this cannot change"),
        ("tracks.luck.start", "1d6", "cannot roll its start"),
        ("orders.mill.write", "build <number> mills", "no name 'count'"),
    ],
)
def test_a_faulty_amendment_changes_nothing(mills, name, value, cause):
    assert cause in mills.refused("rule option --why voted", name, value)


@pytest.mark.parametrize(
    ("value", "built", "said"),
    [
        ('{ do = "mills += 2 * count" }', 6, "Mills +6"),
        ("{ repealed = true }", 0, "That order is no longer in the rules."),
        (
            '{ write = "build <n> mills", costs.gold = "n", do = "mills += n" }',
            0,
            "It is now written `build <n> mills`.",
        ),
    ],
)
def test_an_order_under_way_meets_the_rules_of_the_day(mills, value, built, said):
    mills("order avalon 'build 3 mills'")
    mills("resolve")
    mills("rule option orders.mill --why voted", value)
    mills("resolve")
    assert tracks(mills)["mills"] == built
    assert said in mills("report")


def over_the_ford(definitions):
    return FORD.replace('"senmir"', '"senmir", "freeform"', 1) + definitions


def test_house_rules_read_and_change_the_hosts_numbers_and_move_none_of_its_dice():
    plain = Table(FORD)
    housed = Table(over_the_ford('[each-turn]\ntithe = "wealth += population / 100 + 1d1"'))
    before, after = plain.turn(defaults=True), housed.turn(defaults=True)
    figures = {each.name.lower(): each.value for each in plain.scope.figures(plain["avalon"])}
    assert figures["population"] > 0
    assert housed["avalon"]["wealth"] == plain["avalon"]["wealth"] + figures["population"] / 100 + 1
    theirs = [roll for roll in after.facts(outcomes.Rolled) if "freeform" not in roll.address]
    assert theirs == before.facts(outcomes.Rolled)
    assert housed.scope.rule("freeform.each-turn.tithe").house


@pytest.mark.parametrize(
    ("definitions", "cause"),
    [
        ("[tracks.wealth]", "the rules already have wealth"),
        ("[values]\npopulation = '1'", "the rules already have population"),
        ("[each-turn]\na = 'population += 1'", "only a track can be changed"),
        ("[orders.grab]\nwrite = 'upgrade <count>'", "cannot be told from `upgrade"),
        ("[theatre]\npurse = 'wealth'", "the other rules see to this"),
    ],
)
def test_house_rules_cannot_clash_with_their_host(sh, definitions, cause):
    assert cause in sh.refused("new -", stdin=over_the_ford(definitions))


MAP = """
tracks.gold.start = "10 * land"
map = { Camelot.ways.Ford = 2, Ford.town = 1, Highgate.ways.Ford = 1 }
"""
SETTLED = "[kingdoms.Avalon]\nland = ['Camelot', 'ford']\n[kingdoms.Brim]\nland = ['Highgate']"


def owners(table):
    return {place.name: place.owner for place in table.seen_by("public").chart().places}


def test_land_is_counted_charted_and_granted_even_under_fog():
    table = game(MAP, SETTLED, fog=True)
    assert (table["avalon"]["gold"], table["brim"]["gold"]) == (20, 10)
    assert len(table.scope.chart().links) == 2
    table.decree("grant Ford to Brim")
    assert owners(table) == {"Camelot": "avalon", "Ford": "brim", "Highgate": "brim"}


def test_a_place_has_one_owner():
    assert "Ford belongs to Avalon" in faults(MAP, SETTLED.replace("Highgate", "Ford"))


def test_land_is_ceded_only_by_its_owner():
    table = game(MAP, SETTLED)
    assert reasons(table.turn(brim="cede Ford to Avalon")) == ["Ford is not Brim's to give."]
    table.turn(avalon="cede Ford to Brim")
    assert owners(table)["Ford"] == "brim"


def test_only_a_tradable_track_can_be_given():
    table = game("tracks = { gold = { start = 5, tradable = true }, fame.start = 5 }")
    assert table.read("avalon", "give 2 fame to Brim").problems
    table.turn(avalon="give 2 gold to Brim")
    assert (table["avalon"]["gold"], table["brim"]["gold"]) == (3, 7)


def test_a_kingdom_leaves_its_land_to_its_heir_or_to_a_newcomer():
    table = game(MAP, SETTLED)
    table.act(record.Ruled("GM", "a test", record.Retire("brim")))
    table.act(record.Ruled("GM", "a test", record.Join("Corrow", keys={"land": ["Highgate"]})))
    assert table["corrow"]["gold"] == 10
    table.act(record.Ruled("GM", "a test", record.Retire("avalon", heir="corrow")))
    assert set(owners(table).values()) == {"corrow"}


def test_the_demo_is_under_80_lines():
    written = (ROOT / "campaigns" / "freeform" / "campaign.toml").read_text(encoding="utf-8")
    assert len(written.splitlines()) < 80


def test_a_what_if_on_the_demo_changes_a_price_and_is_adopted(sh):
    """Gannet and Skerry launch 2 boats each and Tolm 4, so each saves that much silver."""
    sh("demo freeform")
    assert "Skerry is caught wrecking" in sh("report --turn 2")
    before = tracks(sh, "tolm")["silver"]
    cheaper = "replay 1 --option 'orders.launch.costs.silver=3 * count'"
    saved = {
        (each["kingdom"], each["track"]): Fraction(each["replayed"]) - Fraction(each["recorded"])
        for each in sh.json(cheaper)["changes"]
    }
    assert saved == {("gannet", "silver"): 2, ("skerry", "silver"): 2, ("tolm", "silver"): 4}
    sh(cheaper, "--adopt", "--why", "a misprint")
    assert Fraction(tracks(sh, "tolm")["silver"]) == Fraction(before) + 4
    assert "3 * count with count = 2" in sh("why tolm silver")
    assert sh.json("verify")["complete"]


WAR = """
tracks = { gold.start = 100, soldiers = { whole = true, max = 3 } }
theatre = { purse = "gold", troops = "soldiers" }
"""


def test_yak_troops_are_paid_from_the_purse_and_limited_by_the_track():
    table = game(WAR, rules=("freeform", "yak"))
    assert (
        table.turn(avalon="recruit 4 infantry", brim="recruit 3 infantry").failures[0][0]
        == "avalon"
    )
    assert (table["avalon"]["gold"], table["avalon"]["soldiers"]) == (100, 0)
    assert table["brim"]["gold"] == 100 - 3 * 2  # 1d each, and 1d is 2 gold
    assert table["brim"]["soldiers"] == 3


def test_without_a_map_each_kingdom_has_a_home_to_march_on():
    kingdoms = (
        "[kingdoms.Avalon]\narmies = [{ name = 'Host', units = ['30 infantry'] }]\n[kingdoms.Brim]"
    )
    table = game("", kingdoms, rules=("freeform", "yak"))
    table.turn(avalon="declare war on Brim\nmarch Host to Brim", defaults=True)
    assert owners(table) == {"Avalon": "avalon", "Brim": "avalon"}
