"""Telling a forged record from a fault of our own, when the code trips.

Rules and reports take the record for what the rules made. A forger can mend the seals over any
value at all, and judging every turn again before each reading would be far too slow. So that check
is made only once something has gone wrong.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from commands.options import ledger_path, source_name
from ledger.core.errors import SLIPS, Refused


@contextmanager
def suspecting_the_record() -> Iterator[None]:
    """If the record proves sound the fault is ours, and keeps its traceback."""
    try:
        yield
    except SLIPS as slip:
        if refusal := _blame(slip):
            raise refusal from None
        raise


def _blame(slip: Exception) -> Refused | None:
    from traceback import extract_tb

    from ledger.verify import verify
    from ledger.view import reading

    path = ledger_path()
    if str(path) != "-":  # which has been read, and cannot be read again
        try:
            found = verify(path)
            if found.problems:
                return Refused(
                    f"{path} cannot be read, because it fails `turnledger verify` "
                    f"({found.problems[0]!s:.300}): go back to a copy, or ask for another"
                )
            with reading(path) as view:
                # Nothing judges again the outcomes that a correction has replaced.
                if found.complete and not view.campaign.corrections:
                    return None
        except Refused:
            return None
    frame = extract_tb(slip.__traceback__)[-1]
    place = f"{'/'.join(Path(frame.filename).parts[-2:])}, line {frame.lineno}"
    return Refused(
        f"{source_name(str(path))} cannot be made sense of ({slip!r:.100} in {place}): either it "
        "was altered where it cannot be checked, or turnledger has a fault"
    )
