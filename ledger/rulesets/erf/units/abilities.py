"""A unit's numbers, with its traits, its leaders and the spells on it."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

from msgspec import structs

from ledger.core.base.amounts import ZERO, Term, term
from ledger.core.kit.sums import nonzero
from ledger.rulesets.erf.holdings.units import Unit
from ledger.rulesets.erf.tables import Gait, Size, Tables, Terrain, percent
from ledger.rulesets.erf.traits.ranks import magic_ranks
from ledger.rulesets.erf.traits.trees import SUBTYPES
from ledger.rulesets.erf.units import designs

Stack = Sequence[Unit]


def full_juice(tables: Tables, unit: Unit) -> int:
    magic = tables.magic
    return (
        magic_ranks(unit.traits) * magic.juice_per_rank + unit.stats.juice * magic.juice_per_point
    )


def refreshed(tables: Tables, unit: Unit) -> Unit:
    return structs.replace(unit, juice=full_juice(tables, unit))


def size_name(tables: Tables, unit: Unit) -> str:
    return designs.size(tables, unit.design.stats.hits)


def size(tables: Tables, unit: Unit) -> Size:
    return tables.sizes[size_name(tables, unit)]


def has(unit: Unit, special: str) -> bool:
    """Whether a unit has a special. The latest spell on it overrules the design."""
    for charm in reversed(unit.charms):
        if charm.of == special and charm.name in ("given", "stripped"):
            return charm.name == "given"
    return unit.design.gait == "flyer" if special == "flying" else special in unit.design.specials


def gait(unit: Unit) -> Gait:
    if has(unit, "flying"):
        return "flyer"
    return "infantry" if unit.design.gait == "flyer" else unit.design.gait


def is_siege(unit: Unit) -> bool:
    return unit.design.gait == "siege"


def _led(tables: Tables, stack: Stack, trait: str) -> Fraction:
    leaders = (unit for unit in stack if trait in unit.traits and unit.real)
    return max((tables.trait(unit.traits, trait) for unit in leaders), default=ZERO)


def hits(tables: Tables, unit: Unit, stack: Stack = ()) -> int:
    """A unit's Hits when unwounded. With no stack, they are what spells are priced on."""
    led = _led(tables, stack, "leadership")
    if discipline := SUBTYPES.get(unit.design.subtype):
        rank = max((each.traits.get(discipline, 0) for each in stack if each.real), default=0)
        led = max(led, tables.trait({"leadership": rank}, "leadership"))
    return floor(unit.stats.hits * (1 + percent(tables.trait(unit.traits, "hardiness") + led)))


def hits_left(tables: Tables, unit: Unit, stack: Stack = ()) -> int:
    """The Hits that a unit has left. Losing a leader lowers them, but never takes the last."""
    return max(1, hits(tables, unit, stack) - unit.wounds)


def attack(tables: Tables, unit: Unit, stack: Stack, *grounds: Terrain) -> tuple[Term, ...]:
    trait = "ranged-attack" if has(unit, "ranged") else "melee-attack"
    terms = _modified(tables, unit, stack, "attack", trait, "offensive-tactics", grounds)
    if unit.charm("redoubled") and has(unit, "ranged"):
        terms.append(term("Dittomancy", sum(each.amount for each in terms)))
    return tuple(terms)


def defense(tables: Tables, unit: Unit, stack: Stack, ground: Terrain) -> tuple[Term, ...]:
    terms = _modified(tables, unit, stack, "defense", "defense", "defensive-tactics", [ground])
    if ground.defense and gait(unit) == "infantry":
        terms.append(term("terrain (house rule)", ground.defense))
    return tuple(terms)


def _modified(
    tables: Tables,
    unit: Unit,
    stack: Stack,
    stat: str,
    trait: str,
    tactics: str,
    grounds: Sequence[Terrain],
) -> list[Term]:
    base: int = getattr(unit.stats, stat)
    terms = [
        term(stat.title(), base),
        term("its trait", base * percent(tables.trait(unit.traits, trait))),
        term("its leader", base * percent(_led(tables, stack, tactics))),
    ]
    if gait(unit) == "cavalry" and not all(ground.open for ground in grounds):
        lost = 1 - percent(tables.war.cavalry_rough_strength)
        terms.append(term("cavalry off open ground", -lost * sum(each.amount for each in terms)))
    return [terms[0], *nonzero(terms[1:])]


def movement(tables: Tables, unit: Unit, stack: Stack) -> Fraction:
    own = unit.stats.move + tables.trait(unit.traits, "maneuver")
    spells = sum(charm.amount for charm in unit.charms if charm.name == "quickened")
    return own * (1 + percent(_led(tables, stack, "mobility"))) + spells


def step_cost(tables: Tables, unit: Unit, ground: Terrain) -> Fraction | None:
    """The Movement that a unit spends to enter some ground, or None if it cannot."""
    going = gait(unit)
    too_big = size_name(tables, unit) in ("large", "huge") and not has(unit, "tunneler")
    if going in ground.barred or (ground.cramped and too_big):
        return None
    if going == "siege" and not ground.open:
        return None
    cost = ground.flying_cost if going == "flyer" else ground.cost
    eased = max(Fraction(1), cost - tables.trait(unit.traits, "pathfinding"))
    galloping = going == "cavalry" and ground.open
    return eased * percent(tables.war.cavalry_open_cost) if galloping else eased


def reach(tables: Tables, unit: Unit) -> int:
    return tables.war.ranged_reach if has(unit, "ranged") else tables.war.reach


def sight(tables: Tables, unit: Unit) -> int:
    return tables.war.sight + int(tables.trait(unit.traits, "scouting"))
