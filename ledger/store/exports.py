"""An audience's record as JSON Lines: a header, then each commit's events and its seal."""

from collections.abc import Container, Iterator
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, Literal

import msgspec

from ledger.core.base.audience import reader_of, sees
from ledger.core.base.errors import Code, Refused
from ledger.core.base.hints import Hint, Way
from ledger.core.base.text import decode_text
from ledger.core.events.codec import Damaged, audience_of, beginning, from_json, to_json
from ledger.release import FORMAT
from ledger.store.formats import check_format
from ledger.store.seals import SEAL_TOPIC, Commit, Seal
from ledger.store.sniffing import is_database
from ledger.store.source import Source

_HEADER_START = b'{"turnledger":"export"'
_LONGEST_HEADER = 1_000
_SEAL_START = beginning(SEAL_TOPIC)


class _Header(msgspec.Struct):
    turnledger: Literal["export"]
    format: int
    audience: str


def export_header(viewer: str) -> bytes:
    return to_json(_Header("export", FORMAT, viewer)) + b"\n"


def is_export(path: Path) -> bool:
    """Whether a file is an export, or empty, and so may be written over."""
    if is_database(path):
        return False
    with path.open("rb") as file:
        return file.read(len(_HEADER_START)) in (_HEADER_START, b"")


class Excerpt:
    """What one viewer's export of a source would hold."""

    def __init__(self, whole: Source, viewer: str, closed: Container[int] = ()) -> None:
        """What one viewer may see of a source. A commit that is `closed` shows its public part."""
        self.name, self.audience = whole.name, viewer
        self._whole, self._closed = whole, closed

    def commits(self, first: int = 1) -> Iterator[Commit]:
        for commit in self._whole.commits(first):
            reader = self._reader(commit.seal.commit)
            lines = [line for line in commit.lines if sees(reader, audience_of(line))]
            yield Commit(lines, commit.seal.shown_to(reader))

    def seal(self, number: int) -> Seal:
        return self._whole.seal(number).shown_to(self._reader(number))

    def close(self) -> None:
        self._whole.close()

    def _reader(self, commit: int) -> str:
        return reader_of(commit, self.audience, self._closed)


class Export:
    """Read as it is needed, since years of play do not fit in memory."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self.name, self._file = name, file
        try:
            first = file.readline(_LONGEST_HEADER)
            if not (first.startswith(b'{"') and first.endswith(b"\n")):
                # An editor or a shell may have saved it as UTF-16, or with other line ends.
                with file:
                    text = decode_text(first + file.read(), name)
                self._file = BytesIO(b"\n".join(text.strip().encode().splitlines()))
                first = self._file.readline(_LONGEST_HEADER)
            header = from_json(first, _Header)
            check_format(header.format, name)
        except Refused as refusal:
            self.close()
            if first.startswith(_HEADER_START) and not isinstance(refusal, Damaged):
                raise
            raise Refused(
                f"{name} is not a turnledger ledger or export",
                code=Code.UNAVAILABLE,
                hint=Hint(Way.NAME_THE_LEDGER),
            ) from None
        self.audience = header.audience
        self._starts = [self._file.tell()]  # of each commit that has been reached

    def commits(self, first: int = 1) -> Iterator[Commit]:
        number = min(max(first, 1), len(self._starts))
        while commit := self._read(number):
            if number >= first:
                yield commit
            number += 1

    def _read(self, number: int) -> Commit | None:
        self._file.seek(self._starts[number - 1])
        lines: list[bytes] = []
        for line in filter(None, map(bytes.strip, self._file)):
            if line.startswith(_SEAL_START):
                self._starts[number : number + 1] = [self._file.tell()]
                return Commit(lines, from_json(line, Seal))
            lines.append(line)
        if lines:
            raise Damaged("the file ends with events that have no seal, so it was cut or added to")
        return None

    def seal(self, number: int) -> Seal:
        for commit in self.commits(number):
            return commit.seal
        raise Damaged(f"commit {number} has no seal")

    def close(self) -> None:
        self._file.close()
