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


class CapitalSetUp(Shape, frozen=True):
    name: str
    at: str
    upgrade_to: str | None = None


class SettlementSetUp(Shape, frozen=True):
    name: str
    level: str
    at: str
    upgrade_to: str | None = None


class Assets(Shape, frozen=True, kw_only=True):
    stock: dict[str, Natural] = field(default_factory=dict)
    output: dict[str, Positive] = field(default_factory=dict)


class KingdomSetUp(Assets, frozen=True):
    squares: tuple[str, ...]
    capital: CapitalSetUp
    attributes: Attributes = Attributes()
    settlements: tuple[SettlementSetUp, ...] = ()


class NpcSetUp(Assets, frozen=True):
    squares: tuple[str, ...] = ()
    wants: tuple[str, ...] = ()


class MapSetUp(Shape, frozen=True):
    size: str
    terrain: dict[str, tuple[str, ...]] = field(default_factory=dict)
    natives: dict[str, str] = field(default_factory=dict)
    contested: tuple[str, ...] = ()


class WorldSetUp(Shape, frozen=True):
    map: MapSetUp
    npcs: dict[str, NpcSetUp] = field(default_factory=dict)
