"""A kingdom's people, policy, learning and fortunes, and the powers that nobody plays."""

from fractions import Fraction

from msgspec import field

from ledger.core.base.amounts import ZERO, exact
from ledger.core.base.names import counted, listed, slug, title
from ledger.core.state.game import Holding, Kingdom
from ledger.rulesets.fko.tables.stats import Effects


def write_effects(effects: Effects) -> str:
    return ", ".join(f"{stat} {change}" for stat, change in effects.items())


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
    """A kingdom's people. Where the fog hides them, they count as human."""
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
        powers = f" ({write_effects(self.powers)})" if self.powers else ""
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
        return f"{self.name}: {write_effects(self.effects)}{until}"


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
        if self.rating is not None:
            parts.append(f"Happiness is kept at {self.rating}")
        if self.food_stored:
            parts.append(f"{exact(self.food_stored)}% of spare Food is stored")
        if self.protection:
            parts.append(f"{exact(self.protection)} Wealth goes to Protection")
        if self.donation:
            parts.append(f"festivals are given {self.donation} Wealth")
        if not self.hunts:
            parts.append("hunts are declined")
        return "; ".join(parts)


def policy_of(kingdom: Kingdom) -> Policy:
    return kingdom.get(Policy, "policy") or Policy()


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
