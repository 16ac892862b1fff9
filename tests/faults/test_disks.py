"""A full disk, a read-only folder and a damaged file: each is named, and nothing is lost."""

import ctypes
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from tests.faults.fuzzing import rounds, survives
from tests.faults.processes import no_file_beyond, run
from tests.tampering import sql

LEDGER = Path("campaign.db")
PAGE = 4096


def files():
    return sorted(path.name for path in Path().iterdir() if path.suffix != ".lock")


def test_once_a_command_has_exited_a_copy_of_the_one_file_is_a_backup(ford):
    Path("post.txt").write_text("claim D2")
    for command, hash_ in ("submit avalon post.txt", "receipt"), ("resolve", "checkpoint"):
        _, printed = run(*command.split(), "--json")
        shutil.copy(LEDGER, "copy.db")
        assert ford.json("verify copy.db --expect", json.loads(printed)[hash_])["complete"]
        assert files() == ["campaign.db", "copy.db", "post.txt"]


@pytest.mark.parametrize(
    ("command", "room", "named"),
    [
        ("resolve", 0, "campaign.db"),  # not even for the journal
        ("resolve", 1, "campaign.db"),  # for that, but not for the ledger to grow
        ("backup copy.db", 0.5, "copy.db"),
        ("restore gm.jsonl -l new.db", 0.5, "new.db"),
        ("export gm.jsonl --as gm", 0.1, "gm.jsonl"),
    ],
)
def test_a_write_that_meets_a_limit_changes_nothing(ford_played, command, room, named):
    ford_played("export gm.jsonl --as gm")
    ford_played.post("avalon", "claim C3")
    sql("VACUUM")
    before = {name: Path(name).read_bytes() for name in files()}
    limit = no_file_beyond(int(len(before["campaign.db"]) * room))
    status, printed = run(*command.split(), fault=limit)
    assert (status, printed.startswith(f"Error: {named} cannot be ")) == (1, True), printed
    assert "disk is full" in printed or "File too large" in printed
    assert {name: Path(name).read_bytes() for name in files()} == before
    ford_played(command)


# A small disk of its own, which only this shell and its children can see.
ON_A_FULL_DISK = """
mount -t tmpfs -o size=1m none disk && cp campaign.db disk && cd disk || exit 77
cat /dev/zero > ballast 2> /dev/null
"$0" -m commands resolve --yes
"$0" -m commands publish site
cmp campaign.db ../campaign.db && rm ballast && "$0" -m commands resolve --yes > /dev/null
cp campaign.db ..
"""


def test_a_disk_that_is_really_full(ford):
    apart = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*apart, "true"], check=False).returncode:
        pytest.skip("needs a mount namespace")
    Path("disk").mkdir()
    shell = [*apart, "sh", "-c", ON_A_FULL_DISK, sys.executable]
    done = subprocess.run(shell, capture_output=True, text=True, check=False)
    if done.returncode == 77:
        pytest.skip("needs to mount a tmpfs")
    resolving, publishing = done.stderr.splitlines()
    assert resolving.startswith("Error: campaign.db cannot be written to: the disk is full")
    assert "disk is full" in publishing
    assert ford.json("status")["turn"] == 2
    assert ford.json("verify")["complete"]


def as_any_user():
    """Root may write anywhere. This gives up that power, and keeps the user who owns the files."""
    if os.getuid() == 0:
        header, no_powers = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        assert ctypes.CDLL(None).capset(header, no_powers) == 0


@pytest.mark.skipif(os.getuid() == 0 and sys.platform != "linux", reason="root writes anywhere")
@pytest.mark.parametrize("locked", ["the folder", "the folder and its lock", "the file"])
def test_a_read_only_ledger_is_read_and_backed_up_but_not_written(ford, locked):
    Path("shelf").mkdir()
    ledger = Path(shutil.copy(LEDGER, "shelf"))
    if locked == "the folder and its lock":
        Path(f"{ledger}.lock").touch()
    ledger.chmod(0o444) if locked == "the file" else ledger.parent.chmod(0o555)
    try:
        status, printed = run("resolve", "-l", ledger, fault=as_any_user)
        assert (status, "shelf/campaign.db cannot be written to" in printed) == (1, True), printed
        assert "read-only" in printed
        assert run("backup", "copy.db", "-l", ledger, fault=as_any_user)[0] == 0
    finally:
        ledger.parent.chmod(0o755)
    assert ledger.read_bytes() == LEDGER.read_bytes()
    assert ford.json("verify copy.db")["complete"]


def test_a_cut_ledger_is_named_and_left_alone(ford_played):
    whole = LEDGER.read_bytes()
    for size in (16, 100, PAGE, len(whole) // 2, len(whole) - PAGE, len(whole) - 1):
        LEDGER.write_bytes(whole[:size])
        for command in ("status", "verify", "resolve", "backup copy.db"):
            assert "campaign.db is damaged or cut short" in ford_played.refused(command), size
    assert files() == ["campaign.db"]


def test_changed_bytes_are_found_or_change_nothing(ford_played):
    whole, record = LEDGER.read_bytes(), ford_played("export - --as gm")
    sheet, found = ford_played("show avalon"), 0
    for seed in rounds(8):
        random, damaged = Random(seed), bytearray(whole)
        # Half of the time near the start of a page, where SQLite keeps its own books.
        at = random.randrange(0, len(whole), PAGE) + random.randrange(random.choice([40, PAGE]))
        size = min(random.choice([1, 1, 8, 512]), len(whole) - at)
        damaged[at : at + size] = random.choice([random.randbytes(size), bytes(size)])
        LEDGER.write_bytes(damaged)
        if survives("verify", case=f"seed {seed}") == 0:
            assert (ford_played("export - --as gm"), ford_played("show avalon")) == (record, sheet)
        else:
            found += 1
        if survives("backup", f"{seed}.db", case=f"seed {seed}") == 0:
            assert ford_played(f"export - --as gm -l {seed}.db") == record
        for command in ("status", "show avalon", "report", "log", "resolve", "rebuild"):
            survives(*command.split(), case=f"seed {seed}")
    assert found


def test_a_ruined_page_of_snapshots_loses_nothing(ford_played):
    sheet = ford_played("show avalon")
    [(page,)] = sql("SELECT rootpage FROM sqlite_master WHERE name = 'stored_snapshots'")
    with LEDGER.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))
    assert ford_played("show avalon") == sheet
    assert "`restore`" in ford_played.refused("rebuild")
    ford_played("restore campaign.db -l new.db")
    assert ford_played("show avalon -l new.db") == sheet


def test_a_correction_whose_posts_cannot_be_written_says_that_it_stands(ford_played):
    Path("reports").write_text("not a folder")
    told = ford_played("replay 3 --insert 'adjust Brim wealth by 3' --adopt --why Tolls")
    assert "Warning: the posts could not be written" in told
    assert "This is now the record" in told
    assert "Tolls" in ford_played("corrections 1 --as brim")
