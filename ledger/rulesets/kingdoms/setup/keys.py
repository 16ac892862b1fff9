"""The keys of a set-up file: the world's, and those under each kingdom."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, field

from ledger.core.base.shapes import Natural, Positive, Shape
from ledger.rulesets.kingdoms.holdings import Stage
from ledger.rulesets.kingdoms.tables import Invention

Score = Annotated[int, Meta(ge=1, le=100)]


class SeasonKeys(Shape, frozen=True):
    descriptor: str
    opening: str
    midpoint: str


class StartKeys(Shape, frozen=True):
    year: Positive = 1
    day: Positive = 1  # of the year
    tech: Natural = 0
    invented: tuple[Invention, ...] = ()


class RegionKeys(Shape, frozen=True):
    biome: str | None = None
    water: str | None = None
    locations: Positive | None = None


class ContinentKeys(Shape, frozen=True):
    regions: dict[str, RegionKeys]
    size: Positive | None = None


class WorldKeys(Shape, frozen=True):
    seasons: dict[str, SeasonKeys]
    continents: dict[str, ContinentKeys]
    start: StartKeys = StartKeys()
    fights: dict[str, str] = field(default_factory=dict)  # under way: each location with its zones


class SettlementKeys(Shape, frozen=True):
    name: str
    at: str  # a location, or a region for its first free one
    districts: tuple[str, ...] = ()


class Stats(Shape, frozen=True):
    str_: Score | None = field(default=None, name="str")
    dex: Score | None = None
    wil: Score | None = None


class CharacterKeys(Stats, frozen=True):
    stage: Stage = "adult"
    spd: Natural | None = None
    at: str | None = None
    parent: str | None = None
    mounted: bool = False
    omens: tuple[str, ...] = ()


class KingdomKeys(Shape, frozen=True):
    power: Fraction
    capital: SettlementKeys
    settlements: tuple[SettlementKeys, ...] = ()
    characters: dict[str, CharacterKeys] = field(default_factory=dict)
