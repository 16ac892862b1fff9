"""Writing an audience's record to a file of its own."""

import os
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from msgspec import Struct

from ledger.access.view import View
from ledger.core.base.audience import GM
from ledger.core.base.errors import Refused
from ledger.core.events.codec import to_json
from ledger.store.exports import export_header, is_export
from ledger.store.files import open_source, replacing
from ledger.store.modes import OWNER_ONLY


class Exported(Struct, frozen=True):
    file: str
    audience: str
    kept: str | None  # where the file that had this name is now, if it was a backup


def lines(view: View) -> Iterator[bytes]:
    yield export_header(view.viewer)
    for commit in View(view.excerpt, view.viewer, view.head).raw_commits():
        yield b"\n".join([*commit.lines, to_json(commit.seal), b""])


def export(view: View, path: Path) -> Exported:
    """Write what a view holds. A GM's export that this would destroy is kept beside it."""
    if path.exists() and not is_export(path):
        raise Refused(f"{path} exists and is not an export, so it is left alone: name another file")
    if path.resolve() == Path(view.source.name).resolve():
        raise Refused(f"{path} is the file being read: name another")
    kept = _free_name(path) if is_a_backup_beyond(path, view) else None
    with replacing(path) as scratch:
        if view.viewer == GM and not view.campaign.affairs.unsealed:
            scratch.touch(OWNER_ONLY)
        with scratch.open("wb") as file:
            file.writelines(lines(view))
            # Or a power cut could leave an empty file in place of the last export.
            file.flush()
            os.fsync(file.fileno())
        if kept:
            path.rename(kept)
    return Exported(str(path), view.viewer, str(kept) if kept else None)


def is_a_backup_beyond(path: Path, view: View) -> bool:
    """Whether a file is a GM's export that holds anything which this view's would not."""
    audience = None
    with suppress(Refused), closing(open_source(path)) as old:
        if (audience := old.audience) == view.viewer == GM:
            return any(c.seal.seal != view.seal(c.seal.commit).seal for c in old.commits())
    return audience == GM


def _free_name(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}.gm-{number}{path.suffix}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
