"""The figures that yak adds to a kingdom's sheet."""

from ledger.core.base.audience import sees
from ledger.core.rulebook.figures import Figure
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.armies.upkeep import upkeep_bill
from ledger.rulesets.yak.realm.tracks import purse


def of(scope: Scope, kingdom: Kingdom) -> list[Figure]:
    owed = upkeep_bill(scope, kingdom) if sees(scope.viewer, kingdom.keepers) else ()
    pays = owed and purse(scope) and not kingdom.npc
    return [Figure("yearly-army-upkeep", rules.PRICES, owed)] if pays else []
