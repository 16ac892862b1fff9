"""Commands are killed in the midst of their work. Run again, they must end as if left alone."""

import json
import shlex
import shutil
import signal
import sqlite3
import time
from collections import Counter
from contextlib import chdir, closing
from pathlib import Path
from random import Random

import pytest

from tests.faults.fuzzing import FULL
from tests.faults.processes import no_file_beyond, ready, run
from tests.support import FORD, Shell
from tests.tampering import sql

KILLS = 40 if FULL else 2  # of each command
WRITES = {
    "submit": "submit brim brim.txt",
    "resolve": "resolve --turn 3 --defaults",
    "correction": "replay 1 --insert 'adjust Brim wealth by 3' --adopt --why 'A toll was missed'",
    "ruling": "rule test Brim d20 against 9 then adjust Brim wealth by 5 --why Tolls --key toll",
}
LEDGER, JOURNAL = Path("campaign.db"), Path("campaign.db-journal")


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """A folder with turn 3 open and turn 1 published, and the last receipt given. No --seed."""
    folder, sh = tmp_path_factory.mktemp("table"), Shell()
    with chdir(folder):
        sh("new -", stdin=FORD)
        sh("rule each turn for 5 turns test Avalon d100 against 50 --why Floods")
        sh("resolve")
        sh("publish site")
        sh("resolve")
        Path("brim.txt").write_text("luck reeds\nraise 1 troops")
        return folder, sh.post("avalon", "claim D2\nluck salt")


@pytest.fixture
def afresh(sh, table, tmp_path):
    def copy():
        for path in tmp_path.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.copytree(table[0], tmp_path, dirs_exist_ok=True)

    copy()
    return copy


def history(sh):
    """The record, less what is random in each writing of it: ids, salts and new seeds."""
    whole = ("dice.rolled/1", "kingdom.posted/1", "gm.ruled/1")
    return [
        (e["commit"], e["topic"], e.get("stream"), e["topic"] in whole and e["fact"])
        for e in map(json.loads, sh("export - --as gm").splitlines()[1:])
    ]


def undisturbed(arguments):
    """How long a command's work takes."""
    with ready(*arguments) as process:
        began = time.monotonic()
        process.go()
        status, printed = process.ending()
    assert status == 0, printed
    return time.monotonic() - began


def kills(arguments, span, afresh, writing):
    """What each killed run had printed. A run that ends before its kill does not count.

    Half die at any moment of the work. The write is a small part of that, so the others die just
    after it is seen to begin.
    """
    random, landed = Random(str(arguments)), 0
    while landed < KILLS:
        afresh()
        with ready(*arguments) as process:
            process.go()
            while landed % 2 and not writing() and process.running:
                time.sleep(0.0001)
            time.sleep(random.uniform(0, 0.002 if landed % 2 else span))
            process.kill()
            status, printed = process.ending()
        if status == -signal.SIGKILL:
            landed += 1
            yield printed
        else:
            assert status == 0, printed
            span *= 0.9


@pytest.mark.parametrize("name", WRITES)
def test_a_killed_write_is_whole_or_absent_and_a_retry_makes_it_once(sh, table, afresh, name):
    arguments, places = shlex.split(WRITES[name]), Counter()
    before = history(sh)
    span = undisturbed(arguments)
    after = history(sh)
    rolls = any(topic == "dice.rolled/1" for _, topic, _, _ in after[len(before) :])
    assert rolls or name == "submit"

    for printed in kills(arguments, span, afresh, JOURNAL.exists):
        in_a_transaction = JOURNAL.exists()
        assert sh.json("verify --expect", table[1])["complete"]
        left = history(sh)
        assert left == after if printed else left in (before, after)
        retry = sh(WRITES[name], status=int(name == "correction" and left == after))
        assert history(sh) == after, retry
        assert sh.json("verify")["complete"]
        places["written" if left == after else "not written", in_a_transaction] += 1
    for (fate, in_a_transaction), times in sorted(places.items()):
        print(f"{name}: {times} killed, {fate}{', inside a transaction' * in_a_transaction}")


def test_a_write_that_is_torn_in_the_ledger_itself_is_undone(sh, afresh):
    """The process dies at the first page that would make the file longer."""
    whole = LEDGER.read_bytes()
    arguments = shlex.split(WRITES["resolve"])
    status, _ = run(*arguments, fault=no_file_beyond(len(whole), fatal=True))
    assert status == -signal.SIGXFSZ
    assert JOURNAL.exists()
    assert LEDGER.read_bytes() != whole
    assert sh.json("backup copy.db")["turn"] == 3
    assert (LEDGER.read_bytes(), JOURNAL.exists()) == (whole, False)


@pytest.mark.parametrize("way", ["--adopt", "--compensate"])
def test_a_correction_that_is_run_again_is_not_made_twice(sh, afresh, way):
    wealth = sh.json("show brim")["tracks"]["wealth"]
    correction = f"replay 2 --insert 'adjust Brim wealth by 3' {way} --why"
    sh(correction, "A toll was missed")
    sh.post("brim", "pass")
    assert "has been made already" in sh.refused(correction, "A toll was missed")
    assert sh.json("show brim")["tracks"]["wealth"] == wealth + 3
    sh(correction, "So was another")
    assert sh.json("show brim")["tracks"]["wealth"] == wealth + 6


def published():
    def content(path):
        if path.suffix != ".db":
            return path.read_bytes()
        with closing(sqlite3.connect(path)) as connection:
            return sorted(connection.iterdump())

    files = (path for path in Path("site").glob("[!.]*/**/*.*") if path.suffix != ".db-journal")
    return {path: content(path) for path in sorted(files)}


def test_a_killed_publish_leaves_whole_files_and_a_retry_finishes_it(sh, afresh):
    arguments = ["publish", "site"]
    ledger, old = LEDGER.read_bytes(), published()
    span = undisturbed(arguments)
    new, halfway = published(), 0
    writing = Path("site/public/audit.db-journal").exists
    for _ in kills(arguments, span, afresh, writing):
        left = published()
        assert [path for path in left if left[path] not in (old.get(path), new.get(path))] == []
        assert left.keys() >= old.keys() & new.keys()
        halfway += left not in (old, new)
        sh("publish site")
        assert published() == new
        assert sql("PRAGMA integrity_check", database="site/public/audit.db") == [("ok",)]
        assert (LEDGER.read_bytes(), Path("site/.publishing").exists()) == (ledger, False)
    print(f"publish: {KILLS} killed, {halfway} of them with some files new and some old")
