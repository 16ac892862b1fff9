"""Which stored formats this release opens."""

from ledger.core.base.errors import Code, Refused
from ledger.release import FORMAT, VERSION


def check_format(found: int, name: str) -> None:
    if found > FORMAT:
        raise Refused(
            f"{name} is in format {found}, which is newer than turnledger {VERSION} can read "
            f"(up to format {FORMAT}): upgrade turnledger",
            code=Code.UNAVAILABLE,
        )
    if found < 1:
        raise Refused(
            f"{name} is damaged: it names format {found}, and there is none such", code=Code.DAMAGED
        )
