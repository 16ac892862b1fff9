from contextlib import closing
from pathlib import Path

import pytest

from ledger.access.view import View
from ledger.core.state.game import Battle, Game, Kingdom, World
from ledger.store.store import Store
from tests.tampering import drop_triggers, sql

SNAPSHOTS = "SELECT * FROM stored_snapshots ORDER BY 1, 2"


def looks(sh):
    return [
        sh.json(line)
        for line in ("status", "show alder", "show brack --turn 11", "show corrow --turn 3")
    ]


@pytest.mark.parametrize(
    "loss",
    [
        "DELETE FROM stored_snapshots",
        "DROP TABLE stored_snapshots",
        "UPDATE stored_snapshots SET state = 'junk'",
    ],
)
def test_snapshots_can_be_lost_and_rebuilt_to_the_same_content(demo, loss):
    rows, seen = sql(SNAPSHOTS), looks(demo)
    assert {row[0] for row in rows} >= {"campaign@0", "world@2", "kingdom/alder@2"}
    sql(loss)
    assert looks(demo) == seen
    demo("rebuild")
    assert sql(SNAPSHOTS) == rows


def test_a_resolve_brings_lost_snapshots_back(demo):
    sql("DROP TABLE stored_snapshots")
    demo("resolve")
    assert {row[1] for row in sql(SNAPSHOTS)} == {18 * 10_000 + 1}


def test_loading_starts_from_the_snapshot(demo):
    seen = demo.json("show alder")
    drop_triggers()
    sql("UPDATE stored_events SET state = 'junk' WHERE topic = 'kingdom.founded/1'")
    assert demo.json("show alder") == seen


def test_old_snapshots_thin_out(ford):
    for _ in range(28):
        ford("resolve")
    assert {row[1] // 10_000 for row in sql(SNAPSHOTS)} == {25, 28, 29}


def test_an_altered_snapshot_fails_verify(ford_played):
    sql("""UPDATE stored_snapshots SET state = replace(state, '"wealth":14', '"wealth":99')""")
    assert ford_played.json("show avalon")["tracks"]["wealth"] == 99
    assert "turnledger rebuild" in ford_played("verify", status=1)
    ford_played("rebuild")
    assert ford_played.json("verify")["complete"]


def test_each_aggregate_is_rebuilt_from_its_stream(demo):
    with closing(Store(Path("campaign.db"))) as store:
        campaign, folded = store.campaign(), View(store, "gm")
        game, battle = store.game(campaign), store.battle(campaign, "t7-oak-ford")
        assert campaign == folded.campaign
        assert game == Game.fold(folded.outcomes())
    assert {type(holder) for holder in game.streams.values()} == {World, Kingdom}
    assert (type(battle), battle.over, battle.sides) == (Battle, True, ("brack", "alder"))
