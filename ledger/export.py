"""Writing an audience's record to a file of its own."""

import os
from collections.abc import Iterator
from pathlib import Path

from ledger.core.codec import to_json
from ledger.core.errors import Refused
from ledger.store.exports import export_header, is_export
from ledger.store.files import replacing
from ledger.view import View


def lines(view: View) -> Iterator[bytes]:
    yield export_header(view.viewer)
    for commit in View(view.excerpt, view.viewer, view.head).commits():
        yield b"\n".join([*commit.lines, to_json(commit.seal), b""])


def export(view: View, path: Path) -> None:
    if path.exists() and not is_export(path):
        raise Refused(f"{path} exists and is not an export, so it is left alone: name another file")
    if path.resolve() == Path(view.source.name).resolve():
        raise Refused(f"{path} is the file being read: name another")
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.writelines(lines(view))
        # Or a power cut could leave an empty file in place of the last export.
        file.flush()
        os.fsync(file.fileno())
