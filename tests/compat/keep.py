"""Writes ledgers to keep, with any release's own `turnledger` command.

    python -m tests.compat.keep PROGRAM FOLDER [NAME ...]

Each gives three files: the ledger, its first kingdom's export, and what that release said of it.
"""

import json
import lzma
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

WAITING = 3
BY_ROUND = "--option battles=by-round"
SIMULATIONS = {
    "senmir-long": "senmir --kingdoms 4 --turns 40",
    "senmir-fog": "senmir --kingdoms 3 --turns 20 --fog",
    "senmir-yak": f"senmir yak --kingdoms 3 --turns 25 --fog {BY_ROUND}",
    "yak-long": "yak --kingdoms 4 --turns 30",
    "yak-by-round": f"yak --kingdoms 3 --turns 16 --fog {BY_ROUND}",
    "fko-long": "fko --kingdoms 4 --turns 50",
    "fko-fog": f"fko --kingdoms 3 --turns 36 --fog {BY_ROUND}",
    "erf-long": "erf --kingdoms 4 --turns 30 --fog",
    "erf-open": "erf --kingdoms 2 --turns 20",
    "kingdoms-long": "kingdoms --kingdoms 4 --turns 40",
    "kingdoms-yak": "kingdoms yak --kingdoms 3 --turns 25 --fog",
    "freeform-long": "freeform --kingdoms 4 --turns 30",
    "freeform-yak": "freeform yak --kingdoms 3 --turns 20 --fog",
}
DEMOS = ("senmir", "yak", "fko", "erf", "kingdoms", "freeform", "ferry", "fko-battle")
PLAYED = Path(__file__).resolve().with_name("played")


# A kept ledger, and what its GM does with the release that is being kept.
UPGRADED = {
    "upgraded": (
        "format-1/rulings",
        "rule adjust Avalon wealth --by 1 --why Tolls",
        "resolve --defaults",
        "order Brim 'luck salt'",
        "resolve --defaults",
        "replay 2 --insert 'adjust Brim wealth by 2' --defaults --adopt --why Owed",
        "replay 4 --accept-drift --defaults --adopt --why 'By the newer rules'",
        "resolve --defaults",
    ),
}


def recipes():
    """By name: the kept ledger to start from, if any, and then the commands."""
    for name, how in SIMULATIONS.items():
        yield name, (None, f"simulate {how} --seed {name}")
    for name in DEMOS:
        yield name, (None, f"demo {name}")
    for folder in sorted(PLAYED.iterdir()):
        yield folder.name, (None, f"play {shlex.quote(str(folder))} --seed {folder.name}")
    yield from UPGRADED.items()


def keep(program, recipe, stem):
    with TemporaryDirectory() as folder:

        def run(line):
            words = [program, *shlex.split(line), "--json"]
            done = subprocess.run(words, cwd=folder, check=False, stdout=subprocess.PIPE)
            assert done.returncode in (0, WAITING), done.stdout
            return json.loads(done.stdout)

        older, *lines = recipe
        if older:
            packed = Path(__file__).parent / f"{older}.db.xz"
            Path(folder, "campaign.db").write_bytes(lzma.decompress(packed.read_bytes()))
        for line in lines:
            run(line)
        status = run("status")
        kingdom = status["kingdoms"][0]["id"]
        run(f"export own.jsonl --as {kingdom}")
        said = {
            "kingdom": kingdom,
            "checkpoint": status["checkpoint"],
            "tracks": run(f"show {kingdom} --as {kingdom}")["tracks"],
        }
        files = {".json": json.dumps(said, indent=2).encode() + b"\n"}
        for suffix, name in ((".db.xz", "campaign.db"), (".jsonl.xz", "own.jsonl")):
            files[suffix] = lzma.compress(Path(folder, name).read_bytes(), preset=9)
    for suffix, data in files.items():
        Path(f"{stem}{suffix}").write_bytes(data)


if __name__ == "__main__":
    program, into, *names = sys.argv[1:]
    Path(into).mkdir(exist_ok=True)
    for name, recipe in recipes():
        # What is kept is never written again.
        if name in (names or [name]) and not Path(into, f"{name}.json").exists():
            keep(program, recipe, Path(into, name))
            print(name)
