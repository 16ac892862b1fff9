"""Properties of what-ifs, over random histories of The Ford with dice in them."""

from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.access.access import Access
from tests.support import FORD, Shell

SET_UP = FORD.replace("[map]", '[options]\nflat-tax = "2d4"\n\n[map]').replace("F4", "E2")
SHARED = ["claim D2", "raise 1 troop", "refuse upkeep 3", "check economy to trade", "luck salt"]
OWN = {
    "avalon": ["upgrade Camelot", "give 2 wealth to Brim", "secret attempt dig"],
    "brim": ["declare war on Avalon", "secret claim E3", "every turn give 1 wealth to Avalon"],
}


def posts(kingdom):
    lines = st.lists(st.sampled_from(SHARED + OWN[kingdom]), min_size=1, max_size=4, unique=True)
    return lines.map("\n".join)


HISTORIES = st.lists(st.fixed_dictionaries({k: posts(k) for k in OWN}), min_size=2, max_size=3)


def in_a_history(test):
    @settings(max_examples=5)
    @given(history=HISTORIES, other=posts("brim"), fog=st.booleans())
    def played(history, other, fog):
        with TemporaryDirectory() as folder, chdir(folder):
            sh = Shell()
            sh.found(f"fog = {str(fog).lower()}\n{SET_UP}")
            for turn in history:
                for kingdom, post in turn.items():
                    sh.post(kingdom, post)
                sh("rule test Avalon d20 against 9 then adjust Avalon wealth by 1d4 --why omen")
                sh("resolve --defaults")
            test(sh, history[0]["brim"], other)

    return played


def state():
    with Access(Path("campaign.db")).reading() as view:
        return {
            stream: (
                {track: value for track, value in getattr(holder, "tracks", {}).items() if value},
                {id_: held.fields for id_, held in holder.holdings.items()},
            )
            for stream, holder in view.game().streams.items()
        }


def faces(sh):
    return {roll["address"]: roll["dice"] for roll in sh.json("rolls")}


def correct(sh, post):
    if not sh.json("replay 1 --orders brim=- --defaults", stdin=post)["matches"]:
        sh("replay 1 --orders brim=- --defaults --adopt --why mended", stdin=post)


@in_a_history
def test_a_what_if_that_changes_nothing_reports_nothing(sh, sent, other):
    roll = sh.json("rolls --turn 2")[0]
    same_die = f"{roll['address']}#0={roll['dice'][0]['face']}"
    result = sh.json(f"replay 1 --orders brim=- --option flat-tax=2d4 --die {same_die}", stdin=sent)
    assert result["matches"]
    assert result["changes"] == result["holdings"] == result["orders"] == []


@in_a_history
def test_other_orders_move_no_die(sh, sent, other):
    before = faces(sh)
    correct(sh, other)
    after = faces(sh)
    kept = before.keys() & after.keys()
    assert kept >= {address for address in before if "tax" in address or "free" in address}
    assert all(before[address] == after[address] for address in kept)


@in_a_history
def test_a_correction_and_its_reverse_restore_the_state(sh, sent, other):
    before, dice = state(), faces(sh)
    correct(sh, other)
    correct(sh, sent)
    assert (state(), faces(sh)) == (before, dice)
    assert sh.json("verify")["complete"]
    assert sh.json("verify --as brim")["ok"]
