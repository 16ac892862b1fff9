"""Sight and stealth."""

import pytest

from ledger.core.events import outcomes
from ledger.core.events.envelope import visible
from tests.ledger.rulesets.erf.field import Field, character


@pytest.mark.parametrize(("watcher", "seen"), [("Piker", ["C2"]), ("Ranger", ["C2", "C4"])])
def test_e32_scouting_sees_further(watcher, seen):
    field = Field(f"1 {watcher} C1", "1 Piker C2, 1 Piker C4, 1 Piker C5")
    assert [at for _, at in field.sees("red")] == seen


@pytest.mark.parametrize(("scouting", "found"), [(1, False), (2, True)])
def test_e32_stealth_hides_outright_from_lower_scouting(scouting, found):
    field = Field("", "1 Sneak C5", warlords=[character("Bram", scouting=scouting)])
    field.play(dice={"/seek": 6, "/hide": 1})
    assert field.sees("red") == ([("Sneak", "C5")] if found else [])


@pytest.mark.parametrize(
    ("design", "seek", "found"),
    [("Piker", 4, False), ("Piker", 5, True), ("Ogre", 2, False), ("Ogre", 3, True)],
)
def test_e15_size_and_cover_against_a_characters_roll(design, seek, found):
    # The level 2 warlord must beat 1 + 2 for the forest + 3 if small, or 1 if large.
    field = Field("", f"1 {design} C5", terrain='forest = ["C5"]', warlords=[character("Bram")])
    field.play(dice={"/seek": seek, "/hide": 1})
    assert field.sees("red") == ([(design, "C5")] if found else [])


def test_a_hidden_unit_leaves_no_trace_in_the_other_sides_events():
    def red_view(blue):
        field = Field("", blue, terrain='forest = ["C5"]', warlords=[character("Bram")])
        judged = field.turn(red="attack C5\nmove Bram to C3", dice={"/seek": 1, "/hide": 6})
        events = visible(judged.events, "red")
        return [event.fact for event in events if not isinstance(event.fact, outcomes.Annotated)]

    assert red_view("2 Piker C5") == red_view("")
