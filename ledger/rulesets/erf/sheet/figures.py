"""What a side's sheet works out: its figures, and the lines of its holdings."""

from fractions import Fraction

from ledger.core.base.amounts import exact, term, total
from ledger.core.base.names import counted, listed
from ledger.core.rulebook.figures import Figure
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holding, Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.cities import buildings
from ledger.rulesets.erf.economy import treasury
from ledger.rulesets.erf.holdings.atlas import Atlas, stack, standing
from ledger.rulesets.erf.holdings.cities import City
from ledger.rulesets.erf.holdings.spells import Bend, Link
from ledger.rulesets.erf.holdings.units import Design, Unit
from ledger.rulesets.erf.tables import Tables
from ledger.rulesets.erf.units import abilities, designs, roster


def of(scope: Scope, side: Kingdom) -> list[Figure]:
    if not standing(side):
        return []
    tables = scope.tables(Tables)
    pop = tuple(term(city.name, buildings.gives(tables, city, "pop")) for city in side.all(City))
    return [
        treasury.income(tables, side),
        treasury.upkeep(tables, side),
        Figure("pop", rules.CITY, pop),
    ]


def line(scope: Scope, side: Kingdom, holding: Holding) -> str | None:
    tables = scope.tables(Tables)
    match holding:
        case Unit(stats=base):
            here = _stats_here(scope, side, holding)
            return holding.described(here if here == str(base) else f"{base}, here {here}")
        case Design():
            return f"{holding}; costs {designs.costs(tables, holding)}"
        case City():
            pop, slots = (buildings.gives(tables, holding, what) for what in ("pop", "slots"))
            walls = buildings.walls(tables, holding)
            return f"{holding}; gives {pop} Pop, {counted(slots, 'slot')} and walls of {walls}"
        case Link(members=members):
            linked = filter(None, (roster.numbered(side, number) for number in members))
            return f"A link of {listed(unit.label for unit in linked)}"
        case Bend() if caster := roster.numbered(side, holding.caster):
            return f"{caster.label} holds {holding.budget} juice ready to {holding.purpose}"
    return None


def _stats_here(scope: Scope, side: Kingdom, unit: Unit) -> str:
    """A unit's stats with its traits, its leaders and the ground that it stands on."""
    tables = scope.tables(Tables)
    around, ground = stack(side, unit.at), Atlas(scope).ground(unit.at)
    stats = (
        Fraction(abilities.hits(tables, unit, around)),
        total(abilities.attack(tables, unit, around, ground)),
        total(abilities.defense(tables, unit, around, ground)),
        abilities.movement(tables, unit, around),
    )
    return "/".join(str(exact(stat)) for stat in stats)
