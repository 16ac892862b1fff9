"""Magic on the dice. A Piker (Attack 3, d4) strikes a Titan (Defense 0, d10) from C4."""

import pytest

from tests.ledger.rulesets.erf.field import Field, damage, dice, faces, mage, set_up, told

PRICES = [(1, 5), (2, 4), (3, 3), (4, 2)]


def duel(discipline, rank=1, red="1 Piker C4", **keys):
    return Field(red, "1 Titan C5", casters=[mage(discipline, rank)], **keys)


def strike(field, order, thrown):
    return field.play(f"{order}\nattack C5 with Pikers", dice=thrown)


@pytest.mark.parametrize(("rank", "price"), PRICES)
def test_e39_a_reroll_of_a_reroll_costs_double(rank, price):
    field = duel("predictamancy", rank)
    thrown = dice(1, 2) | {"/reroll/1": 2, "/reroll/2": 4}
    judged = strike(field, "reroll attack dice below 3 for 99 juice", thrown)
    assert (faces(judged), damage(judged), field.spent()) == ([1, 2, 2, 4], [5], 3 * price)
    assert "1 becomes 2" in told(judged, "blue")
    assert "Mage" not in told(judged, "blue")


def test_e39_an_enemys_die_costs_double_and_the_budget_holds():
    field = duel("predictamancy")
    thrown = dice(4, 9) | {"/reroll/1": 6, "/reroll/2": 1}
    judged = strike(field, "reroll enemy defense dice above 5 for 29 juice", thrown)
    assert (damage(judged), field.spent()) == ([1], 10)


@pytest.mark.parametrize(
    ("discipline", "order"),
    [
        ("predictamancy", "reroll defense dice below 3 for 20 juice"),
        ("predictamancy", "reroll attack dice for 20 juice"),
        ("predictamancy", "reroll attack dice below 3 for 4 juice"),
        ("mathamancy", "calculate 2 on attack dice for 20 juice"),
    ],
)
def test_what_cannot_be_ordered(discipline, order):
    assert duel(discipline).fails(order) == f"magic.{discipline}"


@pytest.mark.parametrize(("rank", "price"), PRICES)
def test_e40_mathamancy_adds_up_to_its_rank(rank, price):
    field = duel("mathamancy", rank)
    judged = strike(field, f"calculate {rank} on attack dice for 99 juice", dice(2, 2))
    assert (damage(judged), field.spent()) == ([3 + rank], rank * price)


def test_a_spell_waits_through_the_enemys_turn_and_no_longer():
    field = Field("1 Titan C4", "1 Piker C5", casters=[mage("mathamancy")])
    order = "calculate 4 on defense dice of Titan for 99 juice"
    assert damage(field.play(order, "attack C4", dice=dice(4, 1))) == [2]
    assert field.spent() == 8
    assert damage(field.play("pass", "attack C4", dice=dice(4, 1))) == [6]


def test_a_caster_who_has_walked_away_bends_nothing():
    field = duel("mathamancy")
    judged = strike(field, "calculate 1 on attack dice for 9 juice\nmove Mage to C2", dice(2, 2))
    assert (damage(judged), field.spent()) == ([3], 0)


@pytest.mark.parametrize(("rank", "price"), PRICES)
def test_e60_carnymancy_moves_each_die_once(rank, price):
    field = duel("carnymancy", rank)
    judged = strike(
        field, "rig attack dice for 50 juice\nrig enemy defense dice for 50 juice", dice(2, 2)
    )
    assert (faces(judged), damage(judged), field.spent()) == ([2, 2], [5], 2 * price)


def test_e60_it_is_the_reroll_that_is_rigged():
    casters = [mage("carnymancy", 1), mage("predictamancy", 1, "Seer")]
    field = Field("1 Piker C4", "1 Titan C5", casters=casters)
    orders = "rig attack dice for 50 juice\nreroll attack dice below 2 for 5 juice"
    judged = strike(field, orders, dice(1, 2) | {"/reroll/1": 3})
    assert (damage(judged), field.spent(), field.spent("Seer")) == ([5], 5, 5)


@pytest.mark.parametrize(("seek", "found", "spent"), [(1, False, 0), (2, True, 5), (3, True, 0)])
def test_e60_a_search_is_rigged_only_when_that_decides_it(seek, found, spent):
    field = Field("", "1 Piker C6", terrain='forest = ["C6"]', casters=[mage("carnymancy", 1)])
    field.play("rig spot dice for 9 juice\nmove Mage to C5", dice={"/seek": seek, "/hide": 1})
    assert (field.sees("red"), field.spent()) == ([("Piker", "C6")] if found else [], spent)


def test_e60_a_new_characters_level():
    field = Field(levels="smithy = 13", casters=[mage("carnymancy", 1, at="A1")])
    field.play("rig level dice for 5 juice\npop warlord Wren as 5/8/4/3", dice={"wren/1": 2})
    assert (field.unit("red", "Wren").level, field.spent()) == (3, 5)


@pytest.mark.parametrize(("rank", "price"), PRICES)
def test_e62_a_4_is_swapped_for_a_6(rank, price):
    field = duel("luckamancy", rank)
    judged = strike(field, "swap attack dice for 99 juice", dice(4, 6))
    assert (faces(judged), damage(judged), field.spent()) == ([4, 6], [6 + 3 - 4], 2 * price)


def test_e62_a_better_die_is_kept():
    field = duel("luckamancy")
    assert damage(strike(field, "swap attack dice for 99 juice", dice(4, 2))) == [5]
    assert field.spent() == 0


@pytest.mark.parametrize(
    ("rank", "budget", "spent", "dealt"),
    [(1, 99, 20, 11), (2, 99, 16, 12), (3, 99, 13, 13), (4, 99, 10, 14), (4, 5, 5, 7)],
)
def test_e55_a_match_passes_the_screen_and_adds_to_what_the_juice_covers(
    rank, budget, spent, dealt
):
    field = Field("1 Rider C4", "1 Bat C5, 1 Titan C5", casters=[mage("date-a-mancy", rank)])
    post = f"match Rider against Titan for {budget} juice\nattack C5 with Rider"
    field.decree("equip Rider of Red with Lance giving 1 attack")
    field.play(post, dice=dice(4, 1))
    assert (field.spent(), field.unit("blue", "Titan").wounds) == (spent, dealt)
    assert field.unit("blue", "Bat").wounds == 0


def test_the_first_roll_stays_on_the_record_and_verifies(sh):
    sh.found(set_up("1 Piker C4", "1 Titan C5", casters=[mage("predictamancy", 1)]))
    sh.post("red", "reroll attack dice below 5 for 5 juice\nattack C5 with Piker")
    sh("resolve")
    rolls = [roll["address"].rpartition("/1/")[2] for roll in sh.json("rolls --as blue")]
    assert sorted(rolls) == ["attack", "attack/reroll/1", "defense"]
    assert sh.json("verify")["complete"]
    assert sh.json("verify --as blue")["ok"]
    assert "Red's Predictamancy rerolls the attack die" in sh("report --as blue")


@pytest.mark.parametrize(("budget", "dealt", "spent"), [(99, [6, 4, 3], 15), (14, [4, 3, 6], 5)])
def test_e62_a_friends_better_die_is_taken_and_it_strikes_with_the_worse(budget, dealt, spent):
    field = duel("luckamancy", red="3 Piker C4")
    first, second, third = (unit.number for unit in field.units("red", "Piker"))
    thrown = {f"{first}/1/attack": 1, f"{second}/1/attack": 2, f"{third}/1/attack": 4}
    order = f"swap attack dice of {first} with Pikers for {budget} juice"
    judged = strike(field, order, thrown | {"/defense": 1})
    assert (damage(judged), field.spent()) == (dealt, spent)
    assert sorted(faces(judged)) == [1, 1, 1, 1, 2, 4]


@pytest.mark.parametrize("whose", ["own", "enemy"])
@pytest.mark.parametrize(("seek", "found", "spent"), [(2, False, 0), (3, False, 5), (4, True, 0)])
def test_e60_those_who_hide_rig_either_die(whose, seek, found, spent):
    # The seeker's die + level 4 must beat 2 + 2 for size + 2 for cover.
    blues = {"casters": [mage("carnymancy", 1, "Carny", "C6")]}
    field = Field(terrain='forest = ["C6"]', casters=[mage("healomancy", at="C3")], blues=blues)
    field.play(blue=f"rig {whose} spot dice for 9 juice")
    field.decree("sequence Red, Blue")
    judged = field.play("move Mage to C5", dice={"/seek": seek, "/hide": 2})
    assert ("Sighted, at C6" in told(judged, "red")) == found
    assert told(judged, "blue").count("Carny spends 5 juice") == spent // 5
    assert "Carnymancy" not in told(judged, "red")


def test_e60_a_turning_is_foiled_by_rigging_the_enemys_die():
    field = Field(
        "1 Piker C4",
        casters=[mage("carnymancy", 1)],
        blues={"casters": [mage("turnamancy", 1, "Sly", "C5")]},
    )
    judged = field.play(
        "rig enemy turn dice for 9 juice", "turn Piker", dice={"/sway": 3, "/hold": 2}
    )
    assert (len(field.units("red", "Piker")), field.spent()) == (1, 5)
    assert "Red's Carnymancy rigs a turn die of Blue: 3 becomes 2." in told(judged, "blue")


@pytest.mark.parametrize(("at_war", "level"), [(True, 2), (False, 3)])
def test_e60_an_enemys_level_die(at_war, level):
    blues = {"levels": "smithy = 13"}
    field = Field(casters=[mage("carnymancy", 1, at="I6")], blues=blues)
    field.play("declare war on Blue" if at_war else "pass")
    field.play(
        "rig enemy level dice for 5 juice", "pop warlord Wren as 5/8/4/3", dice={"wren/1": 3}
    )
    assert field.unit("blue", "Wren").level == level


def test_e60_an_enemys_link_die():
    pair = [mage("thinkamancy", 1, "Ann", "C5"), mage("healomancy", 1, "Bea", "C5")]
    field = Field(casters=[mage("carnymancy", 1)], blues={"casters": pair})
    field.play("declare war on Blue", "link Ann, Bea")
    ann, bea = (field.unit("blue", name).number for name in ("Ann", "Bea"))
    field.play(
        "rig enemy link dice for 99 juice", "unlink Ann", dice={f"/{ann}": 51, f"/{bea}": 52}
    )
    assert ([unit.name for unit in field.units("blue", "Caster")], field.spent()) == (["Bea"], 5)


@pytest.mark.parametrize(
    ("order", "exact"),
    [
        ("calculate 1 on attack dice for 9 juice", False),
        ("calculate 1 on defense dice for 9 juice", True),
        ("calculate 1 on attack dice of Mage for 9 juice", True),
        ("calculate 1 on attack dice for 9 juice\nmove Mage to C2", True),
    ],
)
def test_odds_are_simulated_only_if_magic_can_reach_the_dice(sh, order, exact):
    sh.found(set_up("1 Piker C4", "1 Titan C5", casters=[mage("mathamancy", 1)]))
    sh.post("red", f"{order}\nattack C5 with Piker")
    sh("resolve")
    assert ("simulated over" not in sh("report --as red")) == exact


def test_e62_a_die_that_was_rigged_to_nothing_can_be_given_away():
    blues = {"casters": [mage("carnymancy", 1, "Carny", "C6")]}
    field = duel("luckamancy", red="2 Piker C4", blues=blues)
    first, second = (unit.number for unit in field.units("red", "Piker"))
    field.play(blue="rig enemy attack dice for 5 juice")
    thrown = {f"{first}/1/attack": 1, f"{second}/1/attack": 4, "/defense": 1}
    assert damage(strike(field, "swap attack dice with Pikers for 99 juice", thrown)) == [6, 2]
