"""Telling a forged record from a fault of our own, when the code trips.

Rules and reports take the record for what the rules made. A forger can mend the seals over any
value at all, and judging every turn again before each reading would be far too slow. So that check
is made only once something has gone wrong.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from commands.options import ledger_path
from ledger.core.errors import Refused

_SLIPS = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    RecursionError,
    StopIteration,
    TypeError,
    ValueError,
)


@contextmanager
def suspecting_the_record() -> Iterator[None]:
    """If the record proves sound the fault is ours, and keeps its traceback."""
    try:
        yield
    except _SLIPS as slip:
        if refusal := _blame(f"{type(slip).__name__}: {slip!s:.100}"):
            raise refusal from None
        raise


def _blame(slip: str) -> Refused | None:
    from ledger.verify import verify

    path = ledger_path()
    name, doubt = "standard input", "`turnledger verify` may say whether it was altered"
    if str(path) != "-":
        try:
            found = verify(path)
        except Refused:
            return None
        if found.complete:
            return None
        if found.problems:
            return Refused(
                f"{path} cannot be read, because it fails `turnledger verify` "
                f"({found.problems[0]!s:.300}): go back to a copy, or ask for another"
            )
        name, doubt = (
            str(path),
            "it was altered, or turnledger has a fault. The GM's record can tell",
        )
    return Refused(f"{name} holds something that makes no sense ({slip}): {doubt}")
