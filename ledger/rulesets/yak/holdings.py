"""What kingdoms, battles and the world hold.

These are stored, so a released field keeps its name and its meaning.
"""

from fractions import Fraction
from math import ceil
from typing import Literal

from ledger.core.base.amounts import ZERO, exact
from ledger.core.base.errors import Refused
from ledger.core.base.names import counted, listed, slug, title
from ledger.core.base.wording import Prose
from ledger.core.events.envelope import Stored
from ledger.core.state.game import Holding
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.tactics.plans import Moves
from ledger.rulesets.yak.units.generals import NOBODY, General, Stance
from ledger.rulesets.yak.units.stacks import Stacks, headcount, name_key, roster

LARGEST_HOST = 1_000_000


Role = Literal["march", "battle"]


Settlement = Literal["village", "town", "capital"]


# What a kingdom holds between battles


def army_id(name: str) -> str:
    return f"army-{name_key(name)}"


class Task(Stored, frozen=True):
    kind: Literal["march", "besiege", "chase", "raid", "engage"]
    text: Prose
    place: str = ""
    realm: str = ""


class Leg(Stored, frozen=True):
    """A way that an army has set out on. Until it arrives, it counts as where it was."""

    to: str
    days: Fraction  # still to go


class Army(Holding, frozen=True):
    """An army, as only its owner knows it. Others know its `Banner`."""

    kind = "yak.army/1"
    name: str
    at: str
    place: Prose  # the name of `at`
    stacks: Stacks = ()
    ships: int = 0
    plan: Moves = ()
    planned: int = 0  # the turn in which the plan was begun
    task: Task | None = None
    leg: Leg | None = None
    came_from: str = ""
    scouted: int = 0  # the last turn in which it did
    subordinate: bool = False
    cut_off: bool = False  # by the GM's word
    supply: Fraction | None = None  # days left without its supply line; None while that is secure

    @property
    def id(self) -> str:
        return army_id(self.name)

    def __str__(self) -> str:
        parts = [f"{self.name}, at {self.place}: {roster(self.stacks)}"]
        if self.ships:
            parts.append(counted(self.ships, "ship"))
        if self.task:
            parts.append(self.task.text)
        if self.subordinate:
            parts.append("subordinate")
        if self.supply is not None:
            parts.append(f"supply for {exact(self.supply)} days" if self.supply > 0 else "starving")
        plan = f". Plan: {'; '.join(map(str, self.plan))}" if self.plan else ""
        return "; ".join(parts) + plan


class Banner(Holding, frozen=True):
    kind = "yak.banner/1"
    on_sheet = False
    name: str
    at: str
    place: Prose

    @property
    def id(self) -> str:
        return f"banner-{army_id(self.name)}"

    def __str__(self) -> str:
        return f"{self.name}, at {self.place}"


class Officer(Holding, frozen=True):
    kind = "yak.general/1"
    general: General
    army: str = ""  # its name, unless the general is at court
    role: Role | None = None

    @property
    def id(self) -> str:
        return f"general-{slug(self.general.name)}"

    def __str__(self) -> str:
        role = {"march": ", leading it on the march", "battle": ", leading it in battle", None: ""}
        where = f"with {self.army}{role[self.role]}" if self.army else "at court"
        return f"General {self.general}, {where}"


class Recruits(Holding, frozen=True):
    kind = "yak.recruits/1"
    stacks: Stacks
    at: str
    place: Prose
    army: str  # the name of the one that they will join
    turn: int  # in which they were ordered
    due: Fraction  # the day of the campaign on which they are ready

    @property
    def id(self) -> str:
        return f"recruits-t{self.turn}-{slug(self.at)}-{slug(self.army)}"

    def __str__(self) -> str:
        return f"In training at {self.place} since turn {self.turn}: {roster(self.stacks)}"


class Resource(Holding, frozen=True):
    kind = "yak.resource/1"
    name: str

    @property
    def id(self) -> str:
        return f"resource-{slug(self.name)}"

    def __str__(self) -> str:
        return title(self.name)


class Walls(Holding, frozen=True):
    kind = "yak.fort/1"
    at: str
    place: Prose
    name: str
    bonus: Fraction
    breached: bool = False

    @property
    def id(self) -> str:
        return f"fort-{slug(self.at)}"

    def __str__(self) -> str:
        state = "breached" if self.breached else f"worth {exact(self.bonus)} to each defender"
        return f"The {self.name} at {self.place}, {state}"


class Works(Holding, frozen=True):
    kind = "yak.works/1"
    walls: Walls
    due: Fraction

    @property
    def id(self) -> str:
        return f"works-on-{self.walls.id}"

    def __str__(self) -> str:
        return f"Masons at work on the {self.walls.name} at {self.walls.place}"


# What the world holds


class Calendar(Holding, frozen=True):
    """The latest turn, noted as it begins: by its close a realm's own clock has moved on."""

    kind = "yak.calendar/1"
    turn: int
    day: Fraction  # on which it began, counted from 0
    days: Fraction  # that it lasts
    bills: int  # of upkeep, that fall in it

    @property
    def id(self) -> str:
        return "yak-calendar"

    def __str__(self) -> str:
        return f"Day {exact(self.day + self.days)} of the campaign"


class Place(Holding, frozen=True):
    """A place on yak's own map, which is known to all even under fog."""

    kind = "yak.place/1"
    name: str
    terrain: str | None = None
    owner: str | None = None
    settlement: Settlement | None = None
    roads: tuple[tuple[str, Fraction], ...] = ()

    @property
    def at(self) -> str:
        return slug(self.name)

    @property
    def id(self) -> str:
        return f"place-{self.at}"

    def __str__(self) -> str:
        return self.name


# What a battle holds


def _check_size(stacks: Stacks) -> None:
    """Refuse a side that is too large, since searches and losses go a unit at a time."""
    if headcount(stacks) > LARGEST_HOST or any(stack.count < 0 for stack in stacks):
        raise Refused(f"a side in a battle has from 0 to {LARGEST_HOST:,} units")


class Fort(Stored, frozen=True):
    name: str
    bonus: Fraction
    hp: int

    @classmethod
    def whole(cls, tables: Tables, name: str, bonus: Fraction) -> "Fort":
        return cls(name, bonus, ceil(bonus * tables.siege.fort_hp_per_bonus))

    def __str__(self) -> str:
        if not self.hp:
            return f"the breached {self.name}"
        worth = f"worth {exact(self.bonus)} to each defender"
        return f"the {self.name}, {worth}, with {counted(self.hp, 'hit point')}"


class Host(Holding, frozen=True):
    """A side, as all on the field know it."""

    kind = "yak.host/1"
    kingdom: str
    stacks: Stacks  # in sight
    stance: Stance
    general: General
    fort: Fort | None = None
    lurking: Stacks = ()  # seen to go into hiding
    suspected: bool = False  # a search has shown that it hid units before the battle
    shaken: Stacks = ()  # they failed in a search, and have not fought since
    nerve_broken: bool = False  # it attacks against its plan

    def __post_init__(self) -> None:
        _check_size(self.stacks + self.lurking)

    @property
    def id(self) -> str:
        return f"army-{self.kingdom}"

    @property
    def cover(self) -> Fraction:
        return self.fort.bonus if self.fort and self.fort.hp else ZERO

    def __str__(self) -> str:
        units = roster(self.stacks) if self.stacks else "no units in sight"
        led = f", under {self.general}" if self.general != NOBODY else ""
        hidden = f", with {roster(self.lurking)} in hiding" if self.lurking else ""
        return f"{units}, on the {self.stance}{led}{hidden}"


class Unseen(Holding, frozen=True):
    """Units that hid before the battle. Only their own side knows of them."""

    kind = "yak.unseen/1"
    kingdom: str
    stacks: Stacks

    def __post_init__(self) -> None:
        _check_size(self.stacks)

    @property
    def id(self) -> str:
        return f"unseen-{self.kingdom}"

    def __str__(self) -> str:
        return f"{roster(self.stacks)} lying in wait"


class Plan(Holding, frozen=True):
    """What a side means to do. It is held apart from the host, which the enemy can see."""

    kind = "yak.plan/1"
    kingdom: str
    moves: Moves
    in_the_field: bool = False  # orders given round by round, which override the plan

    @property
    def id(self) -> str:
        return f"{'orders' if self.in_the_field else 'plan'}-{self.kingdom}"

    def __str__(self) -> str:
        return "; ".join(map(str, self.moves)) or "no plan"


class Ground(Holding, frozen=True):
    kind = "yak.ground/1"
    terrain: str | None
    place: str = ""  # on the campaign's map

    @property
    def id(self) -> str:
        return "ground"

    def __str__(self) -> str:
        return self.terrain or "featureless"


class Array(Holding, frozen=True):
    """The armies that a side in a battle is made of. The first is its main body."""

    kind = "yak.array/1"
    kingdom: str
    armies: tuple[str, ...]

    @property
    def id(self) -> str:
        return f"array-{self.kingdom}"

    def __str__(self) -> str:
        return listed(self.armies)


KINDS = (
    Ground,
    Host,
    Unseen,
    Plan,
    Army,
    Officer,
    Recruits,
    Walls,
    Works,
    Resource,
    Banner,
    Calendar,
    Array,
    Place,
)
