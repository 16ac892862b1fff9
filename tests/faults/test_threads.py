"""One process may use a ledger from many threads, while other processes use it too."""

import json
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from ledger import Ledger, Refused
from tests.faults.fuzzing import FULL
from tests.support import ROOT

TAKE_THE_LOCK = (
    "import sqlite3; sqlite3.connect('campaign.db', timeout=0).execute('BEGIN IMMEDIATE')"
)


def is_locked():
    return (
        subprocess.run(
            [sys.executable, "-c", TAKE_THE_LOCK], capture_output=True, check=False
        ).returncode
        != 0
    )


@pytest.fixture
def in_mid_write(ford):
    """Holds SQLite's write lock, as another thread of this process would."""
    with closing(sqlite3.connect("campaign.db", isolation_level=None)) as writer:
        assert not is_locked()
        writer.execute("BEGIN IMMEDIATE")
        yield ford


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("status", 0),
        ("verify campaign.db campaign.db", 0),
        ("backup copy.db", 0),
        ("restore campaign.db -l copy.db", 0),
        ("publish site", 0),
        ("links", 0),
        ("export campaign.db", 1),
        ("check avalon campaign.db", 1),
        ("new campaign.db -l other.db", 1),
        ("intake campaign.db", 1),
    ],
)
def test_no_command_drops_the_lock_of_another_thread(in_mid_write, line, status):
    in_mid_write(line, status=status)
    assert is_locked()


def test_nor_does_the_ledger_under_another_name_in_a_folder_of_posts(in_mid_write):
    Path("posts").mkdir()
    Path("posts/avalon.txt").hardlink_to("campaign.db")
    assert "is a database" in in_mid_write("intake posts", status=1)
    assert is_locked()


def test_nor_does_completion(in_mid_write):
    from click.shell_completion import ShellComplete

    from commands.cli.main import cli

    offered = ShellComplete(cli, {}, "turnledger", "").get_completions(["show"], "av")
    assert [item.value for item in offered] == ["avalon"]
    assert is_locked()


def test_nor_does_the_site(in_mid_write, tmp_path):
    from projections.site.serving.server import Site

    Site(Path("campaign.db"), "public", tmp_path / "served")
    assert is_locked()


def test_nor_does_the_python_api(in_mid_write):
    game = Ledger("campaign.db")
    assert game.turn() == 1
    assert game.verify().complete
    with pytest.raises(Refused, match="not an export"):
        game.export("campaign.db")
    assert is_locked()


def test_every_receipt_survives_eight_threads_in_each_of_four_processes(ford):
    seconds = 60 if FULL else 2
    command = [sys.executable, ROOT / "tests/faults/crowd.py", "campaign.db", str(seconds)]
    with ExitStack() as stack:
        crowd = [
            stack.enter_context(subprocess.Popen([*command, str(n)], stdout=subprocess.PIPE))
            for n in range(4)
        ]
        printed = [process.communicate()[0] for process in crowd]
    assert [process.returncode for process in crowd] == [0] * 4
    kept = [seal for each in printed for seal in json.loads(each)]
    print(f"{len(kept)} receipts and checkpoints in {seconds} s")
    assert len(set(kept)) == len(kept) >= 16
    found = ford.json("verify", *(f"--expect={seal}" for seal in kept))
    assert (found["ok"], found["commits"]) == (True, 1 + len(kept))
