"""Reading the files that a GM names: posts, set-ups, battles and answers."""

from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from ledger.core.base.errors import Refused
from ledger.core.base.text import decode_text
from ledger.store.sniffing import open_plain

# The TOML reader is slow to import, and a post has no use for it.
if TYPE_CHECKING:
    from ledger.core.documents.toml import Document

LARGEST_FILE = 8_000_000


def read_stream(stream: BinaryIO, source: str, largest: int = LARGEST_FILE) -> str:
    data = stream.read(largest + 1)
    if len(data) > largest:
        limits = f"a post has at most 1 MB, and any file {largest // 1_000_000} MB"
        raise Refused(f"{source} is too large: {limits}")
    return decode_text(data, source)


def read_file(path: Path, largest: int = LARGEST_FILE) -> str:
    with open_plain(path) as stream:
        return read_stream(stream, str(path), largest)


def read_document(path: Path) -> "Document":
    return document_in(path.parent, read_file(path), str(path))


def document_in(folder: Path, text: str, source: str) -> "Document":
    """A TOML document that may name other files in a folder, such as its map."""
    from ledger.core.documents.toml import Document

    def beside(name: str) -> str:
        path = folder / name.replace("\\", "/")
        # A stranger's set-up must not be able to copy any other file into the ledger.
        if not path.resolve().is_relative_to(folder.resolve()):
            raise Refused(f"{name} is not in the set-up's folder: move it there")
        if not path.is_file():
            raise Refused(f"there is no file {path}")
        return read_file(path)

    return Document(text, source, beside)
