"""The keys of a set-up, other than its rules."""

from msgspec import field

from ledger.core.base.shapes import Natural, Positive, Shape


class PlaceKeys(Shape, frozen=True):
    terrain: str = ""
    town: Natural = 0
    ways: dict[str, Positive] = field(default_factory=dict)


class WorldKeys(Shape, frozen=True):
    places: dict[str, PlaceKeys] = field(default_factory=dict, name="map")


class GuestKeys(Shape, frozen=True):
    tracks: dict[str, str] = field(default_factory=dict)


class KingdomKeys(GuestKeys, frozen=True):
    land: tuple[str, ...] = ()
