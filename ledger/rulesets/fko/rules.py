"""The one rulebook that the realm, war and magic each write their rules into."""

from ledger.core.base.rules import Rulebook

RULES = Rulebook("fko")
