"""The tables of kingdoms, as calculators that need no campaign."""

from collections.abc import Mapping

from ledger.core.base.amounts import term
from ledger.core.base.shapes import Natural, Shape
from ledger.core.rulebook.contract import Calculator
from ledger.core.rulebook.figures import Figure, Finding
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.tables import Tables, row_at, sides


class ZonesKeys(Shape, frozen=True):
    """How many zones a SPD crosses in a turn."""

    spd: Natural


def _zones(tables: Tables, keys: ZonesKeys) -> list[Figure]:
    return [Figure("zones", rules.ZONES, (term(f"SPD {keys.spd}", tables.zones_a_turn(keys.spd)),))]


class OmenKeys(Shape, frozen=True):
    """The Omen for a roll of the d20."""

    roll: int


def _omen(tables: Tables, keys: OmenKeys) -> list[Finding]:
    omen = row_at(tables.rolls.omens, keys.roll)
    return [Finding("name", rules.omen(omen), omen, _rolled(tables.rolls.omens, keys.roll))]


class BiomeKeys(Shape, frozen=True):
    """A new region's biome, given how many were found on its continent before it."""

    roll: int
    found: Natural


def _biome(tables: Tables, keys: BiomeKeys) -> list[Finding]:
    rows = tables.biome_rows(keys.found)
    return [Finding("name", rules.BIOME, row_at(rows, keys.roll), _rolled(rows, keys.roll))]


def _rolled(rows: Mapping[str, int], face: int) -> str:
    return f"{face} on a d{sides(rows)}"


CALCULATORS = (
    Calculator("zones", ZonesKeys, _zones, "spd=8"),
    Calculator("omen", OmenKeys, _omen, "roll=17"),
    Calculator("biome", BiomeKeys, _biome, "roll=11 found=10"),
)
