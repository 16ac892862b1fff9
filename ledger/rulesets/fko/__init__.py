"""Fantasy Kingdoms online: peoples who settle a map, and the armies and wizards that they field."""

from ledger.core.rulebook.contract import Ruleset, packaged
from ledger.rulesets.fko import turn
from ledger.rulesets.fko.changes import CHANGES
from ledger.rulesets.fko.halves import joined
from ledger.rulesets.fko.realm import holdings, layer
from ledger.rulesets.fko.rules import RULES
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.war import calculators
from ledger.rulesets.fko.war import layer as war

_TABLES = ("tables.toml", "realm/tables.toml", "war/tables.toml", "magic/tables.toml")

RULESET = Ruleset(
    id="fko",
    title="Fantasy Kingdoms online",
    revision=1,
    changes=CHANGES,
    rules=RULES,
    tables=Tables,
    default_tables="".join(packaged(__name__, name) for name in _TABLES),
    holdings=(*holdings.KINDS, *war.KINDS),
    calculators=(*layer.CALCULATORS, *calculators.CALCULATORS),
    sections=(*layer.SECTIONS, *war.SECTIONS),
    realm=joined(layer.REALM, war.WAR, phases=turn.PHASES, closing=turn.CLOSING),
    battles=war.BATTLES,
)
