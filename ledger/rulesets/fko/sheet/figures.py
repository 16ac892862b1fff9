"""What a kingdom's sheet works out."""

from msgspec.structs import replace

from ledger.core.rulebook.figures import Figure
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import tracks
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.economy import income
from ledger.rulesets.fko.holdings.realm import Riot
from ledger.rulesets.fko.kings import builds, rulers
from ledger.rulesets.fko.land import settlers
from ledger.rulesets.fko.land.atlas import Atlas
from ledger.rulesets.fko.science import studies
from ledger.rulesets.fko.tables import Tables


def of(scope: Scope, kingdom: Kingdom) -> list[Figure]:
    return [*_of_realm(scope, kingdom), *_of_war(scope, kingdom)]


def _of_realm(scope: Scope, kingdom: Kingdom) -> list[Figure]:
    """What the next turn will bring and cost, as things stand."""
    if kingdom.npc or kingdom.retired:
        return []
    tables, modifiers = scope.tables(Tables), Modifiers.of(scope, kingdom)
    squares, people = income.lands(scope, Atlas.of(scope), kingdom), kingdom[tracks.POPULATION.id]
    rating, riots = kingdom[tracks.HAPPINESS.id], len(kingdom.all(Riot))
    economy = income.economy(tables, modifiers, squares, rating, riots)
    incomes = (
        economy,
        income.military(tables, modifiers, squares),
        income.culture(tables, modifiers, kingdom[tracks.CULTURAL_VALUE.id]),
        *income.goods(tables, modifiers, squares),
    )
    return [
        *(replace(each, name=f"next-{each.name}") for each in incomes),
        income.food_upkeep(tables, modifiers, people),
        income.happiness_upkeep(tables, modifiers, people),
        studies.cap(tables, economy.value),
        Figure("settler-cost", rules.SETTLER, settlers.price(tables, modifiers)),
    ]


def _of_war(scope: Scope, kingdom: Kingdom) -> list[Figure]:
    tables, figures = scope.tables(Tables), []
    if wages := income.wages(scope, kingdom):
        figures.append(Figure("army-upkeep", rules.PAY, wages))
    if king := rulers.ruler(kingdom):
        figures.append(Figure("king-points", rules.KING, builds.points(tables, king)))
        figures.append(Figure("leadership", rules.LEADERSHIP, builds.leadership(tables, king)))
    return figures
