"""What a caller has written so far, for when it fails afterwards and must not be tried again."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_NOTES: ContextVar[list[str] | None] = ContextVar("written", default=None)


@contextmanager
def noting_writes() -> Iterator[list[str]]:
    """Yields a list that gains a few words for each write that is made inside."""
    notes: list[str] = []
    outer = _NOTES.set(notes)
    try:
        yield notes
    finally:
        _NOTES.reset(outer)


def note_write(what: str) -> None:
    if (notes := _NOTES.get()) is not None:
        notes.append(what)


def writes_so_far() -> list[str]:
    return list(_NOTES.get() or ())
