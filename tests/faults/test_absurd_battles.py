"""A stored battle that no rule could have made is refused before it is weighed or drawn."""

from pathlib import Path

import pytest

from ledger.core.base.errors import Refused
from ledger.core.events.codec import plain, typed
from ledger.rulesets.fko.holdings.boxes import Box
from ledger.rulesets.fko.sheet.battle_chart import draw_battle
from tests.ledger.rulesets.fko.marches import Skirmish, foot
from tests.support import ROOT
from tests.tampering import forge

UNITS = {
    "fko": '[{ name = "Foot", count = 5 }]',
    "yak": '"2 infantry"',
    "erf": '[{ name = "Piker", stats = "4/2/0/1" }]',
}


def export_of_a_battle(sh, rules):
    sh.found((ROOT / "campaigns" / rules / "campaign.toml").read_text(encoding="utf-8"))
    kingdoms = [kingdom["id"] for kingdom in sh.json("status")["kingdoms"]][:2]
    sides = "".join(f'[[sides]]\nkingdom = "{id_}"\nunits = {UNITS[rules]}\n' for id_ in kingdoms)
    sh("battle -", stdin=f'name = "Trial"\n{sides}')
    sh("resolve --defaults")
    return sh("export - --as gm")


@pytest.mark.parametrize(
    ("rules", "forgeries"),
    [
        (
            "fko",
            [
                ("scale", 10**18, "$.scale"),
                ("scale", 0, "$.scale"),
                ("columns", 10**9, "$.columns"),
                ("rows", 10**9, "$.rows"),
                ("box", [10**9, 1, 1, 1], "$.box[0]"),
                ("box", [1, 1, 1, 10**9], "$.box[3]"),
                ("box", [1, 1, 9_000, 9_000], "stands off the field at Trial"),
            ],
        ),
        ("yak", [("stacks", [{"unit": "tactician", "count": 10**9}], "1,000,000 units")]),
        ("erf", [("die", 10**9, "$.die")]),
    ],
)
def test_a_forged_size_is_named(sh, rules, forgeries):
    honest, theirs = export_of_a_battle(sh, rules), Path("theirs.jsonl")
    for key, value, told in forgeries:

        def alter(event, key=key, value=value):
            if event["stream"].startswith("battle/") and key in event["fact"].get("fields", {}):
                event["fact"]["fields"][key] = value

        theirs.write_text(honest, encoding="utf-8")
        forge(theirs, alter)
        sh.expects_crashes = True
        for command in ("report --turn 1", "publish site --as gm"):
            assert told in sh.refused(command, "-l", theirs), (key, command)


def test_the_largest_host_of_a_battle_file_takes_the_field():
    giants = '{ name = "Foot", count = 1_000_000_000 }'
    assert Skirmish(giants, giants).field.ground.scale == 50_000_000  # for up to 5 billion


def test_the_widest_area_that_can_be_named_can_be_stored():
    assert typed(plain(Box.read("A1:ZZZ9999")), Box) == (1, 1, 26 + 26**2 + 26**3, 9999)


def test_a_field_too_large_to_draw_has_no_map():
    skirmish = Skirmish(top="[tables.fko.combat]\ncolumns = 501")
    assert skirmish.field.ground.columns == 501
    assert draw_battle(skirmish.scope, skirmish.game.battle("trial")) is None


def test_a_field_too_large_to_read_back_is_never_stored():
    with pytest.raises(Refused, match="need a battlefield of 4,001 by 44 squares"):
        Skirmish(foot("K15"), top="[tables.fko.combat]\ncolumns = 4001")
