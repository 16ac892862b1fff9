"""Staging, resuming and ending battles at the command line."""

import pytest

from tests.ledger.rulesets.yak.support import SET_UP, battle_file, column


def adam(**keys):
    return battle_file({"units": "infantry", **keys})


@pytest.mark.parametrize(
    ("file", "says"),
    [
        (battle_file(terrain="hils"), "line 2: terrain: there is no terrain 'hils': did you mean"),
        (battle_file(rules="fko"), "this campaign's battles use yak"),
        (battle_file().replace("Bill", "Adam"), "Adam cannot fight itself"),
        (battle_file().rpartition("[[sides]]")[0], "a battle has two sides, and this has 1"),
        (adam(units=[]), "line 4: sides[1].units: a side needs at least one unit"),
        (adam(units="3 dragons"), "there is no unit or upgrade 'dragons'"),
        (adam(stance=[]), "name a stance"),
        (adam(stance="bold"), "expected defensive or offensive"),
        (adam(fort="moat"), "there is no fort 'moat'"),
        (adam(casualties=["archer"]), "this side has no archers to lose, only infantry"),
        (adam(casualties=["2 infantry"]), "with no count"),
        (adam(tactics=-1), "at least 0"),
        (adam(flank="infantry"), "there is no key 'flank'"),
    ],
    ids=lambda value: "file" if "\n" in value else value,
)
def test_a_wrong_battle_file_is_refused(yak, file, says):
    assert says in yak.refused("battle -", stdin=file)


def test_the_faults_of_both_sides_are_told_together(yak):
    file = battle_file({"units": "heavy-9", "fort": "moat"}, "0 archers", terrain="lava")
    error = yak.refused("battle -", stdin=file)
    places = ["terrain:", "sides[1].units:", "sides[1].fort:", "sides[2].units:"]
    assert [place for place in places if place in error] == places


@pytest.mark.parametrize(
    ("rolled", "says"),
    [("11,1", "d10"), ("0,1", "d10"), ("5,5,5", "too few dice"), ("9,1,4,4", "too many dice")],
)
def test_wrong_entered_dice_are_refused(yak, rolled, says):
    assert says in yak.refused("battle - --rolled", rolled, stdin=battle_file())


def test_the_muster_tells_all_that_bears_on_the_dice(yak):
    bill = {"units": "archer", "stance": "defensive", "fort": "Wall", "defensive-strategy": 2}
    output = yak("battle - --rolled 1,1", stdin=battle_file("3 heavy-2", bill, terrain="Hill"))
    assert [line for line in output.splitlines() if line.startswith("- ")][:4] == [
        "- The ground is hills.",
        "- Adam brings 3 heavy-2 units, on the offensive.",
        "- Bill brings 1 archer unit, on the defensive, under a general (Defensive Strategy 2).",
        "- Bill holds the walls, worth 1 to each defender, with 5 hit points.",
    ]


def test_seeded_dice_fight_until_one_side_has_no_units(yak, fight):
    battle = fight("3 heavy cavalry, 2 berserkers", "4 pikemen, 3 archer-2", terrain="hills")
    standing = [side for side in battle["sides"] if battle["holdings"][f"army-{side}"]["stacks"]]
    assert standing == [battle["winner"]] == column(battle, "winner")[-1:]
    yak("resolve")
    assert yak.json("replay 1")["matches"]


@pytest.mark.parametrize("strength", ["0", "0.01", "0.5"])
def test_armies_with_next_to_no_strength_still_finish(sh, strength):
    overrides = (
        f"[options]\ndraw-margin = 'half-strength'\n[tables.yak.unit]\nstrength = {strength}"
    )
    sh.found(SET_UP + overrides)
    assert sh.json("battle -", stdin=battle_file())["over"]


def test_an_open_battle_outlasts_the_turn_and_meets_the_options_of_the_day(yak, fight):
    first = fight("3 infantry", "2 infantry", "1,1")
    yak("resolve")
    yak("rule option die-scaling always --why 'Finer dice'")
    second = yak.json("battle --rolled 1,1 --resume", first["id"])
    assert column(first, "dice") + column(second, "dice") == [[3, 2], [30, 20]]
    assert yak.json("verify")["ok"]


@pytest.mark.parametrize(
    ("winner", "says"), [("--winner Bill", "Bill holds the field"), ("", "Nobody wins")]
)
def test_a_ruling_ends_an_open_battle_for_good(yak, fight, winner, says):
    id_ = fight(rolled="5,5")["id"]
    assert says in yak(f"rule end-battle {id_} {winner} --why 'Night falls'")
    assert "no open battle" in yak.refused("battle --resume", id_)
