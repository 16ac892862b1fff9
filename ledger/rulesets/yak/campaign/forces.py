"""What a kingdom holds between battles."""

from fractions import Fraction
from typing import Literal

from ledger.core.base.amounts import exact
from ledger.core.base.names import counted, listed, slug, title
from ledger.core.base.wording import Prose
from ledger.core.events.envelope import Stored
from ledger.core.state.game import Holding, Kingdom
from ledger.rulesets.yak.plans import Moves
from ledger.rulesets.yak.units import NOBODY, General, Stacks, name_key, roster

Role = Literal["march", "battle"]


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
    """Only its owner knows it. Others know its `Banner`."""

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
        parts += [counted(self.ships, "ship")] * bool(self.ships)
        parts += [self.task.text] if self.task else []
        parts += ["subordinate"] * self.subordinate
        if self.supply is not None:
            parts.append(f"supply for {exact(self.supply)} days" if self.supply > 0 else "starving")
        plan = f". Plan: {'; '.join(map(str, self.plan))}" * bool(self.plan)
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


class Array(Holding, frozen=True):
    """In a battle: the armies that a side is made of. The first is its main body."""

    kind = "yak.array/1"
    kingdom: str
    armies: tuple[str, ...]

    @property
    def id(self) -> str:
        return f"array-{self.kingdom}"

    def __str__(self) -> str:
        return listed(self.armies)


KINDS = (Army, Officer, Recruits, Walls, Works, Resource, Banner, Calendar, Array)


def officers(kingdom: Kingdom, army: Army) -> list[Officer]:
    return [each for each in kingdom.all(Officer) if army_id(each.army) == army.id]


def leader(kingdom: Kingdom, army: Army, role: Role) -> General:
    """The general who was named for the role or, failing that, the one best at it."""

    def fitness(officer: Officer) -> tuple[bool, int]:
        own = officer.general
        skill = own.logistics if role == "march" else skill_in_battle(own)
        return officer.role == role, skill

    staff = officers(kingdom, army)
    return max(staff, key=fitness).general if staff else NOBODY


def skill_in_battle(general: General) -> int:
    return general.tactics + general.offensive_strategy + general.defensive_strategy
