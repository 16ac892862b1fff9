"""Filling a new ledger file from another, or from an export."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from ledger.core.events.codec import from_json, to_json
from ledger.store.application import BUSY_SECONDS, LedgerApplication, Row
from ledger.store.failures import damaged, explaining_failures
from ledger.store.seals import SEAL_TOPIC, SEALS, Commit
from ledger.store.sniffing import uri_of

_ROWS_A_TRANSACTION = 10_000


class _Label(Struct):
    """What a row is filed under. The topic is the stored one, which an upcast would hide."""

    topic: str
    stream: str


def copy_pages(ledger: Path, copy: Path) -> None:
    """Copy under one read lock, so that the copy is the ledger as it stood between commits."""
    with (
        explaining_failures(str(copy)),
        closing(
            sqlite3.connect(f"{uri_of(ledger)}?mode=rw", uri=True, timeout=BUSY_SECONDS)
        ) as source,
        closing(sqlite3.connect(copy)) as target,
    ):
        source.backup(target)
        with explaining_failures(str(ledger)):
            [(finding,)] = target.execute("PRAGMA integrity_check(1)")
    if finding != "ok":
        raise damaged(str(ledger), finding.splitlines()[-1])


def write_commits(commits: Iterable[Commit], path: Path) -> None:
    """Make a ledger of commits that are sealed already, byte for byte."""
    versions: Counter[str] = Counter()

    def row(stream: str, topic: str, state: bytes) -> Row:
        versions[stream] += 1
        return Row(stream, versions[stream], topic, state)

    with explaining_failures(str(path)), closing(LedgerApplication(path, create=True)) as app:
        rows: list[Row] = []
        for commit in commits:
            for line in commit.lines:
                label = from_json(line, _Label)
                rows.append(row(label.stream, label.topic, line))
            rows.append(row(SEALS, SEAL_TOPIC, to_json(commit.seal)))
            if len(rows) >= _ROWS_A_TRANSACTION:
                app.events.put(rows)
                rows = []
        app.events.put(rows)
