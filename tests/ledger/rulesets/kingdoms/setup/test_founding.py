"""Founding a game from its set-up."""

import pytest

from ledger.core.base.errors import Refused
from tests.ledger.rulesets.kingdoms.worlds import (
    set_up,
)
from tests.support import ROOT, Table


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Dark = ", "# ", "three seasons"),
        ("marble flats", "marbel flats", "did you mean marble-flats"),
        ("locations = 3", "locations = 13", "at most 12 locations"),
        ("size = 12", "size = 2", "Oru has 2 regions, and all are found"),
        ('at = "Mere"', 'at = "Vale 1"', "Avalon holds Camelot"),
        ("Highgate", "Vale 9", "kept for Vale's locations"),
        ("[prices]", "[fights]\nCamelot = '5x5'\n[prices]", "4 x 4 zones at most"),
        ("Highgate", "camelot", "a place called camelot already"),
        ('parent = "Ada"', 'parent = "Wren"', "no character 'Wren'"),
        ("[prices]", "[lists]\nbeests = ['a']\n[prices]", "did you mean beasts"),
        ("[prices]", "[tables.kingdoms]\ntravel.local = 'soon'\n[prices]", "travel.local"),
        ("[prices]", "[tables.kingdoms]\nrolls.sea-exit.land = 0\n[prices]", "no voyage would end"),
        ("[prices]", "[tables.kingdoms]\nrolls.mapping.gold = 1\n[prices]", "and not gold"),
        ("per-lifestep = 0", "per-lifestep = -1", 'a whole number or "ask"'),
    ],
)
def test_a_faulty_set_up_is_refused_with_its_cause(old, new, fault):
    with pytest.raises(Refused) as refusal:
        Table(set_up().replace(old, new))
    assert fault in str(refusal.value)


def test_the_manuals_set_up_founds_a_game_under_way():
    manual = (ROOT / "docs" / "rulesets" / "kingdoms.md").read_text(encoding="utf-8")
    table = Table(manual.split("```toml")[1].split("```")[0])
    table.turn()
    assert table.scope.date(1) == "day 1 to day 11 of Blaze, year 3"
