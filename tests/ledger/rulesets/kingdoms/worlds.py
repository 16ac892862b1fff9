"""A small fixed world for the tests, and ways to read it."""

from ledger.core.base.names import slug
from ledger.core.events import outcomes
from ledger.core.events.envelope import facts
from ledger.rulesets.kingdoms.common import almanac
from ledger.rulesets.kingdoms.holdings import Character, Company, Estate, Location, Region
from tests.support import Table

SET_UP = """
name = "Test"
rules = {rules}
fog = {fog}

[seasons]
Thaw = {{ descriptor = "mud", opening = "the ice breaking", midpoint = "the eel run" }}
Blaze = {{ descriptor = "dust", opening = "the first cicada", midpoint = "the white noon" }}
Dark = {{ descriptor = "frost", opening = "the last ferry", midpoint = "the lamp feast" }}

[start]
invented = {invented}

[continents.Oru]
size = 12
regions.Vale = {{ biome = "The Wild Grass", water = "none", locations = 4 }}
regions.Mere = {{ biome = "marble flats", water = "coast", locations = 4 }}
regions.Peaks = {{ biome = "black mountains", water = "river", locations = 3 }}

[continents.Far]
size = 11
regions.Strand = {{ biome = "tangled woods", water = "coast", locations = 2 }}
regions.Inland = {{ biome = "tangled woods", water = "none", locations = 2 }}

[kingdoms.Avalon]
power = 20
capital = {{ name = "Camelot", at = "Vale" }}
characters.Ada = {{ {ada} }}
characters.Wren = {{ stage = "child", parent = "Ada", str = 5, dex = 6, wil = 7 }}

[kingdoms.Brim]
power = 20
capital = {{ name = "Highgate", at = "Mere", districts = {districts} }}
characters.Osk = {{ stage = "elder" }}

[options]
power-per-lifestep = {income}

{more}
"""
PRICES = "[prices]\nunit = 1\nmilitary = 2\nborder = 2\n"


def set_up(invented=(), districts=(), rules=("kingdoms",), fog=False, income=0, more=PRICES, **ada):
    keys = {"str": 10, "dex": 11, "wil": 12} | ada
    return SET_UP.format(
        rules=list(rules),
        fog=str(fog).lower(),
        invented=list(invented),
        districts=list(districts),
        ada=", ".join(f"{key} = {str(value)!r}" for key, value in keys.items()),
        income=repr(income),
        more=more,
    )


def world(**keys):
    return Table(set_up(**keys))


def person(table, name="Ada", kingdom="avalon"):
    return table[kingdom].get(Character, f"character-{slug(name)}")


def company(table, name, kingdom="avalon"):
    return table[kingdom].get(Company, f"company-{slug(name)}")


def region(table, name):
    return table.game.world.get(Region, f"region-{slug(name)}")


def places(table, name):
    return [e for e in table.game.world.all(Location) if e.region == f"region-{slug(name)}"]


def holds(table, kingdom):
    return [estate.place for estate in table[kingdom].all(Estate)]


def today(table):
    """Whole days since the first morning."""
    return almanac.clock(table.scope).now / 3


def dice_of(judged, ending=""):
    """The sides of every die rolled at an address with that ending."""
    rolls = judged.facts(outcomes.Rolled)
    return [die.sides for roll in rolls if roll.address.endswith(ending) for die in roll.dice]


def told(judged, rule):
    said = facts(judged.events, outcomes.Told)
    return [fact.text for event, fact in said if event.rule == f"kingdoms.{rule}"]


def failed(judged):
    return [rule.removeprefix("kingdoms.") for _, rule in judged.failures]


def mapped(table, face, region_="Vale", dice=None, **more):
    """Ada maps a region in a skip of Years, and rolls that face."""
    table.decree("skip years")
    dice = {"ada/mapping": face} | (dice or {})
    return table.turn(avalon=f"map {region_} with Ada", dice=dice, **more)
