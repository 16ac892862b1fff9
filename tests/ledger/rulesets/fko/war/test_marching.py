import pytest

from ledger.rulesets.fko.holdings.war import Errand
from tests.ledger.rulesets.fko.marches import MACHINES, RICH, Marches, heard, host, reasons

FLEET = host("2 galleys", "C8", name="Fleet")
FLEET_AND_HOST = FLEET.replace("}]", '}, { name = "Host", at = "C7", units = "150 Foot" }]')


@pytest.mark.parametrize(
    ("race", "units", "start", "goal", "end"),
    [
        ("human", "100 Foot", "A1", "N1", "D1"),
        ("dwarf", "100 Foot", "A1", "N1", "C1"),
        ("human", "100 Horse", "A1", "N1", "G1"),
        ("human", "100 Horse, 1 Foot", "A1", "N1", "D1"),
        ("human", "100 Foot", "B5", "B7", "B6"),  # mountains take four points, but one step is free
        ("dwarf", "100 Foot", "B5", "B7", "B7"),
        ("human", "100 Foot", "F4", "F7", "F6"),
        ("elf", "100 Foot", "F4", "F7", "F7"),
    ],
)
def test_a_months_march(race, units, start, goal, end):
    table = Marches(race, avalon=RICH + host(units, start))
    table.turn(avalon=f"march Host to {goal}")
    assert table.army().at == end


def test_an_army_goes_on_by_its_waypoints_until_it_arrives():
    table = Marches(avalon=RICH + host(at="A1"))
    table.turn(avalon="march Host to F3 via A3")
    assert table.army().trail[:3] == ("A1", "A2", "A3")
    assert len(table.army().trail) == 4
    table.turn()
    table.turn()
    assert (table.army().at, table["avalon"].all(Errand)) == ("F3", [])


def test_a_halt_ends_a_march():
    table = Marches(avalon=RICH + host(at="A1"))
    table.turn(avalon="march Host to N1")
    table.turn(avalon="halt Host")
    assert table.army().at == "D1"


def test_soldiers_keep_off_water_and_engines_out_of_forests():
    table = Marches(avalon=RICH + host("1 catapult", "F5"), more=MACHINES)
    judged = table.turn(avalon="march Host to F6\nmarch Host to F8")
    assert (
        reasons(judged) == "Host cannot enter the forests at F6. Host cannot enter the shore at F8."
    )


@pytest.mark.parametrize(
    ("race", "at", "more", "post", "change"),
    [
        ("elf", "C3", "", "pass", +10),
        ("elf", "D3", "", "pass", 0),
        ("elf", "D3", "", "march Host to E3", -4),
        ("elf", "G3", "", "pass", -4),
        ("elf", "L3", "", "pass", -2),
        ("elf", "L6", "", "pass", -6),
        ("human", "L6", "", "pass", -4),
        ("elf", "A6", "", "pass", -5),
        ("dwarf", "A6", "", "pass", -4),
        ("elf", "L6", ", king = true", "pass", -3),
        ("elf", "D3", "", "appoint Kay to lead Host\nmarch Host to G3", -3),
        ("elf", "D3", ", king = true", "appoint Kay to lead Host\nmarch Host to G3", -2),
    ],
)
def test_a_months_morale(race, at, more, post, change):
    table = Marches(race, avalon=RICH + host(at=at, more=f", morale = 50{more}"))
    table.turn(avalon=post)
    assert table.army().morale == 50 + change


@pytest.mark.parametrize(
    ("traits", "morale", "stays"), [("", -71, True), ("", -72, False), ("nationalistic", -75, True)]
)
def test_an_army_with_no_heart_left_deserts(traits, morale, stays):
    held = f'traits = ["{traits}"]\n' * bool(traits)
    table = Marches(avalon=RICH + held + host(at="G3", more=f", morale = {morale}"))
    table.turn()
    assert (table.army() is not None) == stays


@pytest.mark.parametrize(("face", "left"), [(25, "93 Foot"), (26, "100 Foot")])
def test_a_wild_griffon_may_attack(face, left):
    table = Marches(map='goods = { I6 = "griffon" }', avalon=RICH + host(at="I5"))
    table.turn(dice={"beasts/avalon/army-host": face}, avalon="march Host to I6")
    assert table.units() == [left]


def test_a_fleet_carries_an_army_and_lands_it():
    table = Marches(avalon=RICH + FLEET_AND_HOST, more=MACHINES)
    table.turn(avalon="merge Host into Fleet\nsail Fleet to N8")
    assert (table.army("fleet").at, table.units("fleet")) == ("G8", ["2 Galley", "150 Foot"])
    table.turn(avalon="halt Fleet\nland Fleet at H7 as Marines\nmarch Marines to N7")
    assert (table.army("marines").at, table.units("fleet")) == ("H7", ["2 Galley"])


@pytest.mark.parametrize(
    ("post", "cause"),
    [
        ("transfer 1 galley from Fleet to Other\nmerge Host into Fleet", "overfull by 50"),
        ("merge Host into Fleet\ntransfer galleys from Fleet to Other", "with no ship"),
        ("merge Host into Fleet\ntransfer 5 Foot from Fleet to Other", "land them first"),
        ("merge Host into Fleet\nland Fleet at C5", "within reach"),
        ("merge Fleet into Host", "Fleet is at C8"),
        ("sail Fleet to C7", "cannot enter the plains"),
    ],
)
def test_a_fleet_has_its_limits(post, cause):
    table = Marches(avalon=RICH + FLEET_AND_HOST, more=MACHINES)
    assert cause in reasons(table.turn(avalon=post))


def test_seafarers_build_better_ships_at_a_harbor():
    stock = (
        'stock = { standard-production = 200, military-production = 200 }\ntraits = ["seafaring"]\n'
    )
    table = Marches(avalon=stock, more=MACHINES)
    table.decree("grant C7 to Avalon")
    judged = table.turn(avalon="build harbor at C7\nlaunch 2 galleys into Fleet")
    galley = table.army("fleet").units[0].profile
    assert (galley.speed, galley.march, galley.hold, galley.hp) == (50, 5, 110, 44)
    assert ("fko.machines", -120) in judged.postings("avalon", "military-production")
    assert ("fko.machines", -20) in judged.postings("avalon", "population")


def test_under_fog_an_army_is_seen_only_when_it_comes_near():
    table = Marches(fog=True, avalon=RICH + host())
    assert "Host" not in heard(table.turn(avalon="march Host to I3"), "brim")
    assert "Host, at I3: 100 soldiers" in heard(table.turn(), "brim")
    marks = [(p.id, m.owner) for p in table.seen_by("brim").chart().places for m in p.marks]
    assert ("I3", "avalon") in marks


def test_without_fog_a_secret_march_keeps_its_goal():
    judged = Marches(avalon=RICH + host()).turn(avalon="secret march Host to N7")
    assert "N7" not in repr([event for event in judged.events if event.audience == ("public",)])


def test_soldiers_who_keep_order_neither_march_nor_fight():
    table = Marches(avalon=RICH + host("130 Foot"), brim=host("10 Foot", "D3"))
    table.decree("foretell riots for Avalon at C3")
    table.turn()
    post = "quell riot at C3\nmarch Host to G3\ndeclare war on Brim"
    judged = table.turn(avalon=post, brim="march Host to C3")
    assert "Avalon 1 is 30 Foot" in heard(judged)


def test_a_march_wholly_on_roads_goes_a_square_further():
    table = Marches(avalon="stock = { standard-production = 200, wealth = 9 }\n" + host(at="A3"))
    table.turn(avalon="build road at B3, C3, D3, E3\nmarch Host to N3")
    assert table.army().at == "E3"
