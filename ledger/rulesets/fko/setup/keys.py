"""The keys of a set-up."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, field

from ledger.core.base.shapes import Natural, Positive, Shape
from ledger.rulesets.fko.economy.trade import Attitude
from ledger.rulesets.fko.holdings.war import Calling
from ledger.rulesets.fko.tables.war import Level


class MapKeys(Shape, frozen=True):
    size: str | None = None
    rows: tuple[str, ...] = ()
    goods: dict[str, tuple[str, ...]] = field(default_factory=dict)
    widths: dict[str, Positive] = field(default_factory=dict)
    seeds: dict[str, str] = field(default_factory=dict)
    # Instead of rows: each square's terrain and goods in words. Any other square is plains.
    squares: dict[str, tuple[str, ...]] = field(default_factory=dict)


class KingKeys(Shape, frozen=True, omit_defaults=True):
    name: str = ""
    race: str = ""
    level: Level | None = None
    path: tuple[Calling, ...] = ("martial",)  # of each level; the last goes on
    charisma: Natural = 10
    diplomacy: Natural = 0
    mount: str = ""
    improve: dict[str, Positive] = field(default_factory=dict)
    feats: tuple[str, ...] = ()


class ArmyKeys(Shape, frozen=True):
    name: str
    at: str = ""
    units: tuple[str, ...] = ()
    wizards: dict[str, str] = field(default_factory=dict)
    morale: Annotated[int, Meta(ge=-100, le=100)] | None = None
    king: bool = False


class CityKeys(Shape, frozen=True):
    name: str | None = None
    at: str | None = None
    squares: tuple[str, ...] = ()


class KingdomKeys(Shape, frozen=True, kw_only=True):
    race: tuple[str, ...]  # in order of preference
    conspirer: bool = False
    traits: tuple[str, ...] = ()
    god: str = ""
    capital: CityKeys = CityKeys()
    cities: tuple[CityKeys, ...] = ()
    works: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by square
    stock: dict[str, Fraction] = field(default_factory=dict)
    research: dict[str, Natural] = field(default_factory=dict)
    king: KingKeys = field(default_factory=KingKeys)
    designs: dict[str, str] = field(default_factory=dict)
    spells: dict[str, str] = field(default_factory=dict)
    armies: tuple[ArmyKeys, ...] = ()


class NpcKeys(Shape, frozen=True, kw_only=True):
    race: str = "human"
    capital: CityKeys | None = None
    attitude: Attitude = "indifferent"
    prices: dict[str, Fraction] = field(default_factory=dict)


class WorldKeys(Shape, frozen=True, kw_only=True):
    mode: Literal["campaign", "campaignless"] = "campaignless"
    map: MapKeys = MapKeys()
    npcs: dict[str, NpcKeys] = field(default_factory=dict)
