"""Ledgers and exports as a release wrote them. They are never written again.

`keep.py` writes them. The scenes are GM's exports of a few turns each: the set-ups, orders and
rulings of the rules' own tests, played by the release, and chosen to reach what bots do not.
"""

import json
import lzma
import tarfile
from pathlib import Path

from ledger import Ledger

HERE = Path(__file__).parent
CAMPAIGNS = sorted(f"{file.parent.name}/{file.stem}" for file in HERE.glob("format-*/*.json"))


def unpack(name):
    """Into campaign.db and own.jsonl. Returns what its release said of it."""
    for suffix, file in ((".db.xz", "campaign.db"), (".jsonl.xz", "own.jsonl")):
        Path(file).write_bytes(lzma.decompress((HERE / f"{name}{suffix}").read_bytes()))
    return json.loads((HERE / f"{name}.json").read_text(encoding="utf-8"))


def unpack_scenes(prefix=""):
    for archive in sorted(HERE.glob("format-*/scenes.tar.xz")):
        with tarfile.open(archive) as scenes:
            for member in (each for each in scenes if each.name.startswith(prefix)):
                Path(member.name).write_bytes(scenes.extractfile(member).read())
                yield member.name


def faults_of(file, *expect):
    """All that keeps a file from verifying in full."""
    verdict = Ledger(file).verify(*expect)
    return [f"{file}: {each}" for each in (*verdict.problems, *verdict.unchecked)]
