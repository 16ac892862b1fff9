"""What a side's sheet works out, what must always be true, and the map as a viewer knows it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction

from ledger.core.base.amounts import exact, term, total
from ledger.core.base.names import counted, listed, title
from ledger.core.kit.sightings import sightings
from ledger.core.maps.charts import Chart, Mark, Place
from ledger.core.rulebook.contract import Figure
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holding, Kingdom
from ledger.rulesets.erf import cities, economy, production, roster, rules, traits, units
from ledger.rulesets.erf.atlas import Atlas, sides, site_at, stack, standing
from ledger.rulesets.erf.holdings import Bend, City, Link, Portal, Site, Trap
from ledger.rulesets.erf.pieces import Design, Glimpse, Unit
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


def line(scope: Scope, side: Kingdom, holding: Holding) -> str | None:
    tables = scope.tables(Tables)
    match holding:
        case Unit(stats=base):
            here = _stats_here(scope, side, holding)
            return holding.described(f"{base}" + f", here {here}" * (here != str(base)))
        case Design():
            return f"{holding}; costs {production.costs(tables, holding)}"
        case City():
            pop, slots = (cities.gives(tables, holding, what) for what in ("pop", "slots"))
            walls = cities.walls(tables, holding)
            return f"{holding}; gives {pop} Pop, {counted(slots, 'slot')} and walls of {walls}"
        case Link(members=members):
            linked = filter(None, (roster.numbered(side, number) for number in members))
            return f"A link of {listed(unit.label for unit in linked)}"
        case Bend() if caster := roster.numbered(side, holding.caster):
            return f"{caster.label} holds {holding.budget} juice ready to {holding.purpose}"
    return None


def _stats_here(scope: Scope, side: Kingdom, unit: Unit) -> str:
    tables, around, ground = (
        scope.tables(Tables),
        stack(side, unit.at),
        Atlas(scope).ground(unit.at),
    )
    stats = (
        Fraction(units.hits(tables, unit, around)),
        total(units.attack(tables, unit, around, ground)),
        total(units.defense(tables, unit, around, ground)),
        units.movement(tables, unit, around),
    )
    return "/".join(str(exact(stat)) for stat in stats)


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
        mapped = [site.at for site in scope.game.world.all(Site) if site.owner == side.id]
        if sorted(mapped) != sorted(city.at for city in side.all(City)):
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
        for at, party in stacks.items():
            illusions = [unit for unit in party if not unit.real]
            text = roster.roll_call(unit for unit in party if unit.real)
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
