import pytest

from ledger.core.base.errors import Refused
from ledger.core.events import outcomes
from tests.ledger.rulesets.fko.marches import (
    MACHINES,
    Skirmish,
    blow,
    foot,
    heard,
    reasons,
    rolls,
)
from tests.support import ROOT

BOWS = ", ranged = 0"
ARCHERS = foot("K22", more=BOWS)  # 8 squares, or 40 ft, from the enemy at K10
TIGHT, LOOSE = ', formation = "tight"', ', formation = "loose"'
BOOK = ROOT / "campaigns" / "fko-battle"
MEADOW = BOOK / "turns" / "001" / "gnomes-and-minotaurs.toml"
HIT = {"avalon/1/attack": 20, "/damage": 20}


def drilled(level):
    return f"research = {{ advanced-formations = {level} }}"


@pytest.mark.parametrize(
    ("given", "bonus", "ac"),
    [
        ({}, 0, 10),
        ({"ours": foot("K22", more=BOWS + TIGHT)}, -1, 10),
        ({"ours": foot("K22", more=BOWS + LOOSE)}, 1, 10),
        ({"theirs": foot("K10", more=TIGHT)}, 0, 11),
        ({"theirs": foot("K5", more=LOOSE)}, 0, 9),
        ({"ours": foot("K22", more=BOWS + LOOSE), "avalon": drilled(2)}, 3, 10),
        ({"ours": foot("K22", more=BOWS + TIGHT), "avalon": drilled(2)}, -1, 10),
        ({"ours": foot("K22", more=BOWS + TIGHT), "avalon": drilled(3)}, -2, 10),
        ({"theirs": foot("K10", more=TIGHT), "brim": drilled(3)}, 0, 14),
        ({"ground": 'ground = "height A22:Z30"'}, 2, 10),
        ({"ground": 'ground = "height A1:Z14"'}, 0, 12),
        ({"ground": 'ground = "height A25:Z30"'}, 0, 10),
        ({"ground": 'ground = "cliff A22:Z30, rise A1:Z14"'}, 4, 10),
        ({"ground": 'ground = "rise A22:Z30, cliff A1:Z14"'}, 0, 14),
        ({"ground": 'ground = "rise A17:Z19"'}, 0, 14),
        ({"ground": 'ground = "mist A1:Z14"'}, 0, 12),
        ({"ground": 'ground = "forest A1:Z14"\ndark = true'}, 0, 14),
        ({"ground": 'ground = "wall A1:Z14"'}, 0, 16),
        ({"ground": "dark = true"}, 0, 12),
        ({"ground": "dark = true", "avalon": 'race = "gnoll"'}, 0, 10),
        ({"morale": 75}, 2, 12),
        ({"morale": 74}, 1, 11),
        ({"morale": 49}, 0, 11),
        ({"morale": 24}, 0, 10),
        ({"morale": -26}, -1, 10),
        ({"morale": -51}, -1, 9),
        ({"morale": 75, "avalon": 'traits = "nationalistic"'}, 3, 12),
        ({"morale": 25, "brim": 'traits = "nationalistic"'}, 0, 12),
        ({"avalon": 'traits = "nationalistic 3"'}, 1, 10),
        ({"brim": 'general = 6\nplan = { general = "all", tactic = "hold" }'}, 0, 12),
    ],
)
def test_what_bears_on_a_shot(given, bonus, ac):
    skirmish = Skirmish(**{"ours": ARCHERS} | given)
    assert blow(skirmish.round("unit 1 shoot 1", "pass")) == (bonus, ac)


@pytest.mark.parametrize(
    ("level", "leads", "ac"), [(1, '"all"', 11), (5, '"all"', 11), (11, '"all"', 13), (11, [], 10)]
)
def test_a_general_adds_1_ac_for_each_5_levels_begun(level, leads, ac):
    brim = f'general = {level}\nplan = {{ general = {leads}, tactic = "hold" }}'
    assert blow(Skirmish(ARCHERS, brim=brim).round("unit 1 shoot 1", "pass")) == (0, ac)


@pytest.mark.parametrize(("formation", "ac"), [(TIGHT, 9), (LOOSE, 11)])
def test_formations_are_reversed_against_engines(formation, ac):
    engine = '{ name = "catapult", count = 1, at = "K30" }'
    skirmish = Skirmish(engine, foot("K5", more=formation), top=MACHINES, brim=drilled(2))
    assert blow(skirmish.round()) == (2, ac)


@pytest.mark.parametrize(
    ("face", "armor", "left"), [(10, 0, 22), (9, 0, 25), (20, 10, 22), (1, 0, 25)]
)
def test_an_attack_hits_on_the_ac_or_a_20_and_never_on_a_1(face, armor, left):
    ours = foot("K15", more=", melee = 10" * (face == 1))
    brim = "morale = 100" * bool(armor)
    skirmish = Skirmish(ours, foot("K10", more=f", armor = {armor}"), brim=brim)
    skirmish.round(dice={"avalon/1/attack": face, "/damage": 3})
    assert skirmish.troop("brim").hp == left


@pytest.mark.parametrize(
    ("avalon", "ours", "dice", "dead"),
    [
        ("", foot("K15", 100), "1d20", 20),
        ('race = "half-orc"', foot("K15", 100), "1d20+2", 22),
        ('race = "goblin"', foot("K15", 100), "1d20-2", 18),
        ("", foot("K15", 100, ', against = "infantry"'), "1d20+2", 22),
        ("", foot("K15", 100, ', against = "mounted"'), "1d20", 20),
        (
            'research = { "unit bonus infantry" = 3 }',
            foot("K15", 100, ', against = "infantry"'),
            "1d20+5",
            25,
        ),
        ("", foot("K18", 100), "1d20", 22),
        ('race = "satyr"', foot("K18", 100), "1d20", 24),
        ("", foot("K18", 100, ', specials = "powerful charge"'), "1d20", 32),
    ],
)
def test_damage(avalon, ours, dice, dead):
    skirmish = Skirmish(ours, foot("K5", 100), avalon=avalon)
    [roll] = rolls(skirmish.round(dice=HIT), "/damage")
    assert (roll.expression, 100 - skirmish.troop("brim").hp) == (dice, dead)


def test_a_charge_costs_two_ac():
    assert blow(Skirmish(foot("K18")).round(), "brim/1") == (0, 8)


def test_an_attack_from_two_sides_flanks():
    judged = Skirmish(f"{foot('K15')}, {foot('K5')}, {foot('P10')}").round()
    assert [blow(judged, f"avalon/{n}")[0] for n in (1, 2, 3)] == [2, 2, 0]


@pytest.mark.parametrize(
    ("wind", "strength", "shoots"), [("south", 20, True), ("south", 25, False), ("north", 50, True)]
)
def test_a_head_wind_shortens_a_shot(wind, strength, shoots):
    skirmish = Skirmish(ARCHERS, ground=f'wind = "{wind}"\nstrength = {strength}')
    assert bool(rolls(skirmish.round("unit 1 hold"), "avalon/1/attack")) == shoots


def test_nobody_climbs_or_strikes_across_a_cliff():
    skirmish = Skirmish(foot("K18"), ground='ground = "cliff A1:AP14"')
    judged = skirmish.round("unit 1 move to K5")
    assert skirmish.troop("avalon").box.y >= 15
    assert rolls(judged, "/attack") == []


@pytest.mark.parametrize(
    ("given", "row"),
    [
        ({}, 28),
        ({"avalon": "research = { speed = 2 }"}, 24),
        ({"ground": 'ground = "bog A1:AP44"'}, 34),
    ],
)
def test_a_unit_that_only_moves_goes_twice_its_speed(given, row):
    skirmish = Skirmish(foot("K40"), **given)
    skirmish.round("unit 1 move to K20")
    assert skirmish.troop("avalon").box.y == row


@pytest.mark.parametrize(
    ("race", "count", "more", "squares"),
    [
        ("gnome", 50, "", (5, 5)),
        ("gnome", 64, TIGHT, (4, 4)),
        ("gnome", 49, LOOSE, (7, 7)),
        ("human", 50, TIGHT, (5, 5)),
        ("human", 25, LOOSE, (10, 10)),
        ("minotaur", 25, "", (10, 10)),
        ("human", 40, ", wide = 20", (20, 2)),
    ],
)
def test_the_room_that_a_unit_takes(race, count, more, squares):
    box = Skirmish(foot("K20", count, more), avalon=f'race = "{race}"').troop("avalon").box
    assert (box.wide, box.deep) == squares


@pytest.mark.parametrize(("count", "feet"), [(420, 5), (421, 50), (4920, 50), (4921, 500)])
def test_the_scale_follows_the_weighted_headcount(count, feet):
    ours, theirs = (f'{{ name = "Foot", count = {n} }}' for n in (count, 20))
    assert Skirmish(ours, theirs, brim='race = "minotaur"').field.ground.scale == feet


def test_a_unit_reforms_and_splits():
    skirmish = Skirmish(foot("K30", 100))
    skirmish.round("unit 1 form tight 25 wide")
    assert skirmish.troop("avalon").box[2:] == (25, 2)
    judged = skirmish.round("unit 1 split 30")
    assert "fko.battle.split" in {event.rule for event in judged.events}
    assert [str(skirmish.troop("avalon", n)) for n in (1, 2)] == ["1A 70 Foot", "2A 30 Foot"]


@pytest.mark.parametrize(("race", "bonus", "dead"), [("human", 4, 22), ("goblin", 8, 22)])
def test_a_sneak_attack(race, bonus, dead):
    """The goblins' 18 and a quarter is 22, as is the humans' 20 and a tenth."""
    ground, ours = 'ground = "mist A22:AP44"', foot("K22", 100, BOWS)
    skirmish = Skirmish(ours, foot("K5", 100), ground=ground, avalon=f'race = "{race}"')
    skirmish.round("unit 1 sneak")
    assert blow(skirmish.round("unit 1 shoot 1", dice=HIT))[0] == bonus
    assert skirmish.troop("brim").hp == 100 - dead
    assert blow(skirmish.round())[0] == 0


def test_a_hidden_unit_moves_unseen_until_it_comes_within_20_ft():
    skirmish = Skirmish(foot("K35"), ground="dark = true")
    skirmish.round("unit 1 sneak")
    assert "K24" not in heard(skirmish.round("secret unit 1 move to K24"), "brim")
    for viewer, mark in (("brim", ("M37", True)), ("avalon", ("M26", False))):
        scope = skirmish.seen_by(viewer)
        places = scope.mix.battles.chart(scope, scope.game.battle("trial")).places
        assert [(p.id, m.stale) for p in places for m in p.marks if m.owner == "avalon"] == [mark]
    assert "is seen at K18" in heard(skirmish.round("unit 1 move to K18"), "brim")


def test_nobody_sneaks_in_the_open():
    assert "in the enemy's sight" in heard(Skirmish(foot("K35")).round("unit 1 sneak"), "avalon")


@pytest.mark.parametrize(
    ("avalon", "morale"), [("", -6), ("general = 1", -4), ("general = 1\nking = {}", -2)]
)
def test_a_round_wears_morale(avalon, morale):
    skirmish = Skirmish(avalon=avalon)
    skirmish.round()
    assert skirmish.morale("avalon") == morale


@pytest.mark.parametrize(("option", "morale"), [("formation", -8), ("soldier", -16)])
def test_a_fallen_unit_costs_morale(option, morale):
    top = f'[options]\nmorale-unit-falls = "{option}"'
    skirmish = Skirmish(theirs=f"{foot('K13', 5)}, {foot('A1')}", top=top)
    skirmish.round(brim="unit 2 hold", dice=HIT)
    assert skirmish.morale("brim") == morale


@pytest.mark.parametrize(
    ("race", "face", "die", "morale"),
    [
        ("human", 11, 25, -16),
        ("human", 10, 25, -6),
        ("half-orc", 11, 25, -26),
        ("minotaur", 9, 100, -6),
    ],
)
def test_intimidation_takes_the_whole_round(race, face, die, morale):
    skirmish = Skirmish(avalon=f'race = "{race}"')
    judged = skirmish.round("intimidate", dice={"/intimidate": face, "/resist": 10})
    assert rolls(judged, "/intimidate")[0].expression == f"1d{die}"
    assert (skirmish.morale("brim"), rolls(judged, "avalon/1/attack")) == (morale, [])


@pytest.mark.parametrize(
    ("brim", "winners"),
    [
        ("morale = -70", ["avalon"]),
        ("morale = -69", []),
        ('morale = -73\ntraits = "nationalistic"', []),
    ],
)
def test_an_army_routs_at_minus_76(brim, winners):
    judged = Skirmish(brim=brim).round()
    assert [ended.winner for ended in judged.facts(outcomes.BattleEnded)] == winners


def test_a_withdrawal_takes_two_rounds():
    skirmish = Skirmish()
    skirmish.round("withdraw")
    assert "is leaving the field" in reasons(skirmish.round("unit 1 attack 1"))
    assert [ended.winner for ended in skirmish.round().facts(outcomes.BattleEnded)] == ["brim"]


@pytest.mark.parametrize(
    ("post", "cause"),
    [
        ("unit 2 hold", "Avalon has no unit 2, only 1"),
        ("unit 1 attack 3", "Brim has no unit 3"),
        ("unit 1 shoot 1", "no weapon to shoot with"),
        ("unit 1 move to AO1", "off the field"),
        ("unit 1 cast Zap on 1", "no spell called Zap"),
    ],
)
def test_a_battle_order_that_cannot_be_followed(post, cause):
    assert cause in reasons(Skirmish().round(post))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"ground": "strength = 51"}, "from 0 to 50"),
        ({"ground": 'ground = "forrest A1:B2"'}, "did you mean forest"),
        ({"ground": 'ground = "forest"'}, "not a patch of ground"),
        ({"ground": 'ground = "forest A1:A99"'}, "off the field"),
        ({"ours": foot("A99")}, "off the field"),
        ({"ours": foot("A1", more=', specials = "frenzy"')}, "no special ability"),
        ({"ours": " "}, "from 1 to 24 units"),
        ({"avalon": 'race = "hobbit"'}, "no race"),
    ],
)
def test_a_faulty_battle_file_is_refused(given, cause):
    with pytest.raises(Refused, match=cause):
        Skirmish(**given)


def test_the_books_gnomes_and_minotaurs(sh):
    sh("new", BOOK / "campaign.toml", "--seed", "tests")
    assert "1d4+1" in sh("battle", MEADOW, "--rolled", "20,1,20,4")
    fought = sh.json("battle --resume t1-the-pony-meadow")
    held = fought["holdings"]
    assert [held["ground"][key] for key in ("columns", "rows", "scale")] == [42, 44, 5]
    units = [unit for id_, unit in held.items() if id_.startswith("unit-")]
    blocks = [
        (u["most_hp"], *map(u["profile"].get, ("speed", "ac", "melee", "ranged"))) for u in units
    ]
    assert blocks == [(50, 40, 12, 6, 1)] * 2 + [(20, 40, 13, 6, None), (20, 40, 11, 1, 5)]
    assert fought["over"]
    assert sh.json("verify")["complete"]


def test_the_books_two_armies_count_as_210():
    ours, theirs = (f'{{ name = "Foot", count = {n} }}' for n in (100, 40))
    field = Skirmish(ours, theirs, avalon='race = "gnome"', brim='race = "minotaur"').field
    assert (field.headcount("avalon"), field.headcount("brim"), field.ground.scale) == (50, 160, 5)


def test_a_unit_that_loses_soldiers_closes_up_toward_the_enemy():
    skirmish = Skirmish(foot("K15", 100), foot("K5", 100))
    skirmish.round(dice=HIT)
    box = skirmish.troop("brim").box
    assert (str(box), box.wide, box.deep) == ("K7", 10, 8)


@pytest.mark.parametrize(("ground", "ac"), [("wall", 10), ("forest", 14)])
def test_walls_are_no_cover_against_engines(ground, ac):
    engine = '{ name = "catapult", count = 1, at = "K30" }'
    skirmish = Skirmish(engine, top=MACHINES, ground=f'ground = "{ground} A1:Z14"')
    assert blow(skirmish.round()) == (2, ac)


def test_a_hidden_unit_that_crosses_open_ground_is_seen():
    skirmish = Skirmish(foot("A35"), ground='ground = "mist A35:E44, mist K35:O44"')
    skirmish.round("unit 1 sneak")
    assert "is seen at K35" in heard(skirmish.round("unit 1 move to K35"), "brim")


def test_an_enemy_that_passes_within_20_ft_finds_a_hidden_unit():
    skirmish = Skirmish(foot("K22", 1), foot("N16", 1), ground="dark = true")
    judged = skirmish.round("unit 1 sneak", "unit 1 move to N28")
    assert "Avalon 1 (Foot) is seen at K22" in heard(judged, "brim")


def test_nobody_steers_round_a_unit_that_it_cannot_see():
    skirmish = Skirmish(foot("K22"), ground="dark = true")
    skirmish.round("unit 1 sneak", "unit 1 move to K40")
    assert str(skirmish.troop("brim").box) == "K17"


def test_a_mount_brings_its_own_abilities():
    top = '[specials]\ntalons = { melee = 2, mounts = ["griffon"] }'
    skirmish = Skirmish(foot("K15", more=', mount = "griffon"'), top=top)
    assert blow(skirmish.round())[0] == 1 + 2
    with pytest.raises(Refused, match="did you mean griffon"):
        Skirmish(top=top.replace("griffon", "grifon"))


def test_a_report_tells_the_turning_points_and_a_replay_every_blow(sh):
    sh("new", BOOK / "campaign.toml", "--seed", "tests")
    sh("battle", MEADOW)
    sh("resolve --defaults")
    report = " ".join(sh("report").split())
    assert "Minotaurs 1 (Axe Warriors) falls" in report
    assert "The army of Minotaurs ends with none of its 40" in report
    assert "needing" not in report
    assert "1d20+8" in sh("replay 1")


def test_a_report_samples_the_odds_of_only_its_first_four_battles(sh, tmp_path):
    sh("new", BOOK / "campaign.toml", "--seed", "tests")
    skirmish = (
        MEADOW.read_text().replace("count = 100", "count = 5").replace("count = 20", "count = 2")
    )
    for number in range(5):
        path = tmp_path / f"{number}.toml"
        path.write_text(skirmish.replace("The Pony Meadow", f"Meadow {number}"))
        sh("battle", path)
    sh("resolve --defaults")
    report = " ".join(sh("report").split())
    assert (report.count("holds the field"), report.count("simulated over")) == (5, 4)
