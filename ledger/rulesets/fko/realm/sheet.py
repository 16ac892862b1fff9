"""What a kingdom's sheet works out, and what must always be true of the realm."""

from collections import Counter
from collections.abc import Iterator

from msgspec import structs

from ledger.core.rulebook.contract import Figure
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.realm import income, rules, science, settlers, tracks
from ledger.rulesets.fko.realm.atlas import Atlas
from ledger.rulesets.fko.realm.holdings import City, Riot, Seed, Works, domain_of
from ledger.rulesets.fko.tables import Tables


def figures(scope: Scope, kingdom: Kingdom) -> list[Figure]:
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
        *(structs.replace(each, name=f"next-{each.name}") for each in incomes),
        income.food_upkeep(tables, modifiers, people),
        income.happiness_upkeep(tables, modifiers, people),
        science.cap(tables, economy.value),
        Figure("settler-cost", rules.SETTLER, settlers.price(tables, modifiers)),
    ]


def invariants(scope: Scope) -> Iterator[str]:
    held = Counter(seed.name for seed in scope.game.world.all(Seed))
    for kingdom in scope.game.kingdoms:
        squares, cities = domain_of(kingdom).squares, kingdom.all(City)
        held.update(squares)
        held.update(seed.name for seed in kingdom.all(Seed))
        held.update(f"the infrastructure at {works.at}" for works in kingdom.all(Works))
        if any(city.at not in squares for city in cities):
            yield f"{kingdom.name} has a city outside its borders"
        if cities and sum(city.capital for city in cities) != 1:
            yield f"{kingdom.name} has cities, and not exactly one capital"
        if kingdom[tracks.POPULATION.id].denominator != 1:
            yield f"{kingdom.name} has a fraction of a person"
    yield from (f"{thing} has two owners" for thing, owners in held.items() if owners > 1)
