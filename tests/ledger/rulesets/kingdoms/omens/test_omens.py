"""The twenty Omens."""

import pytest

from ledger.core.base.rules import Impossible
from ledger.rulesets.kingdoms.holdings import Famine
from tests.ledger.rulesets.kingdoms.worlds import (
    dice_of,
    failed,
    mapped,
    person,
    places,
    told,
    world,
)


def lasting(table, time, **posts):
    table.decree(time)
    return table.turn(**posts)


def test_omen_again_rolls_past_one_already_borne():
    table = world(omens="truth")
    table.decree("omen on Ada", rolled=(3, 19))
    assert list(person(table).omens) == ["truth", "banquet"]
    table.decree("lift the Truth from Avalon's Ada")
    assert list(person(table).omens) == ["banquet"]


@pytest.mark.parametrize(
    ("omen", "asked"),
    [
        ("night-change", ["beast-night-change-ada-2", "night-change-ada-2"]),
        ("sleeping-gate", ["sleeping-gate-ada-2"]),
    ],
)
def test_a_nightly_omen_strikes_on_a_one(omen, asked):
    dice = {"day/1": 2, "day/2": 1, "day/3": 6}
    judged = lasting(world(omens=omen), "next 3 days", dice=dice)
    assert dice_of(judged) == [6, 6, 6]
    assert list(judged.questions) == [f"t1-avalon-{key}" for key in asked]


def test_omen_skips_ask_once_about_the_nights():
    judged = lasting(world(omens="night-change, stone-ink"), "skip months")
    assert (list(judged.questions), dice_of(judged)) == (["t1-avalon-nights-ada"], [])


@pytest.mark.parametrize(
    ("omen", "occasion"),
    [
        ("anti-torch", "pass"),
        ("truth", "have Ada speak near a bell"),
        ("returning", "travel Ada to Camelot"),
        ("blossoming", "travel Ada to Highgate"),
        ("banquet", "travel Ada to Vale 3"),
    ],
)
def test_an_omen_with_no_mechanic_is_noticed_when_it_applies(omen, occasion):
    table = world(omens=omen, at="Vale 2")
    assert told(lasting(table, "next 1 phase"), f"omen.{omen}") == []
    assert len(told(table.turn(avalon=occasion), f"omen.{omen}")) == 1
    [question] = table.turn(avalon="have Ada try to haggle").questions.values()
    assert omen in question.text.lower()


@pytest.mark.parametrize(("face", "rusts"), [(1, True), (2, False)])
def test_omen_croaking(face, rusts):
    judged = world(omens="croaking").turn(avalon="have Ada speak near a bell", dice={"king": face})
    assert (dice_of(judged), "rusts" in told(judged, "omen.croaking")[0]) == ([6], rusts)


@pytest.mark.parametrize(
    ("at", "among", "verdict"),
    [
        ("Vale 2", "", "makes a WIL save: 12"),
        ("Vale 2", "among 2", "makes a WIL save: 12"),
        ("Vale 2", "among 3", "fails a WIL save: 13"),
        ("Vale 1", "", "fails a WIL save: 13"),
    ],
)
def test_omen_listening(at, among, verdict):
    table = world(omens="listening", at=at)
    judged = table.turn(avalon=f"save Ada WIL {among}", dice={"wil": 12, "again": 13})
    assert told(judged, "character.save") == [f"Ada {verdict} against 12."]


@pytest.mark.parametrize(
    ("at", "dice", "said"),
    [
        ("Vale 1", [20, 20], ["save was failed", "this is at disadvantage"]),
        ("Vale 2", [20], ["save was made", "too few are near"]),
    ],
)
@pytest.mark.parametrize(
    ("time", "order"),
    [
        ("skip none", "have Ada use WIL and try to haggle"),
        ("skip none", "have Ada use wil and kill the boar"),
        ("skip years", "downtime Ada using wil to study"),
    ],
)
def test_omen_listening_hinders_every_deed(time, order, at, dice, said):
    table = world(omens="listening", at=at)
    judged = lasting(table, time, avalon=order, dice={"wil": 12, "again": 13})
    [question] = judged.questions.values()
    assert dice_of(judged) == dice
    assert all(words in question.text for words in said)


def test_omen_skips_do_not_ask_of_a_kept_journal_or_of_an_omen_that_has_just_come():
    post = "have Ada write Each day as it comes"
    assert lasting(world(omens="stone-ink"), "skip months", avalon=post).questions == {}
    table = world()
    assert mapped(table, 1, dice={"ada/omen": 1}).questions == {}
    assert list(person(table).omens) == ["night-change"]


def test_omen_stone_ink():
    table = world(omens="stone-ink")
    table.turn(avalon="have Ada write Rain all week")
    assert person(table).stone_limbs == 0
    lasting(table, "next 2 days")
    assert person(table).stone_limbs == 2
    table.turn()
    assert person(table).stone_limbs == 4


def test_omen_spawn_marks_later_children_only():
    table = world(omens="spawn")
    table.turn(avalon="child Tam of Ada", defaults=True)
    assert (person(table, "Tam").spawn, person(table, "Wren").spawn) == (True, False)
    assert told(table.decree("bury Tam"), "omen.spawn")


def test_omen_twin_acts_and_bears_children_by_night():
    table = world()
    table.decree("omen twin on Ada", rolled=(1, 1, 1, 2, 2, 2, 3, 3, 3))
    assert "against 10" in told(table.decree("save Ada str"), "character.save")[0]
    lasting(table, "next 2 phases")
    assert "against the Twin's 3" in told(table.decree("save Ada str"), "character.save")[0]
    table.turn(avalon="child Tam of Ada by night\nchild Pip of Ada", defaults=True)
    assert person(table, "Tam").stats == {"str": 3, "dex": 6, "wil": 9}
    assert person(table, "Pip").stats == {"str": 10, "dex": 11, "wil": 12}


def test_omen_prowling_swamp_needs_more_than_a_day():
    table = world(omens="prowling-swamp")
    assert lasting(table, "next 1 day").questions == {}
    lasting(table, "next 1 day", avalon="travel Ada to Vale 2", dice={"vale-2": 1})
    table.turn(defaults=True)
    assert [each.swamp for each in places(table, "Vale")] == [False, True, False, False]


def test_omen_prowling_swamp_rises_in_every_stay_until_it_is_drained():
    table = world(omens="prowling-swamp")
    table.turn(defaults=True)
    assert table.turn().questions == {}
    judged = table.turn(avalon="travel Ada to Vale 2\ntravel Ada to Camelot", dice={"vale-1": 1})
    assert list(judged.questions) == ["t3-avalon-swamp-ada-vale-1"]
    table.decree("biome of Camelot is wild grass")
    assert not places(table, "Vale")[0].swamp


@pytest.mark.parametrize("fog", [False, True])
def test_omen_frost_gives_its_week_when_the_mountains_are_changed(fog):
    table = world(omens="frost", at="Peaks 1", fog=fog)
    lasting(table, "next 20 days")
    table.decree("biome of Peaks 1 is wild grass")
    lasting(table, "next 6 days")
    assert person(table).fate == ""
    lasting(table, "next 1 day")
    assert person(table).fate == "turned to ice"


def test_omen_frost_counts_consecutive_days():
    table = world(omens="frost")
    lasting(table, "next 20 days", avalon="travel Ada to Peaks 1", dice={"peaks-1": 6})
    lasting(table, "next 7 days", avalon="travel Ada to Vale 1", dice={"vale-1": 1})
    assert person(table).fate == ""
    lasting(table, "next 1 day")
    assert person(table).fate == "turned to ice"
    assert failed(table.turn(avalon="travel Ada to Peaks 1")) == ["character.in-play"]
    table.decree("restore Ada")
    assert failed(table.turn(avalon="travel Ada to Peaks 1")) == []


def test_omen_coiling_paths():
    table, post = world(omens="coiling-paths"), "have Ada kill the boar"
    assert dice_of(table.turn(avalon=post, defaults=True)) == []
    judged = table.turn(avalon=post, answers={"t2-avalon-kill-ada": "yes"}, dice={"paths": 5})
    assert (dice_of(judged), person(table).at) == ([4 + 4 + 3], "at-peaks-1")
    table.decree("killing by Ada", rolled=(11,))
    assert person(table).at == "at-vale-4"


@pytest.mark.parametrize(
    ("post", "answer", "famine"),
    [
        ("pass", "", True),
        ("have Ada sacrifice her harp", "yes", False),
        ("have Ada sacrifice a sock", "no", True),
    ],
)
def test_omen_hunger(post, answer, famine):
    table = world(omens="hunger")
    lasting(
        table,
        "skip years",
        avalon=post,
        answers={"t1-avalon-sacrifice-ada-1": answer},
        defaults=True,
    )
    assert bool(table["avalon"].all(Famine)) == famine


@pytest.mark.parametrize(
    ("order", "face", "fate"),
    [
        ("travel Ada to Mere 3", 12, ""),
        ("travel Ada to Mere 3", 13, "gone under the water"),
        ("travel Ada to Peaks 2", 13, "gone under the water"),
        ("sail Ada to Strand 1", 13, "gone under the water"),
        ("travel Ada to Vale 2", 20, ""),
        ("travel Ada to Mere 3 by land", 20, ""),
    ],
)
def test_omen_call(order, face, fate):
    table = world(omens="call", at="Mere 2", invented=["boats"])
    table.turn(avalon=order, dice={"wil": face}, defaults=True)
    assert person(table).fate == fate


@pytest.mark.parametrize(
    ("omen", "face", "fate"),
    [("call", 12, ""), ("call", 13, "gone under the water"), ("truth", None, "")],
)
def test_omen_call_answers_a_crossing_that_the_gm_declares(omen, face, fate):
    table = world(omens=omen)
    table.decree("crossing by Ada", rolled=face and (face,))
    assert person(table).fate == fate


def test_omen_phoenix():
    assert failed(world().turn(avalon="burn Ada into Wren")) == ["omen.phoenix"]
    table = world(omens="phoenix")
    assert failed(table.turn(avalon="burn Ada into Ada\nburn Ada into Wren")) == ["omen.phoenix"]
    assert (person(table).stage, person(table).stats["wil"]) == ("child", 12)
    assert person(table, "Wren") is None


def test_omen_phoenix_makes_nobody_older():
    table = world(omens="phoenix", stage="infant")
    assert failed(table.turn(avalon="burn Ada into Wren")) == ["omen.phoenix"]


@pytest.mark.parametrize(
    ("start", "time", "end", "fate"),
    [
        ((10, 11), "next 29 days", (10, 11), ""),
        ((10, 11), "skip weeks", (12, 9), ""),
        ((10, 11), "skip years", (18, 3), ""),
        ((10, 8), "skip years", (18, 0), ""),
        ((10, 7), "skip years", (17, 0), "turned into a tree"),
    ],
)
def test_omen_tree(start, time, end, fate):
    table = world(omens="tree", str=start[0], dex=start[1])
    lasting(table, time)
    ada = person(table)
    assert ((ada.stats["str"], ada.stats["dex"]), ada.fate) == (end, fate)


def test_omen_tree_counts_a_month_once_across_turns():
    table = world(omens="tree")
    lasting(table, "next 1 month")
    lasting(table, "next 29 days")
    assert person(table).stats["str"] == 11


def test_omen_day_change_comes_once_and_passes_eighteen():
    table = world(stage="elder", str=18)
    table.decree("omen day change on Ada")
    table.turn()
    assert (person(table).stage, [*person(table).stats.values()]) == ("young-adult", [19, 12, 13])
    with pytest.raises(Impossible, match="already"):
        table.decree("omen day change on Ada")
