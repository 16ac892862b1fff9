"""An audience's record as JSON Lines: a header, then each commit's events and its seal."""

from collections.abc import Container, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Literal

import msgspec

from ledger.core.audience import PUBLIC, sees
from ledger.core.codec import Damaged, decode, from_json, to_json
from ledger.core.errors import Refused
from ledger.core.text import decode_text
from ledger.release import FORMAT
from ledger.store.formats import check_format
from ledger.store.seals import SEAL_TOPIC, Commit, Seal

_HEADER_START = b'{"turnledger":"export"'
_SEAL_START = b'{"topic":"%s"' % SEAL_TOPIC.encode()


class _Header(msgspec.Struct):
    turnledger: Literal["export"]
    format: int
    audience: str


def export_header(viewer: str) -> bytes:
    return to_json(_Header("export", FORMAT, viewer)) + b"\n"


def is_export(path: Path) -> bool:
    """Whether a file is an export, or empty, and so may be written over."""
    with path.open("rb") as file:
        return file.read(len(_HEADER_START)) in (_HEADER_START, b"")


def export_lines(
    commits: Iterable[Commit], viewer: str, closed: Container[int] = ()
) -> Iterator[bytes]:
    """Of a commit that is `closed` to the viewer, it holds only the public part."""
    for commit in commits:
        reader = PUBLIC if commit.seal.commit in closed else viewer
        yield from (line + b"\n" for line in commit.lines if sees(reader, decode(line).audience))
        yield to_json(commit.seal.shown_to(reader)) + b"\n"


class Export:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        try:
            if not data.startswith(b'{"'):
                # An editor or a shell may have saved it with a byte-order mark, or as UTF-16.
                data = decode_text(data, name).encode()
            first, *self._lines = filter(None, map(bytes.strip, data.splitlines()))
            header = from_json(first, _Header)
        except (Refused, ValueError):
            raise Refused(
                f"{name} is not a turnledger ledger or export: name the right file with --ledger"
            ) from None
        check_format(header.format, name)
        self.audience = header.audience

    @classmethod
    def open(cls, path: Path) -> "Export":
        return cls(path.read_bytes(), str(path))

    def commits(self, first: int = 1) -> Iterator[Commit]:
        return islice(self._all_commits(), max(first - 1, 0), None)

    def _all_commits(self) -> Iterator[Commit]:
        lines: list[bytes] = []
        for line in self._lines:
            if line.startswith(_SEAL_START):
                yield Commit(lines, from_json(line, Seal))
                lines = []
            else:
                lines.append(line)
        if lines:
            raise Damaged("the file ends with events that have no seal, so it was cut or added to")

    def seal(self, number: int) -> Seal:
        for commit in self.commits(number):
            return commit.seal
        raise Damaged(f"commit {number} has no seal")

    def close(self) -> None:
        pass
