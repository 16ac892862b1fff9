"""The shape of the tables of war."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from ledger.core.base.errors import Refused
from ledger.core.base.shapes import Natural, Positive, Shape
from ledger.core.maps.charts import Tint

Percent = Annotated[int, Meta(ge=0, le=100)]
Level = Annotated[int, Meta(ge=1, le=100)]
Formation = Literal["tight", "normal", "loose"]
Path = Literal["martial", "magical"]


class Designing(Shape, frozen=True):
    price: Natural
    ac: Natural
    best_bonus: Natural
    bare_bonus: Natural
    free_range: Positive
    longest_range: Positive
    range_step: Positive
    mounted_melee: int
    mounted_ranged: int
    mounted_ac: int
    feet_per_square: Positive


class Size(Shape, frozen=True):
    step: int  # away from medium
    weight: Fraction  # in a headcount, and in five-foot squares filled
    loose: Fraction  # how much more room it takes in loose formation


class Special(Shape, frozen=True, omit_defaults=True):
    """An ability of soldiers or of a king. Each effect is added to the number of that name."""

    price: Natural | None = None  # for each soldier; with none, soldiers cannot have it
    points: Natural | None = None  # for a king
    feat: bool = False  # so it takes martial points
    mounts: tuple[str, ...] = ()  # whose riders have it for nothing
    attack: int = 0
    melee: int = 0
    ranged: int = 0
    armor: int = 0
    missile_armor: int = 0
    damage: int = 0
    damage_percent: int = 0
    charge_damage: int = 0
    charge_armor: int = 0
    sneak_attack: int = 0
    sneak_damage: int = 0
    combat_speed: int = 0
    range: int = 0
    hp: int = 0  # for a king
    pressed: int = 0  # to shots with an enemy at arm's length
    ignore_cover: Natural = 0
    darkvision: Natural = 0


class Machine(Shape, frozen=True, omit_defaults=True):
    """A ship or a siege engine. The book has none, so the GM gives these numbers."""

    price: Positive
    crew: Natural = 0
    hp: Positive = 10
    ac: Natural = 10
    speed: Natural = 30
    size: str = "large"
    melee: int | None = None
    ranged: int | None = None
    range: Natural = 60
    die: Positive = 4  # of damage, for each
    hold: Natural = 0  # the people that a ship can carry besides its crew


class Branch(Shape, frozen=True):
    """One row of a king's large-scale build."""

    points: Positive
    gain: Positive
    start: Natural = 0


class Kings(Shape, frozen=True):
    level: Level
    stand_in_level: Level
    highest_level: Level
    points_per_level: Natural
    mounted_bonus: int
    leadership_factor: Natural
    leadership_at_home: Natural
    levels_lost_to_death: Natural
    xp_step: Positive
    dice: dict[str, Positive]
    martial: dict[str, Branch]
    magical: dict[str, Branch]

    def __post_init__(self) -> None:
        if sorted(self.dice) != ["magical", "martial"]:
            raise Refused("dice has one for martial kings and one for magical")

    def branches(self, path: Path) -> dict[str, Branch]:
        return self.martial if path == "martial" else self.magical


class Band(Shape, frozen=True):
    least: int
    attack: int
    armor: int


class Morale(Shape, frozen=True):
    most: int
    least: int
    desertion: int
    rallied: int
    travel: Natural
    lodged_abroad: Natural
    lodged_at_home: Natural
    with_king: Percent
    with_general: Percent
    round: Natural
    round_with_general: Natural
    round_with_king: Natural
    unit_falls: Natural
    bands: tuple[Band, ...]

    def __post_init__(self) -> None:
        floors = [band.least for band in self.bands]
        if not floors or floors != sorted(floors, reverse=True):
            raise Refused("the bands of morale run from the highest to the lowest")


class Campaigning(Shape, frozen=True):
    soldiers_per_wealth: Positive
    besiegers: Positive
    siege_turns: Positive
    fortress_turns: Natural
    capital_turns: Natural
    engine_turns: Natural
    triumph_over: Natural
    pillage_per_deserter: Fraction
    beast_attack: Percent
    beast_victims_per_hit_die: Natural


class Combat(Shape, frozen=True):
    columns: Positive
    rows: Positive
    coarse_columns: Positive
    coarse_rows: Positive
    square: Positive
    first_scale: Positive
    scale_step: Annotated[int, Meta(ge=2)]
    lines_apart: Positive
    most_units: Positive
    soldiers_per_side_of_die: Positive
    size_percent: Natural
    cliff: Positive
    cliff_factor: Natural
    behind_high_ground: Natural
    darkness: Natural
    noticed_within: Natural
    strongest_wind: Natural
    flanking: Natural
    charge_run: Natural
    charge_armor: int
    pressed: int
    against_engines: Natural
    general_levels: Positive
    withdrawal_rounds: Natural
    bases: dict[str, Natural]  # of the stats that races, traits and research improve
    unit_bonus: Natural


class Footing(Shape, frozen=True, omit_defaults=True):
    """What a patch of a battlefield is like."""

    tint: Tint = "plain"
    elevation: Annotated[int, Meta(ge=0, le=3)] = 0
    cover: Natural = 0
    solid: bool = False  # true cover, and not mere concealment
    built: bool = False  # so it is no cover against siege engines
    slows: Positive = 1  # each square counts as this many
    blocks: bool = False


class Stretch(Shape, frozen=True):
    """A patch of a usual battlefield, as percentages from its west and its north edge."""

    ground: str
    across: tuple[Percent, ...]
    down: tuple[Percent, ...]

    def __post_init__(self) -> None:
        if any(len(span) != 2 or span[0] >= span[1] for span in (self.across, self.down)):
            raise Refused("across and down each run from one percentage to a higher, as [10, 40]")
