"""Public. What a ruleset in another package is written with: see docs/python-api.md."""

from ledger.core.amounts import term
from ledger.core.changes import Changes, Revised
from ledger.core.clerk import Clerk
from ledger.core.contract import Layer, Realm, Ruleset, Track
from ledger.core.game import Holding, Kingdom
from ledger.core.grammar import Deed, Form
from ledger.core.questions import Takes
from ledger.core.rules import Impossible, Rulebook
from ledger.core.scope import Scope
from ledger.core.shapes import Shape
from ledger.core.slots import one_of
from ledger.core.wording import Prose

__all__ = [
    "Changes",
    "Clerk",
    "Deed",
    "Form",
    "Holding",
    "Impossible",
    "Kingdom",
    "Layer",
    "Prose",
    "Realm",
    "Revised",
    "Rulebook",
    "Ruleset",
    "Scope",
    "Shape",
    "Takes",
    "Track",
    "one_of",
    "term",
]
