"""What a side's sheet works out, what must always be true, and the map as a viewer knows it."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ledger.core.amounts import term
from ledger.core.charts import Chart, Mark, Place
from ledger.core.contract import Figure
from ledger.core.game import Kingdom
from ledger.core.names import title
from ledger.core.scope import Scope
from ledger.core.sightings import sightings
from ledger.rulesets.erf import cities, economy, roster, rules, traits
from ledger.rulesets.erf.atlas import Atlas, sides, site_at, standing
from ledger.rulesets.erf.holdings import City, Portal, Site, Trap
from ledger.rulesets.erf.pieces import Glimpse, Unit
from ledger.rulesets.erf.tables import Tables


def figures(scope: Scope, side: Kingdom) -> list[Figure]:
    if not standing(side):
        return []
    tables = scope.tables(Tables)
    pop = tuple(term(city.name, cities.gives(tables, city, "pop")) for city in side.all(City))
    return [
        economy.income(tables, side),
        economy.upkeep(tables, side),
        Figure("pop", rules.CITY, pop),
    ]


def invariants(scope: Scope) -> Iterator[str]:
    numbers: Counter[int] = Counter()
    for side in sides(scope):
        held = side.all(Unit)
        numbers.update(unit.number for unit in held)
        offices = Counter(unit.office for unit in held)
        if offices["ruler"] != 1 or offices["heir"] > 1:
            yield f"{side.name} has {offices['ruler']} rulers and {offices['heir']} heirs"
        if any(min(unit.juice, unit.wounds, unit.lessons) < 0 for unit in held):
            yield f"A unit of {side.name} has spent more than it had"
        if any(rank > len(traits.RANKS) for unit in held for rank in unit.traits.values()):
            yield f"A unit of {side.name} has a trait past Master"
        listed = [site.at for site in scope.game.world.all(Site) if site.owner == side.id]
        if sorted(listed) != sorted(city.at for city in side.all(City)):
            yield f"{side.name}'s cities are not those that the map gives it"
    yield from (f"Two units have the number {n}" for n, times in numbers.items() if times > 1)


def _marks(scope: Scope) -> Iterator[tuple[str, Mark]]:
    for site in scope.game.world.all(Site):
        yield site.at, Mark("settlement", site.name, site.owner or None)
    readable = sides(scope)
    for side in readable:
        stacks: dict[str, list[Unit]] = defaultdict(list)
        for unit in side.all(Unit):
            stacks[unit.at].append(unit)
        for at, stack in stacks.items():
            illusions = [unit for unit in stack if not unit.real]
            text = roster.roll_call(unit for unit in stack if unit.real)
            false = f"illusions of {roster.roll_call(illusions)}" * bool(illusions)
            yield at, Mark("army", "; ".join(filter(None, (text, false))), side.id)
        works: list[Trap | Portal] = [*side.all(Trap), *side.all(Portal)]
        for work in works:
            yield work.at, Mark("site", str(work), side.id)
        seen: dict[tuple[str, str], list[str]] = defaultdict(list)
        for owner, glimpse, _ in sightings(side, Glimpse):
            if all(owner != each.id for each in readable):
                note = f" ({glimpse.pierced})" * bool(glimpse.pierced)
                seen[glimpse.at, owner].append(glimpse.label + note)
        for (at, owner), labels in sorted(seen.items()):
            yield at, Mark("army", ", ".join(sorted(labels)), owner)


def chart(scope: Scope, _: Chart | None) -> Chart:
    atlas, marks = Atlas(scope), defaultdict(list)
    for at, mark in _marks(scope):
        marks[at].append(mark)

    def place(at: str) -> Place:
        site, ground, tint = site_at(scope.game, at), atlas.terrain(at), atlas.ground(at).tint
        name, owner = (site.name, site.owner or None) if site else ("", None)
        return Place(at, name, title(ground), tint, owner, tuple(marks[at]))

    return Chart("hexes", tuple(map(place, atlas.within("A1", sum(atlas.grid)))), *atlas.grid)
