"""Battles and sieges on the campaign's map."""

import pytest

from ledger.core.events import outcomes, record
from ledger.core.events.envelope import visible
from ledger.rulesets.fko.holdings.land import City, Works
from ledger.rulesets.fko.holdings.war import Siege
from tests.ledger.rulesets.fko.marches import (
    BY_ROUND,
    MACHINES,
    RICH,
    WAR,
    Marches,
    battles,
    before_a_fortress,
    heard,
    host,
    reasons,
)

ROUT = {"avalon/1/attack": 20, "/attack": 1, "/damage": 2}  # Avalon kills two in each round
KING = ", king = true"


def test_armies_at_peace_pass_each_other():
    table = Marches(avalon=RICH + host(at="F1"), brim=RICH + host(at="G1"))
    judged = table.turn(avalon="march Host to I1")
    assert (battles(judged), table.army().at) == ([], "I1")


@pytest.mark.parametrize(
    ("theirs", "post", "dice", "at", "sides"),
    [
        ("G1", "pass", {}, "G1", ("avalon", "brim")),
        ("H1", "march Host to A1", {}, "G1", ("avalon", "brim")),
        (
            "G1",
            "march Host to A1",
            {"1/brim/army-host": 3, "1/avalon/army-host": 4},
            "F1",
            ("brim", "avalon"),
        ),
    ],
)
def test_enemies_halt_where_they_meet(theirs, post, dice, at, sides):
    table = Marches(top=BY_ROUND, avalon=RICH + host(at="F1"), brim=RICH + host(at=theirs))
    judged = table.turn(dice=dice, avalon=WAR + "march Host to N1", brim=post)
    assert battles(judged) == [(f"the plains of {at}", sides)]


def test_the_routed_flee_to_a_city_and_rally_there():
    table = Marches(avalon=RICH + host(at="F3"), brim=RICH + host(at="G3", more=", morale = -50"))
    table.turn({"t1-avalon-triumph-g3": "yes"}, ROUT, avalon=WAR + "march Host to G3")
    theirs = table.army("host", "brim")
    # Five rounds take 30 morale. The lines meet in the first, so four blows fall.
    assert (theirs.routed, theirs.morale, theirs.at[0], theirs.people) == (True, -80, "H", 92)
    assert (table.army().morale, table["avalon"]["triumphs"], table.king().level) == (66, 1, 4)
    assert "heeds no orders" in reasons(table.turn(brim="march Host to A1"))
    table.turn()
    theirs = table.army("host", "brim")
    assert (theirs.at, theirs.routed, theirs.morale) == ("L3", False, -50)


def test_a_victor_who_nearly_broke_does_not_desert():
    weary = ", morale = -72"
    table = Marches(
        avalon=RICH + host(at="G3", more=weary), brim=RICH + host("99 Foot", "G3", weary)
    )
    table.turn(avalon=WAR)
    assert table.army().morale == -54


def test_the_victor_takes_a_fallen_king():
    table = Marches(avalon=RICH + host("300 Foot", "G3"), brim=RICH + host("1 Foot", "G3", KING))
    table.decree("cull 1 from Host of Brim")
    table.turn(dice=ROUT | {"/damage": 60}, avalon=WAR)
    assert (table.king("brim").bearer, table.army().bodies) == ("avalon", ("brim",))


def test_the_gm_sets_the_field_with_an_answer():
    table = Marches(avalon=RICH + host(at="G3"), brim=RICH + host("5 Foot", "G3"))
    assert list(table.turn(defaults=False, avalon=WAR).questions) == ["t1-avalon-field-g3"]
    decree = "field at G3 with night, wind east, strength 20, ground forest C3:F9"
    judged = table.turn({"t1-avalon-field-g3": ["A wild night", decree]}, avalon=WAR)
    assert "wind 20 to the east, in the dark. It has forest C3:F9." in heard(judged, "brim")


@pytest.mark.parametrize(
    ("ours", "theirs", "obeyed"),
    [("", "", True), (KING, "", True), ("", KING, False), (KING, KING, True)],
)
def test_a_player_commands_unless_only_the_enemys_king_is_there(ours, theirs, obeyed):
    table = Marches(top=BY_ROUND, avalon=host(at="G3", more=ours), brim=host(at="G3", more=theirs))
    table.turn(avalon=WAR)
    judged = table.turn(avalon="unit 1 form tight")
    assert ("takes tight formation" in heard(judged)) == obeyed
    assert judged.failures == [("avalon", "fko.battle.command")] * (not obeyed)


def test_the_gm_commands_a_generals_units():
    table = Marches(top=BY_ROUND, avalon=host(at="E3"), brim=host(at="E3", more=KING))
    table.turn(avalon=WAR + "appoint Kay to lead Host")
    table.decree("command Avalon to unit 1 form loose")
    assert "takes loose formation" in heard(table.turn())


def test_a_plan_is_secret_and_is_followed():
    table = Marches(top=BY_ROUND, avalon=host(at="G3"), brim=host(at="G3"))
    judged = table.turn(avalon=WAR + "secret plan Host to tight, units of 40, retreat at 90")
    assert "retreat" not in repr(list(visible(judged.events, "brim")))
    assert all(
        f"Avalon {unit} Foot in tight" in heard(judged)
        for unit in ("1 is 34", "2 is 33", "3 is 33")
    )
    assert ["Avalon withdraws" in heard(table.turn()) for _ in range(3)] == [False, False, True]


def test_a_battle_under_fog_is_seen_by_its_sides_alone():
    table = Marches(fog=True, avalon=RICH + host(at="G3"), brim=RICH + host("5 Foot", "G3"))
    judged = table.turn(avalon=WAR)
    assert "holds the field" in heard(judged, "brim")
    assert "G3" not in heard(judged, "public")


def test_a_fortress_shelters_its_defenders():
    table = Marches(
        avalon=RICH + host(at="J3"), brim="stock = { standard-production = 250 }\n" + host(at="J3")
    )
    judged = table.turn(avalon=WAR, brim="build fortress at J3")
    attacks = [roll.text for roll in judged.facts(outcomes.Rolled) if "/attack" in roll.address]
    assert {text.startswith("Avalon") for text in attacks if "wall +6" in text} == {True}


@pytest.mark.parametrize(
    ("units", "turns"), [("50 Foot", 3), ("49 Foot", None), ("50 Foot, 1 catapult", 1)]
)
def test_a_capital_falls_to_a_siege(units, turns):
    table = Marches(avalon=RICH + host(units, "K3"), more=MACHINES)
    cities = []
    for post in (WAR + "march Host to Highgate", "pass", "pass"):
        table.turn(avalon=post)
        cities.append(len(table["avalon"].all(City)))
    assert (cities.index(2) + 1 if 2 in cities else None) == turns


def test_a_siege_is_lifted_and_a_conquest_can_be_razed():
    table = Marches(avalon=RICH + host(at="L3"))
    table.turn(avalon=WAR)
    judged = table.turn(avalon="march Host to K3", brim="recruit 1 Foot")
    assert "while it is besieged" in reasons(judged)
    assert table["avalon"].all(Siege) == []
    for post in ("march Host to L3", "pass", "pass", "raze Highgate"):
        table.turn(avalon=post)
    assert [city.name for each in table.game.kingdoms for city in each.all(City)] == ["Camelot"]


def test_at_sea_only_ships_fight_and_those_aboard_drown_with_them():
    table = Marches(
        avalon=RICH + host("3 galleys", "G8"),
        brim=RICH + host("2 galleys, 180 Foot", "G8", ", morale = -60"),
        more=MACHINES,
    )
    table.turn(dice={"round/3/avalon/1/attack": 20, "/attack": 1, "/damage": 40}, avalon=WAR)
    assert table.units("host", "brim") == ["1 Galley", "100 Foot"]


@pytest.mark.parametrize(("points", "morale"), [(15, 55), (90, 100)])
def test_the_gm_heartens_an_army_as_far_as_morale_goes(points, morale):
    table = Marches(avalon=RICH + host("5 Foot", more=", morale = 40"))
    table.decree(f"hearten Host of Avalon by {points}")
    assert table.army().morale == morale


def test_the_gm_leads_an_npc_to_war():
    table = Marches(avalon=RICH + host("5 Foot"), more='[npcs.Wild]\nrace = "minotaur"')
    table.decree("muster 80 Raiders for Wild at F3 into Horde with melee 2")
    table.decree("dishearten Horde of Wild by 30")
    table.decree("unleash Wild on Avalon")
    table.decree("dispatch Horde of Wild to Camelot")
    judged = table.turn()
    assert battles(judged) == [("Camelot", ("wild", "avalon"))]
    assert "Wild stands to the south, with morale 70" in heard(judged)


def test_a_hunts_good_heart_counts_in_battle_only():
    table = Marches(avalon=RICH + host(at="D3", more=", morale = 50"), brim=host("1 Foot", "D3"))
    table.decree('bless Avalon for 2 turns as "A great hunt" with battle-morale +5')
    judged = table.turn(dice=ROUT, avalon=WAR)
    assert "Avalon stands to the north, with morale 55" in heard(judged)
    assert table.army().morale == 50 - 6


def test_a_retiring_kingdoms_armies_go_to_its_heir():
    table = Marches(avalon=host(more=KING), brim=host("5 Foot", "L3"))
    table.act(record.Ruled("GM", "a test", record.Retire("avalon", "brim")))
    assert (table.units("host-2", "brim"), table.army("host-2", "brim").king) == (
        ["100 Foot"],
        False,
    )
    assert (table.army(), table.king()) == (None, None)


def test_a_king_at_court_commands_the_defence_of_his_capital_without_fighting():
    table = Marches(top=BY_ROUND, avalon=host(at="L3", more=KING), brim=host(at="L3"))
    assert "Its king commands, and does not fight" in heard(table.turn(avalon=WAR))
    judged = table.turn(brim="unit 1 form tight")
    assert "Brim 1 (Foot) takes tight formation" in heard(judged)
    assert "morale -2 for Brim" in heard(judged)


def test_a_king_aboard_steadies_his_fleet():
    ours, theirs = host("1 galley", "G8", KING), host("1 galley", "G8")
    table = Marches(top=BY_ROUND, avalon=ours, brim=theirs, more=MACHINES)
    table.turn(avalon=WAR)
    told = heard(table.turn(dice={"/attack": 1}))
    assert "morale -2 for Avalon" in told
    assert "morale -6 for Brim" in told


@pytest.mark.parametrize("fog", [False, True])
def test_engines_batter_down_a_fortress_as_their_move(fog):
    table = before_a_fortress(fog=fog)
    table.turn(avalon=WAR)
    judged = table.turn(avalon="secret batter the fortress with Host\nmarch Host to K3")
    assert (table["brim"].all(Works), table.army().at) == ([], "J3")
    assert "the fortress can no longer be used" in heard(judged, "brim")


@pytest.mark.parametrize(
    ("units", "post", "cause"),
    [
        ("50 Foot", WAR + "batter fortress with Host", "has no siege engines"),
        ("1 catapult", "batter fortress with Host", "not on an enemy's land"),
        ("1 catapult", WAR + "batter harbor with Host", "There is no harbor at J3"),
    ],
)
def test_what_cannot_be_battered(units, post, cause):
    table = before_a_fortress(units)
    assert cause in reasons(table.turn(avalon=post))
    assert table["brim"].all(Works)


def test_soldiers_who_have_landed_cannot_march_on_under_another_name():
    table = Marches(avalon=RICH + host("1 galley, 50 Foot", "G8"), more=MACHINES)
    post = "land Host at G7 as Marines\ntransfer Foot from Marines to Runners\nmarch Runners to J7"
    assert "Marines has had its move" in reasons(table.turn(avalon=post))
    assert table.army("marines").at == "G7"
