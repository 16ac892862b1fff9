"""The players' orders. A character or company is named by its kingdom's id and its own."""

from ledger.core.rulebook.grammar import Deed
from ledger.rulesets.kingdoms.holdings import Skip
from ledger.rulesets.kingdoms.words import form


class Outing(Deed, frozen=True):
    """An order that waits until its party has finished the journey that it is on."""

    party: tuple[str, ...]


class Travel(Outing, frozen=True):
    """Send characters or companies to a known location. `by land` keeps them off boats."""

    verb = "kingdoms.travel"
    location: str
    means: str = ""


class Explore(Outing, frozen=True):
    """Name a new region of the party's continent, have it rolled, and set out for it."""

    verb = "kingdoms.explore"
    coins_a_name = True
    name: str


class Sail(Outing, frozen=True):
    """Cross the open sea from a coast, to a known coast of another continent."""

    verb = "kingdoms.sail"
    location: str


class Seek(Outing, frozen=True):
    """Cross the open sea from a coast to a new continent, and name it."""

    verb = "kingdoms.seek"
    name: str


class Search(Outing, frozen=True):
    """Have an encounter where the party stands."""

    verb = "kingdoms.search"


class Revisit(Deed, frozen=True):
    """After the ship's next stop, go back to a location of this sea."""

    verb = "kingdoms.revisit"
    count: int
    traveller: str


class Passage(Deed, frozen=True):
    """Say where a hidden passage that you mapped leads."""

    verb = "kingdoms.passage"
    location: str
    goal: str


class Settle(Deed, frozen=True):
    """Found a settlement, for Power."""

    verb = "kingdoms.settle"
    coins_a_name = True
    name: str
    location: str


class Build(Deed, frozen=True):
    """Build a district in a region where you hold land."""

    verb = "kingdoms.build"
    district: str
    location: str


class NameCapital(Deed, frozen=True):
    """Replace a capital that was lost."""

    verb = "kingdoms.capital"
    location: str


class Culture(Deed, frozen=True):
    """Make the culture roll. The GM says which neighbours it wins."""

    verb = "kingdoms.culture"


class Levy(Deed, frozen=True):
    """Raise units at the capital or a military district, as a new company or into one there."""

    verb = "kingdoms.levy"
    coins_a_name = True
    count: int
    name: str
    location: str


class Dismiss(Deed, frozen=True):
    """Disband a company."""

    verb = "kingdoms.dismiss"
    company: str


class Act(Deed, frozen=True):
    """Something that one character does."""

    character: str


class Save(Act, frozen=True):
    """Make a save. For the Listening, say how many others are near if the map does not."""

    verb = "kingdoms.save"
    stat: str
    others: int | None = None


class Speak(Act, frozen=True):
    """Speak near something of metal."""

    verb = "kingdoms.speak"
    text: str


class Try(Act, frozen=True):
    """Put a character's deed to the GM, with their Omens. `use` rolls a save for it first."""

    verb = "kingdoms.try"
    text: str
    stat: str = ""


class Kill(Act, frozen=True):
    """Try to kill someone or something. The GM says whether it is done."""

    verb = "kingdoms.kill"
    text: str
    stat: str = ""


class Write(Act, frozen=True):
    """Keep a journal for this turn's days, against the Stone Ink."""

    verb = "kingdoms.write"
    text: str


class Burn(Act, frozen=True):
    """Take the Phoenix's bargain, and the place of a child."""

    verb = "kingdoms.burn"
    child: str


class Dash(Act, frozen=True):
    """Move to a zone of the fight where the character stands."""

    verb = "kingdoms.dash"
    zone: str


class Birth(Act, frozen=True):
    """Ask for a child. In a skip it is born at the end of a lifestep, by default the first."""

    verb = "kingdoms.birth"
    coins_a_name = True
    name: str
    time: str = "day"
    lifestep: int | None = None


class Sacrifice(Act, frozen=True):
    """Give up something dear to the Hunger, for one lifestep of a skip."""

    verb = "kingdoms.sacrifice"
    text: str


class Downtime(Act, frozen=True):
    """A character's activity for one lifestep of a skip."""


class Map(Downtime, frozen=True):
    """Downtime: add a location to a region, and roll on the Mapping table."""

    verb = "kingdoms.map"
    region: str


class Colonize(Downtime, frozen=True):
    """Downtime: take a free location in a region where you have never held land."""

    verb = "kingdoms.colonize"
    name: str
    location: str


class Occupy(Downtime, frozen=True):
    """Downtime: any other activity of the base game. The GM says what comes of it."""

    verb = "kingdoms.downtime"
    text: str
    stat: str = ""


class Vote(Deed, frozen=True):
    """Ask for this turn to be a skip. It is one if every player asks for the same."""

    verb = "kingdoms.vote"
    skip: Skip
    lifestep: int | None = None


ORDERS = (
    form(
        Travel,
        "travel|send|move|march <party> to <location> [by <means>]",
        "travel|go to <location> with <party> [by <means>]",
        example="travel Ada to Greyvale 2",
    ),
    form(Explore, "explore <name> with <party>", example='explore "Owl Country" with Ada'),
    form(Sail, "sail <party> to <location>", example="sail Ada to Saltmere 1"),
    form(Seek, "sail <party> in search of <name>", example='sail Ada in search of "Ysmar"'),
    form(Search, "search with <party>", example="search with Ada"),
    form(Revisit, "revisit [location] <count> with <traveller>", example="revisit 2 with Ada"),
    form(
        Passage,
        "passage from <location> to <goal>",
        example="passage from Greyvale 3 to Saltmere 2",
    ),
    form(Settle, "settle|found <name> at|in <location>", example='settle "Oak Ford" at Greyvale 2'),
    form(
        Build,
        "build <district> district at|in <location>",
        example="build border district at Greyvale 3",
    ),
    form(NameCapital, "make <location> [the] capital", example="make Camelot the capital"),
    form(Culture, "culture roll", example="culture roll"),
    form(
        Levy,
        "levy <count> unit(s) as|for <name> at|in <location>",
        example='levy 2 units as "First Spears" at Camelot',
    ),
    form(Dismiss, "dismiss <company>", example="dismiss First Spears"),
    SAVE := form(Save, "save <character> <stat> [among <others>]", example="save Ada wil"),
    SPEAK := form(
        Speak,
        "have <character> speak near <text>",
        example="have Ada speak near the iron gate",
    ),
    form(
        Try,
        "have <character> [use <stat> and] try to <text>",
        example="have Ada try to calm the herd",
    ),
    form(Kill, "have <character> [use <stat> and] kill <text>", example="have Ada kill the boar"),
    form(Write, "have <character> write <text>", example="have Ada write Rain again, and no road"),
    form(Burn, "burn <character> into <child>", example="burn Ada into Wren"),
    form(Dash, "dash <character> to <zone>", example="dash Ada to B2"),
    form(
        Birth,
        "child <name> of <character> [by <time>] [in lifestep <lifestep>]",
        example='child "Tam" of Ada',
    ),
    form(Sacrifice, "have <character> sacrifice <text>", example="have Ada sacrifice her harp"),
    form(Map, "map <region> with <character>", example="map Greyvale with Ada"),
    form(
        Colonize,
        "colonize|colonise <location> as <name> with <character>",
        example='colonize Saltmere 2 as "Far Light" with Ada',
    ),
    form(
        Occupy,
        "downtime <character> [using <stat>] to <text>",
        example="downtime Ada to study the stars",
    ),
    form(Vote, "vote [for] <skip> [for <lifestep> lifestep(s)]", example="vote years"),
)
