"""The map of hexes, as far as the viewer knows it."""

from collections import defaultdict
from collections.abc import Iterator

from ledger.core.base.names import title
from ledger.core.kit.sightings import sightings
from ledger.core.maps.charts import Chart, Mark, Place
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.erf.holdings.atlas import Atlas, sides, site_at
from ledger.rulesets.erf.holdings.spells import Portal, Trap
from ledger.rulesets.erf.holdings.units import Glimpse, Unit
from ledger.rulesets.erf.holdings.world import Site
from ledger.rulesets.erf.units import roster


def _marks(scope: Scope) -> Iterator[tuple[str, Mark]]:
    for site in scope.game.world.all(Site):
        yield site.at, Mark("settlement", site.name, site.owner or None)
    readable = sides(scope)
    for side in readable:
        stacks: dict[str, list[Unit]] = defaultdict(list)
        for unit in side.all(Unit):
            stacks[unit.at].append(unit)
        for at, party in stacks.items():
            illusions = [unit for unit in party if not unit.real]
            text = roster.roll_call(unit for unit in party if unit.real)
            false = f"illusions of {roster.roll_call(illusions)}" if illusions else ""
            yield at, Mark("army", "; ".join(filter(None, (text, false))), side.id)
        works: list[Trap | Portal] = [*side.all(Trap), *side.all(Portal)]
        for work in works:
            yield work.at, Mark("site", str(work), side.id)
        seen: dict[tuple[str, str], list[str]] = defaultdict(list)
        for owner, glimpse, _ in sightings(side, Glimpse):
            if all(owner != each.id for each in readable):
                note = f" ({glimpse.pierced})" if glimpse.pierced else ""
                seen[glimpse.at, owner].append(glimpse.label + note)
        for (at, owner), labels in sorted(seen.items()):
            yield at, Mark("army", ", ".join(sorted(labels)), owner)


def draw(scope: Scope, _: Chart | None) -> Chart:
    atlas, marks = Atlas(scope), defaultdict(list)
    for at, mark in _marks(scope):
        marks[at].append(mark)

    def place(at: str) -> Place:
        site, ground, tint = site_at(scope.game, at), atlas.terrain(at), atlas.ground(at).tint
        name, owner = (site.name, site.owner or None) if site else ("", None)
        return Place(at, name, title(ground), tint, owner, tuple(marks[at]))

    return Chart("hexes", tuple(map(place, atlas.within("A1", sum(atlas.grid)))), *atlas.grid)
