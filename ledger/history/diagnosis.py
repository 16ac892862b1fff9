"""Finding out whether the record may be to blame for a crash."""

from pathlib import Path
from typing import Literal, NamedTuple

from ledger.access.access import Access
from ledger.history.verify import STALE_SNAPSHOT, verify


class Diagnosis(NamedTuple):
    state: Literal[
        "damaged",  # its seals or its storage fail
        "stale",  # only a snapshot is wrong
        "forged",  # it is sealed, but is not what the rules give
        "unsure",  # it is sealed, and some of it cannot be judged again
        "sound",
        "unknown",  # it cannot be looked at
    ]
    finding: str = ""


def diagnose(path: Path) -> Diagnosis:
    access = Access(path, on_fault=lambda _: None)  # it is the crash that is being looked into
    found = verify(access)
    if found.problems:
        first = found.problems[0]
        if not found.intact:
            return Diagnosis("damaged", str(first))
        return Diagnosis("stale" if first.message == STALE_SNAPSHOT else "forged", str(first))
    with access.reading() as view:
        # Nothing judges again the outcomes that a correction has replaced.
        is_all_judged = found.complete and not view.campaign.corrections
    return Diagnosis("sound" if is_all_judged else "unsure")
