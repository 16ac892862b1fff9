"""What a reader needs of a ledger or an export."""

from collections.abc import Iterator
from typing import Protocol

from ledger.store.seals import Commit, Seal


class Source(Protocol):
    name: str
    audience: str  # the widest viewer that it can serve

    def commits(self, first: int = 1) -> Iterator[Commit]:
        """The commits in order. Raises `Damaged` on reaching what cannot be framed as a commit."""

    def seal(self, number: int) -> Seal: ...

    def close(self) -> None: ...
