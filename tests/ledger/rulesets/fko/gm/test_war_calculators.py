"""The book's worked examples of war and magic, with the values that its own rules give."""

import pytest

GNOME = "size=small melee=5 ranged=3 armor=1"


@pytest.mark.parametrize(
    ("line", "results"),
    [
        ("unit size=small", {"cost": 4, "ac": 10, "melee": 0, "ranged": "none"}),
        (f"unit {GNOME}", {"cost": 13, "ac": 11, "melee": 5, "ranged": 3}),
        (f"unit {GNOME} range=60 mount=pony", {"cost": 13, "ac": 12, "melee": 6, "ranged": 1}),
        (f"unit {GNOME} mount=yes", {"cost": 13, "ac": 12}),
        ("unit size=large melee=1 ranged=5 range=80 armor=1", {"cost": 15, "ac": 11}),
        ("unit size=huge", {"cost": 7}),
        ("unit size=gargantuan", {"cost": 8}),
        ("unit size=medium mount=exotic", {"cost": 5, "ac": 11, "melee": 1}),
        ("unit size=medium ranged=0 range=65", {"cost": 6}),
        ("damage soldiers=50 race=gnome", {"dice": "1d10-1"}),
        ("damage soldiers=20 race=minotaurs", {"dice": "1d4+1"}),
        ("damage soldiers=100 race=half-orc", {"dice": "1d20+2"}),
        ("damage soldiers=104 race=elves", {"dice": "1d20"}),
        ("damage soldiers=3 race=human", {"dice": "1d1"}),
        ("spell effect=speed amount=15 targets=500", {"sp": 34}),
        ("spell effect=speed amount=15 targets=500 rounds=3", {"sp": 40}),
        ("spell effect=ac amount=1 targets=101", {"sp": 11}),
        ("spell effect=size amount=1", {"sp": 20}),
        ("spell effect=bab amount=-2", {"sp": 20}),
        ("spell effect=range amount=20", {"sp": 20}),
        ("spell effect=heal amount=50", {"sp": 10}),
        ("spell effect=dispel amount=15", {"sp": 15}),
        ("spell effect=ward amount=10 rounds=2", {"sp": 13}),
        ("spell effect=inspire amount=10", {"sp": 20}),
        ("spell effect=damage amount=100", {"sp": 20}),
        ("spell effect=turn-undead amount=100", {"sp": 10}),
        ("spell effect=disease amount=3 targets=200", {"sp": 16}),
        ("spell effect=fear amount=7", {"sp": 14}),
        ("spell effect=unholy-blight amount=50", {"sp": 20}),
        ("wizard race=human", {"components": 25}),
        ("wizard race=human hp=70 ac=13 sp=80 range=60", {"components": 35}),
        ("wizard race=elf sp=80", {"components": 27}),
    ],
)
def test_a_formula(sh, line, results):
    assert sh.json(f"calc fko {line}").items() >= results.items()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("unit size=medium melee=11", "from 0 to 10"),
        ("unit size=medium ranged=1 range=50", "from 60 to 120 ft"),
        ("unit size=medium ranged=1 range=130", "from 60 to 120 ft"),
        ("unit size=medium mount=ponny", "did you mean pony"),
        ("damage soldiers=0 race=human", "at least 1"),
        ("spell effect=speed amount=7", "steps of 5 ft"),
        ("spell effect=damage amount=0", "more than 0"),
        ("spell effect=damage amount=50 rounds=3", "takes no duration"),
        ("spell effect=fear amount=5 targets=200", "takes no number of targets"),
        ("wizard race=human hp=40", "at least 50"),
    ],
)
def test_what_the_rules_forbid_is_refused(sh, line, cause):
    assert cause in sh.refused(f"calc fko {line}")
