"""The figures that a kingdom's sheet works out."""

from ledger.core.base.amounts import term
from ledger.core.rulebook.figures import Figure
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common import almanac
from ledger.rulesets.kingdoms.holdings import Company


def of(scope: Scope, kingdom: Kingdom) -> list[Figure]:
    tech = Figure("tech", rules.TECH, (term("the world's", almanac.clock(scope).tech),))
    units = tuple(term(company.name, company.units) for company in kingdom.all(Company))
    return [tech] if scope.mix.has_battles else [tech, Figure("units", rules.LEVY, units)]
