"""What every campaign has, whatever its rulesets: the core, as one more of them."""

from ledger.core.common_changes import CHANGES
from ledger.core.contract import Layer, Ruleset
from ledger.core.diplomacy import orders, turn
from ledger.core.diplomacy.deals import Deal, Offer
from ledger.core.game import Kingdom, Retired
from ledger.core.grammar import Vocabulary
from ledger.core.improvising import common_assumptions, decrees, effects
from ledger.core.improvising.effects import Effect, Token
from ledger.core.mix import CoreTables
from ledger.core.orders import StandingOrder
from ledger.core.rules import CORE
from ledger.core.scope import Scope
from ledger.core.sightings import Sighting
from ledger.core.wars import War

_TABLES = """
[options]
battles = "at-once"  # or "by-round", where players send orders for each round

"""


def _words(scope: Scope, kingdom: Kingdom | None) -> Vocabulary:
    return orders.words(scope, kingdom) if kingdom else decrees.words(scope)


_LAYER = Layer(
    release=turn.release,
    orders=orders.FORMS,
    decrees=decrees.DECREES,
    words=_words,
    opening=(turn.treat,),
    phases=(turn.hand_over,),
    closing=(effects.run_effects,),
    decree=effects.apply,
    readers=effects.readers,
    assumptions=common_assumptions.of,
    bot=orders.bot,
)

COMMON = Ruleset(
    id="core",
    title="What every campaign has",
    revision=2,
    changes=CHANGES,
    rules=CORE,
    tables=CoreTables,
    default_tables=_TABLES,
    holdings=(Retired, War, Deal, Offer, Effect, Token, StandingOrder, Sighting),
    calculators=(),
    guest=_LAYER,
)
