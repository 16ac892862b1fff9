"""This ruleset's fixes, each with the code that judged before it, and its newer house rules."""

from ledger.core.rulebook.changes import Changes

CHANGES = Changes("fko")
