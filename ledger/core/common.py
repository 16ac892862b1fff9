"""What every campaign has, whatever its rulesets: the core, as one more of them."""

from ledger.core.contract import Ruleset
from ledger.core.diplomacy import DIPLOMACY
from ledger.core.game import Retired
from ledger.core.mix import CoreTables
from ledger.core.orders import StandingOrder
from ledger.core.rules import CORE
from ledger.core.sightings import Sighting
from ledger.core.wars import War

_TABLES = """
[options]
battles = "at-once"  # or "by-round", where players send orders for each round

"""

COMMON = Ruleset(
    id="core",
    title="What every campaign has",
    revision=1,
    rules=CORE,
    tables=CoreTables,
    default_tables=_TABLES,
    holdings=(Retired, War, StandingOrder, Sighting),
    calculators=(),
    guest=DIPLOMACY,
)
