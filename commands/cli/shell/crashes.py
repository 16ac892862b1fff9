"""Telling the user whose fault it is, when the code trips.

Rules and reports take the record for what the rules made. A forger can mend the seals over any
value at all, and judging every turn again before each reading would be far too slow. So that check
is made only once something has gone wrong.
"""

from pathlib import Path
from tempfile import NamedTemporaryFile
from traceback import extract_tb, format_exception

from commands.cli.shell.context import (
    source_name,
)
from commands.cli.shell.hints import with_hint
from ledger.core.base.hints import Hint, Way
from ledger.core.events.codec import Damaged
from ledger.history.diagnosis import Diagnosis, diagnose
from ledger.release import VERSION

_WAY_ON = "If a ruling set it off, `turnledger rule undo` takes that back."


def explain(error: Exception, ledger: Path) -> str:
    name, (state, finding) = source_name(str(ledger)), _diagnosis(ledger)
    if state == "damaged":
        return f"{name} is damaged ({finding:.300}): go back to a copy, or ask for another"
    if state == "unknown" and isinstance(error, Damaged):
        return f"{name} is damaged ({error}): go back to a copy, or ask for another"
    if state == "stale":
        return with_hint(f"{name} is unharmed, but {finding}", Hint(Way.REBUILD_THE_SNAPSHOTS))
    if state == "forged":
        blame = (
            f"The seals of {name} hold, but it fails `turnledger verify` ({finding:.300}). "
            "Either it was forged, or this release has a fault."
        )
    elif state == "unsure" and isinstance(error, Damaged):
        blame = f"The seals of {name} hold. Either that value was forged, or the program wrote it."
    elif state == "unsure":
        blame = seals_hold(name)
    elif state == "sound":
        blame = f"The fault is in the program, and {name} is unharmed. {_WAY_ON}"
    else:
        blame = f"{name} could not be checked, but a crash does not harm it."
    return f"{crash_in_words(error)}\n{blame}\n{where_the_traceback_is(error)}"


def seals_hold(name: str) -> str:
    return (
        f"The seals of {name} hold, so it is unharmed. The fault is in the program, unless "
        "the file is from someone who may have forged it."
    )


def _diagnosis(ledger: Path) -> Diagnosis:
    # Standard input has been read, and cannot be read again.
    if str(ledger) == "-" or not ledger.exists():
        return Diagnosis("unknown")
    try:
        return diagnose(ledger)
    except Exception:  # such as rules that cannot even be loaded
        return Diagnosis("unknown")


def crash_in_words(error: Exception) -> str:
    frames = extract_tb(error.__traceback__)
    paths = [Path(frame.filename) for frame in frames]
    in_the_rules = any("rulesets" in path.parts or path.stem in ("judge", "acts") for path in paths)
    place = f"{'/'.join(paths[-1].parts[-2:])}, line {frames[-1].lineno}"
    what = "the rules" if in_the_rules else "turnledger"
    return f"{what} crashed ({type(error).__name__}: {error!s:.200}, in {place})."


def where_the_traceback_is(error: Exception) -> str:
    text = f"turnledger {VERSION}\n{''.join(format_exception(error))}"
    try:
        with NamedTemporaryFile(prefix="turnledger-crash-", suffix=".txt", delete=False) as file:
            file.write(text.encode(errors="replace"))
    except OSError:
        return f"The traceback could not be saved, so here it is:\n{text}"
    return f"The traceback is in {file.name}: send it to whoever maintains the rules or turnledger."
