"""The shape of yak's tables."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from ledger.core.amounts import ZERO
from ledger.core.errors import Refused
from ledger.core.shapes import Natural, Positive, Shape

Tier = Annotated[int, Meta(ge=0, le=100)]  # of a general's skill


class Options(Shape, frozen=True):
    draw_margin: Literal["stronger", "second", "half-strength", "ties"]
    die_scaling: Literal["as-needed", "always", "smallest"]
    wounded_strength: Literal["half", "proportional"]


class Exchange(Shape, frozen=True):
    scale: Positive
    draw_share: Fraction
    critical_share: Fraction
    damage: Positive
    critical_damage: Positive
    wounded_share: Fraction
    nerve_die: Positive
    strategy_share: Fraction

    def __post_init__(self) -> None:
        if self.draw_share >= 1:
            raise Refused("draw-share is a share of a die, so less than 1: a tenth is 0.1")
        if self.wounded_share > 1:
            raise Refused("wounded-share is a share of a unit's strength, so at most 1")
        if self.nerve_die < 2:
            raise Refused("nerve-die needs at least two faces, or a tie would never break")


class BaseUnit(Shape, frozen=True):
    strength: Fraction
    hp: Positive


class Upgrade(Shape, frozen=True):
    tiers: Positive = 1
    hp: Natural = 0
    mounted: bool = False
    strength: Fraction = ZERO
    offensive: Fraction = ZERO
    defensive: Fraction = ZERO
    against_mounted: Fraction = ZERO
    on_plains: Fraction = ZERO
    on_heights: Fraction = ZERO
    defending_open_hills: Fraction = ZERO
    defending_fort: Fraction = ZERO
    mounted_at_top_tier: Fraction = ZERO


class Tables(Shape, frozen=True):
    options: Options
    exchange: Exchange
    unit: BaseUnit
    upgrades: dict[str, Upgrade]
    terrain: dict[str, Fraction]
    forts: dict[str, Fraction]
