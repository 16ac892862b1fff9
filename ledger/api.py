"""The public Python API. It deals in plain values, so that the inside is free to change."""

from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from pathlib import Path

# Use cases are imported where they are called: every program imports this package, and most
# need only one of them.

StrPath = str | PathLike[str]


class Waiting(Exception):
    """The step cannot resolve until the GM has answered. `questions` maps each id to its text."""

    def __init__(self, questions: dict[str, str]) -> None:
        super().__init__(f"waiting for the GM to answer {', '.join(questions)}")
        self.questions = questions


@dataclass(frozen=True)
class Verdict:
    """`ok`: nothing is wrong. `complete`: and nothing went unchecked."""

    ok: bool
    complete: bool
    problems: tuple[str, ...]
    unchecked: tuple[str, ...]
    reworded: tuple[str, ...] = ()
    lost_luck: tuple[str, ...] = ()


class Ledger:
    """A ledger file or, for reading, an export. No file stays open between calls."""

    def __init__(self, path: StrPath) -> None:
        from ledger.access.access import Access

        self._access = Access(Path(path))

    @classmethod
    def found(cls, path: StrPath, setup: str, *, seed: str | None = None) -> "Ledger":
        """Create a ledger from the text of a set-up file."""
        from ledger.core.documents.toml import Document
        from ledger.files.found import found

        found(Path(path), Document(setup, "the set-up"), seed)
        return cls(path)

    def submit(self, kingdom: str, post: str) -> str:
        """Record a post in place of the kingdom's earlier orders, and return its receipt."""
        from ledger.core.base.text import Text
        from ledger.orders.submit import Filing, submit

        return submit(self._access, kingdom, Text(post, "the post"), Filing(tried=False)).receipt

    def adjust(self, kingdom: str, track: str, *, by: int | Fraction, why: str) -> str:
        """Rule a change to a track, and return the ruling's id."""
        from ledger.rulings.rule import Grounds, adjust

        return adjust(self._access, kingdom, track, Fraction(by), Grounds(why)).id

    def answer(self, question: str, value: str, *, why: str) -> str:
        """Answer a question, and return the ruling's id."""
        from ledger.rulings.rule import Grounds, answer

        return answer(self._access, question, value, Grounds(why)).id

    def resolve(self, *, turn: int | None = None, defaults: bool = False) -> str:
        """Resolve the open step and return its checkpoint, or raise `Waiting`."""
        from ledger.turns.resolve import resolve

        resolution = resolve(self._access, turn, defaults=defaults)
        if resolution.checkpoint is None:
            raise Waiting({question.id: question.text for question in resolution.questions})
        return resolution.checkpoint

    def turn(self) -> int:
        """The open turn."""

        with self._access.reading() as view:
            return view.campaign.moment.turn

    def tracks(self, kingdom: str, *, turn: int | None = None) -> dict[str, Fraction]:
        """The numbers on a kingdom's sheet, now or at the end of a turn."""

        with self._access.reading() as view:
            scope = view.scope(turn)
            subject = scope.game.kingdom(kingdom)
            return {track.id: subject[track.id] for track in scope.sheet(subject, view.viewer)}

    def export(self, path: StrPath, *, audience: str = "public") -> None:
        """Write what `public`, `gm` or one kingdom may see, as JSON Lines.

        A GM's export that this would destroy is kept beside it, with a logged warning.
        """
        from logging import getLogger

        from ledger.files.export import export

        with self._access.reading(audience) as view:
            kept = export(view, Path(path)).kept
        if kept:
            getLogger("turnledger").warning("%s was a GM's export, and is kept as %s", path, kept)

    def verify(self, *expect: str) -> Verdict:
        """Check the file, and that it holds each checkpoint or receipt given."""
        from ledger.history.verify import verify

        found = verify(self._access, expect)
        return Verdict(
            found.ok,
            found.complete,
            tuple(map(str, found.problems)),
            tuple(map(str, found.unchecked)),
            tuple(map(str, found.reworded)),
            tuple(map(str, found.lost_luck)),
        )
