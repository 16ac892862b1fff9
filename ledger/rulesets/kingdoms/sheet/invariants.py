"""What must always be true of the game."""

from collections import Counter
from collections.abc import Iterator

from ledger.core.rulebook.scope import Scope
from ledger.rulesets.kingdoms.holdings import Continent, Estate, Location, Voyage
from ledger.rulesets.kingdoms.world import atlas


def broken(scope: Scope) -> Iterator[str]:
    world, kingdoms = scope.game.world, scope.game.kingdoms
    for continent in world.all(Continent):
        if len(atlas.regions_on(scope, continent.id)) > continent.size:
            yield f"{continent.name} has more regions than it has room for"
    held = Counter(estate.place for kingdom in kingdoms for estate in kingdom.all(Estate))
    yield from (f"{place} has two owners" for place, owners in held.items() if owners > 1)
    for kingdom in kingdoms:
        if sum(estate.capital for estate in kingdom.all(Estate)) > 1:
            yield f"{kingdom.name} has two capitals"
        for who in atlas.members(kingdom):
            if not world.get(Location, who.at):
                yield f"{who.name} of {kingdom.name} is off the map"
            if who.voyage and not kingdom.get(Voyage, who.voyage):
                yield f"{who.name} of {kingdom.name} is at sea with no ship"
