"""What must always be true of the sides."""

from collections import Counter
from collections.abc import Iterator

from ledger.core.rulebook.scope import Scope
from ledger.rulesets.erf.holdings.atlas import sides
from ledger.rulesets.erf.holdings.cities import City
from ledger.rulesets.erf.holdings.units import Unit
from ledger.rulesets.erf.holdings.world import Site
from ledger.rulesets.erf.traits.ranks import RANKS


def broken(scope: Scope) -> Iterator[str]:
    numbers: Counter[int] = Counter()
    for side in sides(scope):
        held = side.all(Unit)
        numbers.update(unit.number for unit in held)
        offices = Counter(unit.office for unit in held)
        if offices["ruler"] != 1 or offices["heir"] > 1:
            yield f"{side.name} has {offices['ruler']} rulers and {offices['heir']} heirs"
        if any(min(unit.juice, unit.wounds, unit.lessons) < 0 for unit in held):
            yield f"A unit of {side.name} has spent more than it had"
        if any(rank > len(RANKS) for unit in held for rank in unit.traits.values()):
            yield f"A unit of {side.name} has a trait past Master"
        mapped = [site.at for site in scope.game.world.all(Site) if site.owner == side.id]
        if sorted(mapped) != sorted(city.at for city in side.all(City)):
            yield f"{side.name}'s cities are not those that the map gives it"
    yield from (f"Two units have the number {n}" for n, times in numbers.items() if times > 1)
