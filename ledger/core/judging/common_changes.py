"""The fixes to what every campaign has, each with the code that judged before it."""

from ledger.core.judging.improvising import edits
from ledger.core.rulebook.changes import Changes
from ledger.core.rulebook.clerk import Clerk

CHANGES = Changes("core")

MENDING_EDITS = CHANGES.fix(
    "mending-edits",
    2,
    "A ruling that edits a holding is no longer refused for a fault that was there before it.",
)


@CHANGES.before(MENDING_EDITS, edits.faults_to_excuse)
def _no_fault_is_excused(_clerk: Clerk) -> set[str]:
    return set()
