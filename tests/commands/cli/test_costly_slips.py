"""Slips that would cost a turn, a payment, a backup or a secret."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from ledger import Ledger
from tests.commands.cli.test_terminal import at_a_terminal
from tests.support import FORD, ROOT

OWED = "replay 1 --insert 'adjust Brim wealth by 3'"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def wealth(sh):
    return sh.json("show brim")["tracks"]["wealth"]


def none_in(_sh):
    return "No orders are in for turn 1."


def some_missing(sh):
    sh("rule deadline 2999-01-10 18:00 UTC")
    sh.post("avalon", "pass")
    return "There are no orders yet from Brim"


@pytest.mark.parametrize("scene", [none_in, some_missing])
def test_a_doubtful_resolve_is_asked_about_at_a_terminal(ford, scene):
    doubt = scene(ford)
    status, shown = at_a_terminal("resolve", typed="n\n")
    assert (status, doubt in shown, ford.json("status")["turn"]) == (1, True, 1)
    assert at_a_terminal("resolve", typed="y\n")[0] == 0
    assert ford.json("status")["turn"] == 2


@pytest.mark.parametrize("scene", [none_in, some_missing])
def test_a_script_is_only_warned(ford, scene):
    doubt = scene(ford)
    assert f"Warning: {doubt}" in ford("resolve")
    assert ford.json("resolve")["warnings"] == ["No orders are in for turn 2."]
    assert ford.json("resolve --turn 2")["warnings"] == []


@pytest.mark.parametrize("flags", [("--yes",), ("--turn", "1")])
def test_a_gm_who_is_sure_is_not_asked(ford, flags):
    assert at_a_terminal("resolve", *flags)[0] == 0


def test_a_missed_deadline_raises_no_doubt(ford):
    ford.post("avalon", "pass")
    ford("rule deadline 2020-01-10 18:00 UTC")
    assert ford.json("resolve")["warnings"] == []


@pytest.fixture
def compensated(ford):
    ford("resolve")
    ford.ruling = ford.json(f"{OWED} --compensate --why Owed")["id"]
    ford("resolve")
    return ford


def test_a_compensation_is_not_paid_again_after_a_resolve(compensated):
    before = wealth(compensated)
    assert compensated.ruling in compensated.refused(f"{OWED} --compensate --why owed.")
    assert "paid the same already" in compensated(f"{OWED} --compensate --why 'A second slip'")
    assert wealth(compensated) == before + 3


def test_another_debt_may_have_the_same_reason(compensated):
    before = wealth(compensated)
    compensated("replay 1 --insert 'adjust Brim wealth by 2' --compensate --why Owed")
    said = compensated("replay 1 --insert 'adjust Brim wealth by 1' --adopt --why Owed")
    assert f"ruling {compensated.ruling} may have made up for some of this" in said
    assert wealth(compensated) == before + 2 + 1


def test_adopting_does_not_pay_it_again(compensated):
    before, adopt = wealth(compensated), f"{OWED} --adopt --why Properly"
    assert f"--strike {compensated.ruling}" in compensated.refused(adopt)
    compensated(adopt, "--strike", compensated.ruling)
    assert wealth(compensated) == before
    compensated("resolve")
    assert "made already" in compensated.refused(adopt)


def test_unless_the_gm_says_that_it_is_owed_again(compensated):
    before = wealth(compensated)
    compensated(f"{OWED} --adopt --why 'Another slip' --again")
    assert wealth(compensated) == before + 3


def test_a_gms_export_is_kept_when_a_narrower_one_takes_its_name(ford):
    for number, audience in enumerate(("public", "brim"), 1):
        ford("export whole.jsonl --as gm")
        backup = Path("whole.jsonl").read_bytes()
        assert f"kept as whole.gm-{number}.jsonl" in ford("export whole.jsonl --as", audience)
        assert Path(f"whole.gm-{number}.jsonl").read_bytes() == backup
        assert ford.json("verify whole.jsonl")["audience"] == audience


def test_and_when_it_holds_another_history_or_a_longer_one(ford, caplog):
    ford("backup earlier.db")
    ford("export whole.jsonl --as gm")
    ford("resolve")
    assert ford.json("export whole.jsonl --as gm")["kept"] is None
    assert ford.json("export whole.jsonl --as gm -l earlier.db")["kept"] == "whole.gm-1.jsonl"
    Ledger.found("other.db", FORD, seed="other").export("whole.jsonl", audience="gm")
    assert "kept as whole.gm-2.jsonl" in caplog.text


def test_publishing_leaves_a_gms_export_alone(ford):
    Path("site/public").mkdir(parents=True)
    ford("export site/public/export.jsonl --as gm")
    assert "is a GM's export" in ford.refused("publish site")
    assert ford.json("verify site/public/export.jsonl")["audience"] == "gm"


@posix_only
def test_files_that_hold_every_secret_are_their_owners_alone(sh):
    usual = os.umask(0o022)
    try:
        sh.found()
        for line in ("export gm --as gm", "export open", "restore gm -l restored", "backup copy"):
            sh(line)
        sh("play", ROOT / "tests/cases/ford", "--seed=tests", "-l", "played")
    finally:
        os.umask(usual)
    for name in ("campaign.db", "gm", "restored", "copy", "played"):
        assert stat.S_IMODE(Path(name).stat().st_mode) == 0o600, name
    assert stat.S_IMODE(Path("open").stat().st_mode) == 0o644


@pytest.mark.parametrize("how", ["undo", "strike"])
def test_taking_a_handover_back_replaces_the_strangers_link(ford, how):
    brims = ford.json("links")["links"]["brim"]
    handed = ford.json("handover AVALON --to stranger")
    assert ford.json("links")["links"]["avalon"] == handed["link"]
    if how == "undo":
        done = ford.json("rule undo")
    else:
        ford("resolve")
        slip = "adjust Brim wealth by 1"
        done = ford.json("replay 1 --adopt --why Slip --insert", slip, "--strike", handed["id"])
    assert ford.json("links")["links"] == {"avalon": done["links"]["avalon"], "brim": brims}
    assert done["links"]["avalon"] != handed["link"]


def into(stdout, *arguments):
    command = [sys.executable, "-m", "commands", *arguments]
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    done = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=env, check=False)
    return done.returncode, done.stderr.decode()


@pytest.fixture(params=["full disk", "closed pipe"])
def unwritable(request):
    if request.param == "full disk":
        if not Path("/dev/full").exists():
            pytest.skip("needs /dev/full")
        output = os.open("/dev/full", os.O_WRONLY)
    else:
        readable, output = os.pipe()
        os.close(readable)
    yield output
    os.close(output)


def test_a_command_that_has_written_and_cannot_print_is_done(ford, unwritable):
    status, said = into(unwritable, "resolve", "--json")
    assert (status, ford.json("status")["checkpoint"] in said) == (0, True)
    ford.post("avalon", "attempt wade")
    assert into(unwritable, "resolve")[0] == 3
    assert into(unwritable, "report")[0] == 1


def test_help_that_cannot_be_printed_ends_with_no_traceback(unwritable):
    status, said = into(unwritable, "--help")
    assert (status, "Traceback" in said) == (1, False)


def test_a_command_that_crashes_after_writing_says_what_stands(ford, monkeypatch):
    monkeypatch.setattr("commands.cli.running.roll_result", lambda _: 1 / 0)
    ford.expects_crashes = True
    [written] = ford.json("roll d6 --for Weather", status=4)["written"]
    assert ford.json("verify")["head"] in written
