"""The keys of a set-up."""

from msgspec import field

from ledger.core.base.shapes import Natural, Positive, Shape


class Attributes(Shape, frozen=True):
    stability: Natural | None = None
    economy: Natural | None = None
    negotiation: Natural | None = None
    military: Natural | None = None
    intrigue: Natural | None = None
    religion: Natural | None = None


class CapitalKeys(Shape, frozen=True):
    name: str
    at: str
    upgrade_to: str | None = None


class SettlementKeys(Shape, frozen=True):
    name: str
    level: str
    at: str
    upgrade_to: str | None = None


class Assets(Shape, frozen=True, kw_only=True):
    stock: dict[str, Natural] = field(default_factory=dict)
    output: dict[str, Positive] = field(default_factory=dict)


class KingdomKeys(Assets, frozen=True):
    squares: tuple[str, ...]
    capital: CapitalKeys
    attributes: Attributes = Attributes()
    settlements: tuple[SettlementKeys, ...] = ()


class NpcKeys(Assets, frozen=True):
    squares: tuple[str, ...] = ()
    wants: tuple[str, ...] = ()


class MapKeys(Shape, frozen=True):
    size: str
    terrain: dict[str, tuple[str, ...]] = field(default_factory=dict)
    natives: dict[str, str] = field(default_factory=dict)
    contested: tuple[str, ...] = ()


class WorldKeys(Shape, frozen=True):
    map: MapKeys
    npcs: dict[str, NpcKeys] = field(default_factory=dict)
