"""What must be true after every turn."""

from collections import Counter
from collections.abc import Iterator

from ledger.core.rulebook.scope import Scope
from ledger.rulesets.fko.common import tracks
from ledger.rulesets.fko.holdings.land import City, Works, domain_of
from ledger.rulesets.fko.holdings.realm import Seed
from ledger.rulesets.fko.holdings.war import Army, Cohort, Errand
from ledger.rulesets.fko.kings import rulers
from ledger.rulesets.fko.tables import Tables


def broken(scope: Scope) -> list[str]:
    return [*_realm_faults(scope), *_war_faults(scope)]


def _realm_faults(scope: Scope) -> Iterator[str]:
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


def _war_faults(scope: Scope) -> Iterator[str]:
    table = scope.tables(Tables).morale
    for kingdom in scope.realms:
        own = kingdom.all(Army)
        if sum(army.king for army in own) > (rulers.ruler(kingdom) is not None):
            yield f"{kingdom.name}'s armies have more kings than it does"
        generals = [army.general for army in own if army.general]
        if len(generals) > len({cohort.name for cohort in kingdom.all(Cohort)} & set(generals)):
            yield f"{kingdom.name} has a general who is no cohort, or who leads two armies"
        for errand in kingdom.all(Errand):
            if all(army.name != errand.army for army in own):
                yield f"{kingdom.name} has orders for {errand.army}, which is no army"
        for army in own:
            if not (army.units or army.king) or any(unit.count < 1 for unit in army.units):
                yield f"{kingdom.name}'s {army.name} is empty, or has an empty unit"
            if not table.least <= army.morale <= table.most:
                yield f"{kingdom.name}'s {army.name} has morale {army.morale}"
