"""The keys of a set-up: those of the forces, and those that yak's own realm adds."""

from fractions import Fraction
from typing import Any

from msgspec import field

from ledger.core.base.amounts import ZERO
from ledger.core.base.shapes import Natural, Shape
from ledger.rulesets.yak.holdings import Settlement
from ledger.rulesets.yak.units.generals import SkillKeys


class ArmyKeys(Shape, frozen=True):
    name: str
    units: tuple[str, ...] = ()
    at: str = ""
    ships: Natural = 0
    plan: Any = None


class GeneralKeys(SkillKeys, frozen=True, kw_only=True):
    name: str
    army: str = ""


class FortKeys(Shape, frozen=True):
    at: str
    fort: str = "walls"


class ForcesKeys(Shape, frozen=True, omit_defaults=True):
    armies: tuple[ArmyKeys, ...] = ()
    generals: tuple[GeneralKeys, ...] = ()
    resources: tuple[str, ...] = ()
    forts: tuple[FortKeys, ...] = ()


class PlaceKeys(Shape, frozen=True):
    terrain: str | None = None
    owner: str | None = None
    settlement: Settlement | None = None
    roads: dict[str, Fraction] = field(default_factory=dict)


class WorldKeys(Shape, frozen=True, omit_defaults=True):
    places: dict[str, PlaceKeys] = field(default_factory=dict)
    npcs: tuple[str, ...] = ()


class KingdomKeys(ForcesKeys, frozen=True, omit_defaults=True):
    treasury: Fraction = ZERO
    income: Fraction = ZERO
