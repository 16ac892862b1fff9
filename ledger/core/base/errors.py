"""How bad input is turned away."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct

KeyPath = tuple[str | int, ...]


class Bug(AssertionError):
    """The program has broken a promise of its own. Unlike `assert`, this survives `python -O`."""


class Problem(Struct, frozen=True):
    """One fault in a user's text, placed by its line or by the keys that lead to it."""

    message: str
    line: int | None = None
    path: KeyPath = ()


class Refused(Exception):
    """The request was turned away, and nothing was written."""

    def __init__(self, message: str, problems: Iterable[Problem] = (), source: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.problems = tuple(problems)
        self.source = source

    def __str__(self) -> str:
        return "\n".join([self.message, *(f"  {placed(p, self.source)}" for p in self.problems)])


def placed(problem: Problem, source: str) -> str:
    """The problem behind its file, line and keys, as far as they are known."""
    line = f"line {problem.line}" if problem.line else ""
    where = ", ".join(filter(None, (source, line)))
    keys = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in problem.path)
    return ": ".join(filter(None, (where, keys.lstrip("."), problem.message)))


class Problems(list[Problem]):
    """Gathers faults, so that one pass reports them all."""

    def add(self, message: str, *path: str | int) -> None:
        self.append(Problem(message, path=path))

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Note a refusal raised inside as a fault under these keys, and carry on."""
        try:
            yield
        except Refused as refusal:
            for problem in refusal.problems or [Problem(refusal.message)]:
                self.append(Problem(problem.message, problem.line, path + problem.path))

    def refuse(self, message: str) -> None:
        """Raise if there are any."""
        if self:
            raise Refused(message, self)
