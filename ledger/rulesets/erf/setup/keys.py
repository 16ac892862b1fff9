"""The keys of a set-up."""

from typing import Annotated

from msgspec import Meta, field

from ledger.core.base.shapes import Natural, Shape
from ledger.rulesets.erf.tables import Gait
from ledger.rulesets.erf.units import roster

Level = Annotated[int, Meta(ge=1, le=100)]


class CityKeys(Shape, frozen=True):
    name: str
    at: str
    levels: dict[str, Level] = field(default_factory=dict)


class CharacterKeys(Shape, frozen=True):
    name: str
    stats: str
    type: Gait = "infantry"
    traits: dict[str, str] = field(default_factory=dict)
    points: dict[str, Natural] = field(default_factory=dict)
    level: Level | None = None
    at: str | None = None
    heir: bool = False


class DesignKeys(Shape, frozen=True):
    stats: str
    type: Gait = "infantry"
    features: tuple[str, ...] = ()
    learns: tuple[str, ...] = ()
    surcharge: Natural = 0


class TroopKeys(Shape, frozen=True):
    design: str
    count: Annotated[int, Meta(ge=1, le=roster.MOST_AT_ONCE)] = 1
    level: Level = 1
    at: str | None = None


class KingdomKeys(Shape, frozen=True):
    cities: tuple[CityKeys, ...]
    ruler: CharacterKeys
    warlords: tuple[CharacterKeys, ...] = ()
    casters: tuple[CharacterKeys, ...] = ()
    designs: dict[str, DesignKeys] = field(default_factory=dict)
    units: tuple[TroopKeys, ...] = ()


class MapKeys(Shape, frozen=True):
    rows: tuple[str, ...] = ()
    size: str | None = None
    terrain: dict[str, tuple[str, ...]] = field(default_factory=dict)


class WorldKeys(Shape, frozen=True):
    map: MapKeys
    empty_cities: tuple[CityKeys, ...] = ()
