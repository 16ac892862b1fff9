"""What every campaign has, whatever its rulesets: the core, as one more of them."""

from ledger.core.base.rules import CORE
from ledger.core.judging.common_changes import CHANGES
from ledger.core.judging.diplomacy import orders, turn
from ledger.core.judging.diplomacy.deals import Deal, Offer
from ledger.core.judging.improvising import common_assumptions, decrees, effects
from ledger.core.judging.improvising.effects import Effect, Token
from ledger.core.kit.sightings import Sighting
from ledger.core.kit.wars import War
from ledger.core.rulebook.contract import AnyLayer, Layer, Ruleset
from ledger.core.rulebook.grammar import Vocabulary
from ledger.core.rulebook.mix import CoreTables
from ledger.core.rulebook.orders import StandingOrder
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom, Retired

_TABLES = """
[options]
battles = "at-once"  # or "by-round", where players send orders for each round

"""


def _words(scope: Scope, kingdom: Kingdom | None) -> Vocabulary:
    return orders.words(scope, kingdom) if kingdom else decrees.words(scope)


_LAYER: AnyLayer = Layer(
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
