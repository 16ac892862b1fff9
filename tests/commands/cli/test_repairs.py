"""A campaign can be repaired even when its open turn cannot be judged."""

import lzma
from pathlib import Path

import pytest
from msgspec.structs import replace

from ledger.core.base.audience import EVERYONE
from ledger.core.events import outcomes
from ledger.core.events.envelope import CAMPAIGN, Moment, Stamper
from ledger.core.events.record import Decree, Ruled
from ledger.core.judging.acts import reenact
from ledger.core.judging.common import COMMON
from ledger.core.judging.improvising.effects import Token
from ledger.core.state.dice import Dice
from tests.compat.kept import HERE
from tests.support import Table

# Its GM typed C30 for C3, and its open turn cannot be resolved.
OFF_THE_MAP = HERE / "format-1" / "off-the-map.db.xz"
CURSE = Token("A curse").id


@pytest.fixture
def stuck(ford, monkeypatch):
    """The rules crash on a holding that a ruling has made."""

    def trip(clerk):
        if any(CURSE in kingdom.holdings for kingdom in clerk.realms):
            raise KeyError(CURSE)

    layer = replace(COMMON.guest, opening=(trip, *COMMON.guest.opening))
    monkeypatch.setattr("ledger.rulesets.COMMON", replace(COMMON, guest=layer))
    ford("resolve")
    ford.post("avalon", "claim D2")
    ford("rule bestow on Brim A curse --why Slip")
    ford.expects_crashes = True
    assert "the rules crashed" in ford.refused("resolve")
    ford.expects_crashes = False
    return ford


@pytest.mark.parametrize("repair", ["rule undo", f"rule remove {CURSE} from Brim --why Slip"])
def test_the_ruling_can_be_taken_back(stuck, repair):
    stuck(repair)
    stuck("resolve")
    assert stuck.json("verify")["complete"]


@pytest.mark.parametrize(
    "line",
    [
        "rule adjust brim wealth --by 1 --why Tolls",
        "retire brim",
        "replay 1 --insert 'adjust Avalon wealth by 1' --adopt --why Owed",
        "replay 1 --insert 'adjust Avalon wealth by 1' --compensate --why Owed",
    ],
)
def test_other_rulings_and_corrections_do_not_wait_for_it(stuck, line):
    commits = stuck.json("verify")["commits"]
    stuck(line)
    assert stuck.json("verify")["commits"] == commits + 1


def test_an_army_that_the_first_release_put_off_the_map_is_brought_back(sh):
    Path("campaign.db").write_bytes(lzma.decompress(OFF_THE_MAP.read_bytes()))
    sh("backup copy.db")
    sh("rule adjust avalon wealth --by 1 --why Tolls")
    sh("rule set army-van of Avalon to 'at = \"C3\"' --why Typo")
    sh("rule undo -l copy.db")
    for ledger in ("campaign.db", "copy.db"):
        sh("resolve --defaults -l", ledger)
        assert sh.json("verify", ledger)["complete"]


@pytest.mark.parametrize(("revision", "mended"), [(1, False), (2, True)])
def test_a_game_that_is_wrong_in_two_places_is_mended_one_edit_at_a_time(revision, mended):
    table = Table()
    table["avalon"].tracks["wealth"] = table["brim"].tracks["wealth"] = -1
    stamper = Stamper(Moment(1), 2, 0, lambda _: "id")
    edit = Decree(table.scope.read_decree('set settlement-g4 of Brim to name = "Low"'))
    act = stamper.write(Ruled("GM", "a test", edit), CAMPAIGN, EVERYONE, "core.ruling")
    clerk = reenact(table.game, table.mix.under({"core": revision}), stamper, Dice({}, ""), act)
    assert isinstance(clerk.events[0].fact, outcomes.HoldingChanged) == mended
