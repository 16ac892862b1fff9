"""What a sheet works out and does not store."""

from ledger.core.rulebook.figures import Figure
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir.attributes import formulas
from ledger.rulesets.senmir.economy import upkeep
from ledger.rulesets.senmir.holdings import is_annexed
from ledger.rulesets.senmir.tables import Tables


def of(scope: Scope, kingdom: Kingdom) -> list[Figure]:
    if kingdom.npc or is_annexed(kingdom):
        return []
    population = formulas.population(scope.tables(Tables), kingdom.tracks)
    return [population, upkeep.upkeep_bill(scope, kingdom)]
