"""The stored form of a correction: a marker, then new outcomes from the fork on."""

from ledger.access.draft import random_id
from ledger.core.base.audience import EVERYONE
from ledger.core.events.branches import Lineage
from ledger.core.events.envelope import Moment, Stamper
from ledger.core.events.record import Corrected
from tests.support import CASES
from tests.tampering import sql


def correct(sh, post="pass"):
    sh("replay 1 --orders brim=- --adopt --why because", stdin=post)


def brim(sh, *options):
    tracks = sh.json("show brim", *options)["tracks"]
    return tracks["wealth"], tracks["unrest"], tracks["prestige"]


def test_superseded_outcomes_are_skipped_in_spite_of_their_snapshots(ford_played):
    before = sql("SELECT * FROM stored_events")
    correct(ford_played)
    # With no refusal and no upgrade, Brim clears 15 - 9 a turn on top of its first 15.
    assert brim(ford_played) == brim(ford_played, "--as", "public") == (15 + 3 * 6, 0, 0)
    assert brim(ford_played, "--turn", 2) == (15 + 2 * 6, 0, 0)
    assert (
        sum(posting["amount"] for posting in ford_played.json("why brim wealth")["postings"]) == 33
    )
    assert sql("SELECT * FROM stored_events")[: len(before)] == before


def test_a_correction_can_be_corrected_and_played_on_from(ford_played):
    checkpoint = ford_played.json("status")["checkpoint"]
    correct(ford_played)
    correct(ford_played, (CASES / "ford/turns/001/brim.txt").read_text(encoding="utf-8"))
    assert brim(ford_played) == (30, 4, -2)
    ford_played("resolve")
    assert brim(ford_played) == (30 + 15 - 11, 4, -2)
    assert ford_played.json("verify --expect", checkpoint)["complete"]
    assert {entry["branch"] for entry in ford_played.json("log --turn 2 --topic posted")} == {2}


def test_a_published_database_marks_what_was_superseded(ford_played):
    ford_played("publish site")
    correct(ford_played)
    ford_played("publish site")
    database = {"database": "site/public/audit.db"}
    assert sql("SELECT DISTINCT turn FROM events WHERE superseded", **database) == [
        (1,),
        (2,),
        (3,),
    ]
    assert sql(
        "SELECT sum(amount) FROM postings WHERE kingdom = 'brim' AND track = 'wealth'", **database
    ) == [(33,)]


def test_an_earlier_fork_ends_every_branch_before_it():
    lineage = (
        Lineage()
        .after(Corrected(1, 0, 5, 1, "GM", "", {}, ""))
        .after(Corrected(2, 1, 3, 2, "GM", "", {}, ""))
    )

    def stands(branch, *moment):
        event = Stamper(Moment(*moment), 1, branch, random_id).write(
            None, "world", EVERYONE, "rule"
        )
        return lineage.stands(event)

    assert [stands(0, 3, 1), stands(0, 3, 2), stands(0, 4), stands(1, 5), stands(2, 9)] == [
        True,
        False,
        False,
        False,
        True,
    ]
