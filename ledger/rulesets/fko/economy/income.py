"""What a kingdom's land and culture yield, and what its people and soldiers cost."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import floor

from ledger.core.base.amounts import ZERO, Term, exact, term, thousandths, total
from ledger.core.base.names import counted, title
from ledger.core.kit.sums import nonzero, rounded_down
from ledger.core.rulebook.figures import Figure
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import forces
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.land import Square, domain_of
from ledger.rulesets.fko.holdings.war import Arrears
from ledger.rulesets.fko.land import sight
from ledger.rulesets.fko.land.atlas import Atlas
from ledger.rulesets.fko.tables import Tables


def lands(scope: Scope, atlas: Atlas, kingdom: Kingdom) -> list[Square]:
    """A kingdom's squares, with the goods that it can find in them."""
    unfound = sight.unfound_goods(scope, kingdom)
    squares = map(atlas.get, domain_of(kingdom).squares)
    return [sight.without(square, unfound) for square in squares if square]


def economy(
    tables: Tables,
    modifiers: Modifiers,
    squares: Sequence[Square],
    rating: Fraction | int,
    riots: int = 0,
) -> Figure:
    terms = _from_land(tables, modifiers, squares)
    terms += modifiers.changes("economy", total(terms))
    base, mood = total(terms), rating - tables.people.content
    terms.append(term(f"Happiness {rating}", base * mood / 100))
    if mood > 0:
        terms += _scaled(modifiers.changes("zeal", 1), base * mood / 100)
    terms.append(term("riots", -riots * tables.fortune.riot_penalty))
    terms.append(term("never below 0", max(-total(terms), ZERO)))
    return Figure("economy", rules.ECONOMY, nonzero(terms))


def _from_land(tables: Tables, modifiers: Modifiers, squares: Sequence[Square]) -> list[Term]:
    everywhere = Counter(square.terrain for square in squares)
    everywhere.update(good for square in squares for good in square.goods)
    in_cities = Counter(name for s in squares if s.city for name in (s.terrain, *s.goods))
    terms, cities, extra = list[Term](), ZERO, tables.cities.factor - 1
    for stat, rows in (("economy", tables.terrain), ("yield", tables.bonus_goods)):
        for name in filter(everywhere.get, rows):
            base, count = rows[name].economy, everywhere[name]
            terms.append(Term(_tally(name, count), base * count))
            if name in in_cities:
                cities += base * (in_cities[name] * extra)
            changes = modifiers.changes(f"{name}-{stat}", base)
            terms += _scaled(changes, count + in_cities[name] * extra, f" on {name}")
    return [*terms, Term("cities", cities)]


def _tally(name: str, count: int) -> str:
    return name if count == 1 else f"{name} x{count}"


def _scaled(terms: Iterable[Term], by: Fraction | int, suffix: str = "") -> list[Term]:
    return [Term(each.label + suffix, each.amount * by) for each in terms]


def military(tables: Tables, modifiers: Modifiers, squares: Sequence[Square]) -> Figure:
    counts = Counter(square.terrain for square in squares)
    terms = [
        Term(_tally(id_, counts[id_]), row.military * counts[id_])
        for id_, row in tables.terrain.items()
        if id_ in counts
    ]
    terms += modifiers.changes("military", total(terms))
    return Figure("military", rules.MILITARY, tuple(terms))


def goods(tables: Tables, modifiers: Modifiers, squares: Sequence[Square]) -> list[Figure]:
    """A figure for each strategic good that comes in. Exotic mounts must be tamed first."""
    stockpiled, gathered = tables.stockpiled, dict[str, Fraction]()
    for square in squares:
        for good in square.goods:
            if good in stockpiled and (
                good not in tables.exotics or modifiers.has(f"{good}-tamed")
            ):
                output = square.outputs.get(good, stockpiled[good].output)
                factor = tables.cities.factor if square.city else 1
                gathered[good] = gathered.get(good, ZERO) + output * factor
    return [
        Figure(good, rules.STRATEGIC, terms)
        for good in stockpiled
        if good in gathered or f"{good}-output" in modifiers.parts
        if (
            terms := modifiers.terms(f"{good}-output", gathered.get(good, 0), f"{title(good)} land")
        )
    ]


def culture(tables: Tables, modifiers: Modifiers, value: Fraction) -> Figure:
    label = f"{exact(tables.culture.rate)}% of {exact(value)} Cultural Value"
    terms = _scaled(modifiers.terms("culture-rate", tables.culture.rate, label), value / 100)
    terms = [*rounded_down(terms)]
    terms += modifiers.changes("culture", total(terms))
    return Figure("culture", rules.CULTURE, nonzero(terms))


def _per_head(modifiers: Modifiers, stat: str, served: int, people: Fraction) -> tuple[Term, ...]:
    """A bill of 1 for so many people, with what each source saves."""
    terms, so_far = [Term(f"{people} people", people / served)], Fraction(served)
    for change in modifiers.changes(stat, served):
        after = max(so_far + change.amount, Fraction(1))
        terms.append(Term(change.label, people / after - people / so_far))
        so_far = after
    return tuple(terms)


def food_upkeep(tables: Tables, modifiers: Modifiers, people: Fraction) -> Figure:
    terms = _per_head(modifiers, "fed-per-food", tables.people.fed_per_food, people)
    return Figure("food-upkeep", rules.FOOD, terms)


def happiness_upkeep(tables: Tables, modifiers: Modifiers, people: Fraction) -> Figure:
    """The Culture that keeps so many people just content."""
    terms = _per_head(modifiers, "people-per-happiness", tables.people.per_happiness, people)
    return Figure("happiness-upkeep", rules.HAPPINESS, terms)


def price_of_rating(tables: Tables, minimum: Fraction, rating: int) -> Fraction:
    return minimum * (100 + rating - tables.people.content) / 100


def rating_for(tables: Tables, minimum: Fraction, paid: Fraction) -> int:
    over = floor(100 * paid / minimum) - 100 if minimum else 0
    return max(1, min(tables.people.content + over, tables.people.happiest))


def wages(scope: Scope, kingdom: Kingdom) -> tuple[Term, ...]:
    arrears = kingdom.get(Arrears, "arrears")
    paid = max(forces.soldiers(kingdom) - (arrears.soldiers if arrears else 0), 0)
    due = thousandths(Fraction(paid, scope.tables(Tables).campaigning.soldiers_per_wealth))
    return (term(counted(paid, "soldier"), due),) if paid else ()
