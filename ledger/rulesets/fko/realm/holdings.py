"""What a kingdom, and the world, can hold."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, field

from ledger.core.base.amounts import ZERO, exact
from ledger.core.base.names import counted, listed, slug, title
from ledger.core.events.envelope import Stored
from ledger.core.maps.grid import LARGEST_SIDE, Grid
from ledger.core.state.game import Holding, Kingdom
from ledger.rulesets.fko.stats import Effects

_Side = Annotated[int, Meta(ge=1, le=LARGEST_SIDE)]


def spelt(effects: Effects) -> str:
    return ", ".join(f"{stat} {change}" for stat, change in effects.items())


class Map(Holding, frozen=True):
    kind = "fko.map/1"
    columns: _Side
    rows: _Side
    campaign: bool  # whether the Seeds are in play, and each race is taken once

    @property
    def id(self) -> str:
        return "map"

    @property
    def grid(self) -> Grid:
        return Grid(self.columns, self.rows)

    def __str__(self) -> str:
        return f"A map of {self.columns} x {self.rows} squares"


class Ground(Holding, frozen=True):
    """The whole map as nature made it."""

    kind = "fko.ground/1"
    on_sheet = False
    rows: tuple[str, ...]  # a terrain's letter for each square
    goods: dict[str, tuple[str, ...]] = field(default_factory=dict)
    outputs: dict[str, dict[str, Fraction]] = field(default_factory=dict)  # unlike the table's
    widths: dict[str, int] = field(default_factory=dict)  # of rivers, likewise

    @property
    def id(self) -> str:
        return "ground"

    def __str__(self) -> str:
        return "The terrain and its goods"


class Square(Stored, frozen=True):
    """A square with all that stands on it, as it is or as it was last seen."""

    terrain: str
    goods: tuple[str, ...] = ()
    outputs: dict[str, Fraction] = field(default_factory=dict)
    width: int | None = None
    owner: str | None = None
    city: str | None = None
    capital: bool = False
    works: tuple[str, ...] = ()


class Explored(Holding, frozen=True):
    """What a kingdom knows of one row of the map. By rows, so that a discovery rewrites little."""

    kind = "fko.explored/1"
    on_sheet = False
    row: int
    squares: dict[str, Square]

    @property
    def id(self) -> str:
        return f"explored-{self.row}"

    def __str__(self) -> str:
        return f"Explored: {', '.join(self.squares)}"


class People(Holding, frozen=True):
    kind = "fko.people/1"
    race: str
    traits: tuple[str, ...] = ()  # each an id and then any subject, as in `focus gold`
    god: str = ""
    since: int = 0  # the turn of the founding
    pick_due: int = 0  # the latest turn that has been announced as bringing a pick
    granted: tuple[str, ...] = ()  # the traits whose gifts have been given
    picked: int = 0  # the turn of the last pick
    swapped: int = 0  # the turn of the last swap
    wars: dict[str, int | None] = field(default_factory=dict)  # when the last with each ended

    @property
    def id(self) -> str:
        return "people"

    def __str__(self) -> str:
        traits = f": {listed(map(title, self.traits))}" if self.traits else ""
        faith = f"; they worship {self.god}" if self.god else ""
        return f"{title(self.race)} people{traits}{faith}"


def people_of(kingdom: Kingdom) -> People:
    """Where the fog hides a kingdom's people, they count as human."""
    return kingdom.get(People, "people") or People("human")


class Conspirer(Holding, frozen=True):
    kind = "fko.conspirer/1"

    @property
    def id(self) -> str:
        return "conspirer"

    def __str__(self) -> str:
        return "Serves one of the Conspirers"


class Seed(Holding, frozen=True):
    kind = "fko.seed/1"
    race: str
    at: str | None = None  # while it lies lost
    powers: Effects = field(default_factory=dict)  # besides any in the tables
    asked: bool = False

    @property
    def id(self) -> str:
        return f"seed-{self.race}"

    @property
    def name(self) -> str:
        return f"the {title(self.race)} Seed"

    def __str__(self) -> str:
        where = f", lost at {self.at}" if self.at else ""
        powers = f" ({spelt(self.powers)})" if self.powers else ""
        return f"The {title(self.race)} Seed{where}{powers}"


class Boon(Holding, frozen=True):
    """A blessing or a blight that changes some stats, for a time or for good."""

    kind = "fko.boon/1"
    name: str
    effects: Effects
    until: int | None = None  # the last turn in which it counts

    @property
    def id(self) -> str:
        return f"boon-{slug(self.name)}"

    def __str__(self) -> str:
        until = "" if self.until is None else f", to the end of turn {self.until}"
        return f"{self.name}: {spelt(self.effects)}{until}"


class Policy(Holding, frozen=True):
    """The decisions that stand until they are changed. Shares are percentages."""

    kind = "fko.policy/1"
    economy: tuple[Fraction, ...] = ()  # to Food, Production and Wealth; or upkeeps come first
    happiness_share: Fraction | None = None
    rating: int | None = None  # to aim for, where no share is fixed
    food_stored: Fraction = ZERO
    protection: Fraction = ZERO
    donation: int = 0
    hunts: bool = True

    @property
    def id(self) -> str:
        return "policy"

    def __str__(self) -> str:
        shares = "/".join(str(exact(share)) for share in self.economy)
        parts = [f"Economy is split {shares}" if shares else "Economy covers the upkeeps first"]
        if self.happiness_share is not None:
            parts.append(f"{exact(self.happiness_share)}% of Culture goes to Happiness")
        parts += [f"Happiness is kept at {self.rating}"] * (self.rating is not None)
        parts += [f"{exact(self.food_stored)}% of spare Food is stored"] * bool(self.food_stored)
        parts += [f"{exact(self.protection)} Wealth goes to Protection"] * bool(self.protection)
        parts += [f"festivals are given {self.donation} Wealth"] * bool(self.donation)
        return "; ".join(parts + ["hunts are declined"] * (not self.hunts))


def policy_of(kingdom: Kingdom) -> Policy:
    return kingdom.get(Policy, "policy") or Policy()


class Domain(Holding, frozen=True):
    kind = "fko.domain/1"
    squares: tuple[str, ...] = ()
    annexed: dict[str, int] = field(default_factory=dict)  # the latest, each with its turn

    @property
    def id(self) -> str:
        return "domain"

    def __str__(self) -> str:
        return f"{counted(len(self.squares), 'square')}: {', '.join(self.squares)}".rstrip(": ")


def domain_of(kingdom: Kingdom) -> Domain:
    return kingdom.get(Domain, "domain") or Domain()


class City(Holding, frozen=True):
    kind = "fko.city/1"
    name: str
    at: str
    capital: bool = False

    @property
    def id(self) -> str:
        return f"city-{self.at.lower()}"

    def __str__(self) -> str:
        return f"{self.name}, {'the capital' if self.capital else 'a city'}, at {self.at}"


def capital_of(kingdom: Kingdom) -> City | None:
    return next((city for city in kingdom.all(City) if city.capital), None)


class Works(Holding, frozen=True):
    """A square's infrastructure. Outside all borders it belongs to whoever built there first."""

    kind = "fko.works/1"
    at: str
    built: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return f"works-{self.at.lower()}"

    def __str__(self) -> str:
        return f"{listed(map(title, self.built))} at {self.at}"


class Settler(Holding, frozen=True):
    kind = "fko.settler/1"
    name: str  # which its city will bear
    at: str
    people: int = 0
    goal: str | None = None
    founds: bool = False  # on reaching its goal
    claims: tuple[str, ...] = ()
    aboard: str | None = None  # the id of a fleet

    @property
    def id(self) -> str:
        return f"settler-{slug(self.name)}"

    def __str__(self) -> str:
        errand = "to found a city at" if self.founds else "bound for"
        goal = f", {errand} {self.goal}" if self.goal else ""
        return f"The {self.name} settlers, {'aboard ship ' * bool(self.aboard)}at {self.at}{goal}"


class Study(Holding, frozen=True):
    kind = "fko.study/1"
    key: str  # a research's id and then any subject, as in `unit-bonus kings`
    level: int = 0
    paid: Fraction = ZERO  # toward the next

    @property
    def id(self) -> str:
        return f"study-{slug(self.key)}"

    def __str__(self) -> str:
        paid = f", with {exact(self.paid)} paid toward the next" if self.paid else ""
        return f"{title(self.key)}: level {self.level}{paid}"


def study_of(kingdom: Kingdom, key: str) -> Study:
    return kingdom.get(Study, Study(key).id) or Study(key)


class Achievement(Holding, frozen=True):
    kind = "fko.achievement/1"
    name: str
    points: int

    @property
    def id(self) -> str:
        return f"achievement-{slug(self.name)}"

    def __str__(self) -> str:
        return f"{self.name}, an achievement of {self.points} Cultural Value"


class Prayer(Holding, frozen=True):
    """The latest prayer. A miracle's price is kept, so that asking again needs no new question."""

    kind = "fko.prayer/1"
    wish: str
    manna: Fraction | None = None

    @property
    def id(self) -> str:
        return "prayer"

    def __str__(self) -> str:
        price = "" if self.manna is None else f", which would take {exact(self.manna)} Manna"
        return f"Prays for {self.wish.rstrip('.')}{price}"


class Riot(Holding, frozen=True):
    kind = "fko.riot/1"
    at: str

    @property
    def id(self) -> str:
        return f"riot-{self.at.lower()}"

    def __str__(self) -> str:
        return f"A riot at {self.at}"


class Omen(Holding, frozen=True):
    """A square that the GM has picked for the next events."""

    kind = "fko.omen/1"
    at: str
    event: str = ""  # with none, the dice decide

    @property
    def id(self) -> str:
        return f"omen-{self.at.lower()}"

    def __str__(self) -> str:
        return f"Foretold at {self.at}: {self.event or 'the chance of an event'}"


class Lair(Holding, frozen=True):
    kind = "fko.lair/1"
    at: str

    @property
    def id(self) -> str:
        return f"lair-{self.at.lower()}"

    def __str__(self) -> str:
        return f"Knows a beast's lair at {self.at}"


class Captive(Holding, frozen=True):
    kind = "fko.captive/1"
    of: str  # the name of the spies' kingdom
    count: int = 1

    @property
    def id(self) -> str:
        return f"captive-{slug(self.of)}"

    def __str__(self) -> str:
        return f"Holds {counted(self.count, 'spy', 'spies')} of {self.of}"


class Power(Holding, frozen=True):
    """How a realm that nobody plays deals with the others. Everyone knows it."""

    kind = "fko.power/1"
    name: str
    attitude: str
    prices: dict[str, Fraction] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return f"power-{slug(self.name)}"

    def __str__(self) -> str:
        prices = listed(f"{title(good)} at {exact(price)}" for good, price in self.prices.items())
        return f"{self.name} is {self.attitude}" + (f", and sells {prices}" if prices else "")


KINDS = (
    *(People, Conspirer, Seed, Policy, City, Domain, Works, Settler, Study, Achievement, Boon),
    *(Prayer, Riot, Omen, Lair, Captive, Map, Ground, Explored, Power),
)
