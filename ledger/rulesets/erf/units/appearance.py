"""How a unit looks to other sides."""

from msgspec import structs

from ledger.rulesets.erf.holdings.units import Glimpse, Unit
from ledger.rulesets.erf.tables import Tables
from ledger.rulesets.erf.units.abilities import gait, hits_left, size_name


def mask(model: Unit, number: int) -> Unit:
    """The look of a unit, for another to wear."""
    return structs.replace(model, number=number, name="", juice=0, charms=(), guise=None)


def seeming(unit: Unit) -> Unit:
    """A unit as other sides take it to be. They never learn a character's name."""
    if unit.guise:
        return structs.replace(unit.guise, at=unit.at, wounds=unit.wounds)
    return structs.replace(unit, name="") if unit.name else unit


def glimpse(tables: Tables, unit: Unit) -> Glimpse:
    seen = seeming(unit)
    band, left = size_name(tables, seen), hits_left(tables, seen)
    return Glimpse(seen.number, seen.title, seen.at, gait(seen), band, left)


def place_in_line(tables: Tables, unit: Unit) -> tuple[bool, int, int, int]:
    """The key that sorts a stack as blows fall on it. The attacker's eye decides: guises count."""
    seen = glimpse(tables, unit)
    rank = {"Warlord": 1, "Caster": 2, "Heir": 3, "Ruler": 4}.get(seen.title, 0)
    return not unit.charm("screening"), rank, seen.hits, seen.number
