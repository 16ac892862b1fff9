"""Opening, locking and creating the files that hold a campaign."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

from ledger.core.base.errors import Code, Refused
from ledger.core.base.hints import Hint, Way
from ledger.store.exports import Export
from ledger.store.failures import READ_ONLY, damaged
from ledger.store.game_cache import GameCache
from ledger.store.sniffing import is_database
from ledger.store.source import Source
from ledger.store.store import Store
from ledger.store.written import note_write, noting_writes

LINKS = ".links"  # the ending of the file of private links, beside a ledger
_SQLITE_MAGIC = b"SQLite format 3\0"
_LOCK_SECONDS = 120


def open_source(path: Path, cache: GameCache | None = None) -> Source:
    """A ledger or an export, whichever the file is. `-` is an export on standard input."""
    if str(path) == "-":
        return Export(BytesIO(sys.stdin.buffer.read()), "standard input")
    try:
        return Store(path, cache=cache) if is_database(path) else _open_export(path)
    except FileNotFoundError:
        raise Refused(
            f"there is no ledger at {path}",
            code=Code.UNAVAILABLE,
            hint=Hint(Way.FOUND_OR_NAME_A_LEDGER),
        ) from None
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}", code=Code.UNAVAILABLE) from None


def _open_export(path: Path) -> Export:
    file = path.open("rb")
    if file.peek().startswith(_SQLITE_MAGIC):
        file.close()
        raise damaged(str(path), "it begins as a database, and cannot be opened as one")
    return Export(file, str(path))


@contextmanager
def write_lock(path: Path) -> Iterator[None]:
    """Writers queue here. Left to race, they would wait far longer in SQLite's busy loop."""
    from filelock import FileLock, Timeout

    lock = FileLock(f"{path.resolve()}.lock", timeout=_LOCK_SECONDS)
    try:
        lock.acquire()
    except Timeout:
        raise Refused(
            f"another program has been writing to {path} for minutes: try again",
            code=Code.UNAVAILABLE,
        ) from None
    except OSError as error:
        if isinstance(error, PermissionError) or error.errno == errno.EROFS:
            raise Refused(f"{path} {READ_ONLY}", code=Code.UNAVAILABLE) from None
        raise Refused(
            f"{path} cannot be written to: {error.strerror}", code=Code.UNAVAILABLE
        ) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _scratch_beside(path: Path) -> Iterator[Path]:
    from secrets import token_hex  # slow to import, and a reader has no use for it

    if not path.parent.is_dir():
        raise Refused(f"there is no folder {path.parent}: create it first")
    scratch = path.with_name(f".{path.name}.{token_hex(4)}.part")
    try:
        yield scratch
    # Either way the user is told of the file that they named.
    except Refused as refusal:
        raise refusal.reworded(refusal.message.replace(scratch.name, path.name)) from None
    except OSError as error:
        if error.filename not in (None, str(scratch)):
            raise
        raise Refused(
            f"{path} cannot be written: {error.strerror or error}", code=Code.UNAVAILABLE
        ) from None
    finally:
        for suffix in ("", ".lock", "-journal", LINKS):
            with suppress(OSError):
                Path(f"{scratch}{suffix}").unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file that takes the place of `path` only if the block succeeds."""
    with _scratch_beside(path) as scratch:
        yield scratch
        scratch.replace(path)


@contextmanager
def new_ledger(path: Path) -> Iterator[Path]:
    """A scratch file for a new ledger. It appears whole or not at all, and never over another."""

    def check_free() -> None:
        if os.path.lexists(path):
            raise Refused(
                f"{path} already exists and is never overwritten: name another file",
                code=Code.CONFLICT,
            )
        # SQLite would play an earlier file's unfinished write into the new one.
        for journal in filter(Path.exists, (Path(f"{path}-journal"), Path(f"{path}-wal"))):
            raise Refused(
                f"{journal} is part of a ledger that was here: move it along with that",
                code=Code.CONFLICT,
            )

    if str(path) == "-":
        raise Refused("a ledger is a file, and cannot go to standard output: name one")
    check_free()
    with _scratch_beside(path) as scratch:
        with noting_writes():  # which count for nothing until it has its name
            yield scratch
        try:
            path.hardlink_to(scratch)  # unlike a rename, it fails if the name is taken
        except OSError:  # and also on a disk that has no links, such as a memory stick
            with write_lock(path):
                check_free()
                scratch.replace(path)
    note_write(f"the ledger {path}")
