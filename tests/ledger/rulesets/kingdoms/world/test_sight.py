"""Who is seen under fog."""

from tests.ledger.rulesets.kingdoms.worlds import (
    world,
)


def test_world_sight_under_fog_shows_the_map_but_not_distant_people():
    def strangers():
        marks = (mark for place in table.seen_by("brim").chart().places for mark in place.marks)
        return [m.text for m in marks if m.owner == "avalon" and m.symbol == "leader"]

    table = world(fog=True)
    table.turn(avalon="explore Owl with Ada\nsettle Ford at Vale 2")
    assert "Ford (Vale 2)" in [place.name for place in table.seen_by("public").chart().places]
    assert "Ada" not in str(
        [e.fact for e in table.events if e.audience in (("public",), ("brim",))]
    )
    assert strangers() == []
    table.turn(avalon="travel Ada to Highgate")
    assert strangers() == ["Ada at Highgate (Mere 1)"]
