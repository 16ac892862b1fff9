"""The one rulebook that the realm, war and magic each write their rules into."""

from ledger.core.rules import Rulebook

RULES = Rulebook("fko")
