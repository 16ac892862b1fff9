"""What the world and a kingdom can hold. Times are in phases of a day, from the first morning."""

from collections.abc import Iterator
from typing import Literal, get_args

from msgspec import field

from ledger.core.base.names import counted, listed, slug, title
from ledger.core.base.wording import Prose
from ledger.core.events.envelope import Stored
from ledger.core.state.game import Holding

Stage = Literal["infant", "child", "young-adult", "adult", "elder"]
STAGES: tuple[Stage, ...] = get_args(Stage)
Skip = Literal["none", "weeks", "months", "years", "ages"]
SKIPS: tuple[Skip, ...] = get_args(Skip)
STATS = ("str", "dex", "wil")
CLOCK = "clock"
COAST, RIVER = "coast", "river"
MILITARY, BORDER = "military", "border"


def omen_name(omen: str) -> str:
    return "Anti-Torch" if omen == "anti-torch" else f"the {title(omen)}"


def stat_line(stats: dict[str, int]) -> str:
    return ", ".join(f"{stat.upper()} {stats[stat]}" for stat in STATS)


class Season(Stored, frozen=True):
    name: str
    descriptor: str
    opening: str
    midpoint: str


class Clock(Holding, frozen=True):
    kind = "kingdoms.clock/1"
    seasons: tuple[Season, ...]
    now: int  # while a turn is judged, its end
    tech: int = 0
    invented: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return CLOCK

    def __str__(self) -> str:
        return f"A year of {listed(season.name for season in self.seasons)}"


class Plan(Holding, frozen=True):
    """How long the next turn is to last."""

    kind = "kingdoms.plan/1"
    skip: Skip | None = None
    phases: int = 0  # of play, with no skip
    lifesteps: int = 0

    @property
    def id(self) -> str:
        return "plan"

    def __str__(self) -> str:
        match self.skip:
            case None:
                days, phases = divmod(self.phases, 3)
                parts = ((days, "day"), (phases, "phase"))
                return listed([counted(number, unit) for number, unit in parts if number])
            case "none":
                return "a moment, with no time skipped"
            case "weeks" | "months" | "years":
                return f"a skip of {title(self.skip)}"
            case "ages":
                return f"a skip of Ages, {counted(self.lifesteps, 'lifestep')} long"


class Span(Holding, frozen=True):
    """The time that a turn took. Its date is kept, since the calendar can be amended."""

    kind = "kingdoms.span/1"
    on_sheet = False
    turn: int
    start: int
    end: int
    date: Prose
    skip: Skip | None = None
    lifesteps: int = 0
    over: bool = False

    @property
    def id(self) -> str:
        return f"turn-{self.turn}"

    def __str__(self) -> str:
        return f"Turn {self.turn}: {self.date}"


class Continent(Holding, frozen=True):
    kind = "kingdoms.continent/1"
    name: str
    size: int  # in regions, found or not

    @property
    def id(self) -> str:
        return f"continent-{slug(self.name)}"

    def __str__(self) -> str:
        return f"{self.name}, a continent of {counted(self.size, 'region')}"


class Region(Holding, frozen=True):
    kind = "kingdoms.region/1"
    name: str
    continent: str
    biome: str
    water: str = ""

    @property
    def id(self) -> str:
        return f"region-{slug(self.name)}"

    @property
    def ground(self) -> str:
        return title(self.biome) + (f" with a {self.water}" if self.water else "")

    def __str__(self) -> str:
        return f"{self.name}: {self.ground}"


class Location(Holding, frozen=True):
    kind = "kingdoms.location/1"
    on_sheet = False
    key: str  # a mapped one is known by who mapped it and when, since its number can shift
    name: str
    region: str
    biome: str
    hard_to_reach: bool = False
    ruins: bool = False
    swamp: bool = False
    lair: bool = False
    passage_finder: str = ""
    passage_to: str = ""

    @staticmethod
    def of(region: Region, number: int) -> "Location":
        """One of the locations that a region is found with."""
        key, name = f"at-{slug(region.name)}-{number}", f"{region.name} {number}"
        return Location(key, name, region.id, region.biome)

    @property
    def id(self) -> str:
        return self.key

    @property
    def features(self) -> list[str]:
        marked = {
            "hard to reach": self.hard_to_reach,
            "ancient ruins": self.ruins,
            "a prowling swamp": self.swamp,
            "a talking beast's lair": self.lair,
            "a hidden passage": self.passage_finder,
        }
        return [feature for feature, there in marked.items() if there]

    def __str__(self) -> str:
        return f"{self.name}: {', '.join([title(self.biome), *self.features])}"


class Lane(Holding, frozen=True):
    """A known way between regions of two continents: a sea once crossed, or a mountain range."""

    kind = "kingdoms.lane/1"
    ends: tuple[str, str]
    name: Prose
    by_water: bool = False

    @property
    def id(self) -> str:
        return "--".join(["sea" if self.by_water else "range", *sorted(self.ends)])

    def __str__(self) -> str:
        return self.name


class Foe(Stored, frozen=True):
    name: str
    spd: int
    zone: str


class Arena(Holding, frozen=True):
    """The zones of a fight at one location."""

    kind = "kingdoms.arena/1"
    at: str
    place: Prose
    columns: int
    rows: int
    foes: tuple[Foe, ...] = ()

    @property
    def id(self) -> str:
        return f"zones-{self.at}"

    def __str__(self) -> str:
        foes = "".join(f"; {foe.name} in {foe.zone}" for foe in self.foes)
        return f"A fight on {self.columns} x {self.rows} zones at {self.place}{foes}"


class Estate(Holding, frozen=True):
    """All that a kingdom has built on one location. With no name, it is districts alone."""

    kind = "kingdoms.estate/1"
    at: str
    place: Prose
    name: str = ""
    capital: bool = False
    districts: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return f"estate-{self.at}"

    @property
    def musters(self) -> bool:
        return self.capital or MILITARY in self.districts

    def __str__(self) -> str:
        kinds = listed(self.districts)
        districts = f"{kinds} districts" if len(self.districts) > 1 else f"a {kinds} district"
        if not self.name:
            return f"{self.place}, with {districts}"
        town = f"{self.name}, {'the capital' if self.capital else 'a settlement'} at {self.place}"
        return f"{town}, with {districts}" if self.districts else town


class Roots(Holding, frozen=True):
    """A region where a kingdom has held land, now or ever."""

    kind = "kingdoms.roots/1"
    on_sheet = False
    region: str

    @property
    def id(self) -> str:
        return f"roots-{self.region}"

    def __str__(self) -> str:
        return f"Has held land in {title(self.region.removeprefix('region-'))}"


class Famine(Holding, frozen=True):
    kind = "kingdoms.famine/1"
    cause: str

    @property
    def id(self) -> str:
        return "famine"

    def __str__(self) -> str:
        return f"Famine, for the Hunger of {self.cause}"


class Traveller(Holding, frozen=True, kw_only=True):
    name: str
    at: str  # or, on the way, the location last left
    where: Prose  # the same in words
    since: int = 0
    mounted: bool = False
    bound_for: str = ""
    due: int = 0
    voyage: str = ""

    @property
    def under_way(self) -> bool:
        return bool(self.bound_for or self.voyage)


class Company(Traveller, frozen=True, kw_only=True):
    kind = "kingdoms.company/1"
    units: int

    @property
    def id(self) -> str:
        return f"company-{slug(self.name)}"

    def __str__(self) -> str:
        units = counted(self.units, "mounted unit" if self.mounted else "unit")
        return f"{self.name}, {units}, {self.where}"


class Character(Traveller, frozen=True, kw_only=True):
    kind = "kingdoms.character/1"
    stage: Stage
    stats: dict[str, int]
    spd: int | None = None
    parent: str = ""
    omens: dict[str, int] = field(default_factory=dict)  # each with the time it came
    twin: dict[str, int] = field(default_factory=dict)  # the stats of the self by night
    spawn: bool = False
    stone_limbs: int = 0
    left_mountains: int = 0
    mired: int = 0  # when a swamp last rose around them
    diseases: tuple[str, ...] = ()
    zone: str = ""
    fate: str = ""  # what has put them out of play, short of death

    @property
    def id(self) -> str:
        return f"character-{slug(self.name)}"

    def bears(self, omen: str, now: int) -> bool:
        return not self.fate and self.omens.get(omen, now + 1) <= now

    def __str__(self) -> str:
        speed = "" if self.spd is None else f", SPD {self.spd}"
        who = f"{self.name}, {title(self.stage)} ({stat_line(self.stats)}{speed}), {self.where}"
        return "; ".join([who, *self._notes()])

    def _notes(self) -> Iterator[str]:
        if self.zone:
            yield f"in zone {self.zone}"
        if self.fate:
            yield self.fate
        if self.mounted:
            yield "mounted"
        if self.omens:
            yield f"bears {listed(map(omen_name, self.omens))}"
        if self.twin:
            yield f"by night {stat_line(self.twin)}"
        if self.spawn:
            yield "one of the Spawn"
        if self.stone_limbs:
            yield f"{counted(self.stone_limbs, 'limb')} of stone"
        if self.diseases:
            yield f"ill with {listed(self.diseases)}"


Member = Character | Company  # of a party


class Voyage(Holding, frozen=True, kw_only=True):
    kind = "kingdoms.voyage/1"
    key: str
    port: str
    goal: str = ""  # a known location or, with none, a new continent called `seeking`
    seeking: str
    earliest: int
    sea: int = 0  # how many regions of sea it has entered
    size: int = 0
    visited: int = 0
    heading: int = 0  # the location of this sea that comes next, or 0 for the shore
    again: int = 0  # one to go back to after that
    due: int = 0
    landfall: str = ""  # its date, once no sea is left

    @property
    def id(self) -> str:
        return f"voyage-{self.key}"

    def __str__(self) -> str:
        seen = f"{self.visited} of {counted(self.size, 'location')} visited"
        where = f"in sea {self.sea}, {seen}" if self.heading else f"due on {self.landfall}"
        return f"The voyage to {self.seeking}: {where}"


class Stranger(Holding, frozen=True):
    """Another kingdom's character or company, as it looks under fog."""

    kind = "kingdoms.stranger/1"
    name: str
    at: str
    where: Prose
    units: int = 0

    @property
    def id(self) -> str:
        return f"stranger-{slug(self.name)}"

    def __str__(self) -> str:
        units = f", {counted(self.units, 'unit')}," if self.units else ""
        return f"{self.name}{units} {self.where}"


KINDS = (
    *(Clock, Plan, Span, Continent, Region, Location, Lane, Arena),
    *(Estate, Roots, Famine, Character, Company, Voyage, Stranger),
)
