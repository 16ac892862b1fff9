"""The realm's calculators, against sums done from the book."""

from fractions import Fraction

import pytest

from ledger.core.base.errors import Refused
from ledger.turns.calc import calculate


def calc(line):
    name, *keys = line.split()
    results = calculate("fko", name, dict(key.split("=") for key in keys))
    return [result.value for result in results]


@pytest.mark.parametrize(
    ("keys", "economy", "military"),
    [
        ("race=human squares=grassland,plains,hills,mountain,forest", "9", "8.5"),
        ("race=human squares=jungle,marshlands,desert,tundra,lake,ocean", "4.5", "3.5"),
        ("race=human squares=hills+coal+city,plains", "20", "3"),
        ("race=dwarves squares=mountains+gold,mountains+gems", "14", "6"),  # W2
        ("race=dwarf squares=hills+gold traits=industrial-1", "14", "2"),
        ("race=elf squares=hills+coal+city,plains traits=industrial-1", "32", "3"),
        ("race=gnoll squares=lake+fish,tundra+game,plains+cattle", "10.5", "2.5"),
        ("race=gnoll squares=plains+cattle traits=agricultural-1", "8", "1"),
        ("race=human squares=plains+wine+wheat traits=agricultural", "8", "1"),
        ("race=human squares=plains+wheat traits=agricultural-3-plains", "4.5", "1"),
        ("race=human squares=hills+gold traits=focus-gold,focus-gold", "5.9", "2"),
        ("race=human squares=hills+iron traits=militaristic-1", "2", "5"),
        ("race=human squares=plains traits=militaristic-1,militaristic-2", "2", "5"),
        ("race=human squares=plains traits=militaristic-3,diplomatic-3", "7", "6"),
        ("race=human squares=plains happiness=60", "2.2", "1"),
        ("race=human squares=plains happiness=1", "1.02", "1"),
        ("race=human squares=plains happiness=60 traits=nationalistic-2", "2.26", "1"),
        ("race=human squares=plains happiness=60 traits=nationalistic-3", "2.36", "1"),
        ("race=human squares=plains happiness=40 traits=nationalistic-3", "1.8", "1"),
    ],
)
def test_income(keys, economy, military):
    assert calc(f"income {keys}") == [Fraction(economy), Fraction(military)]


@pytest.mark.parametrize(
    ("line", "cost"),
    [
        ("infrastructure item=normal-roads race=human", 50),
        ("infrastructure item=fortress race=dwarf", 187),
        ("infrastructure item=watch-post race=dwarf", 56),
        ("infrastructure item=road race=dwarf traits=industrial-2", 33),
        ("infrastructure item=bridge race=elf traits=commercial-2", 15),
        ("infrastructure item=stone-road race=elf traits=commercial-3", 30),
        ("infrastructure item=harbour race=elf traits=commercial-2,seafaring-2", 50),
        ("infrastructure item=watch-post race=elf traits=expansionistic-3,industrial-2", 45),
        ("research name=weaponsmithing to=3", 50 + 60 + 70),  # W30
        ("research name=armorsmithing to=10", 950),
        ("research name=armorsmithing to=11 traits=militaristic-3", 1100),
        ("research name=speed to=4", 75 + 100 + 125 + 150),
        ("research name=range to=12", 1020),
        ("research name=unit-bonus to=3", 120),
        ("research name=advanced-formations to=3", 550),
        ("research name=exotic-mounts-griffon to=1", 245),
        ("research name=exotic-mounts to=1 hd=4 race=gnoll", 100),
        ("research name=roads to=3", 900),
        ("research name=bridges to=5", 250),
        ("research name=cultural-production to=2", 100),
        ("research name=religion to=2", 200),
        ("research name=spell-concepts to=2 traits=arcanistic-3", 30),
        ("research name=the-arcane-art to=15", 525),
    ],
)
def test_prices(line, cost):
    assert calc(line) == [cost]


@pytest.mark.parametrize(
    ("terrain", "roll", "happiness", "event"),
    [
        ("grasslands", 5, 50, "special"),
        ("grasslands", 56, 50, "nothing"),
        ("plains", 55, 50, "locusts"),
        ("plains", 60, 50, "unique"),
        ("plains", 61, 50, "nothing"),
        ("plains", 16, 51, "riots"),
        ("plains", 16, 52, "festivals"),
        ("plains", 15, 49, "festivals"),
        ("plains", 15, 48, "riots"),
        ("plains", 25, 100, "festivals"),
        ("plains", 26, 100, "hunts"),
        ("mountains", 6, 1, "riots"),
        ("mountains", 5, 1, "special"),
        ("river", 26, 50, "plagues"),
        ("lake/river/shore", 36, 50, "floods"),
        ("marsh", 50, 50, "plagues"),
        ("ocean", 6, 100, "hunts"),
        ("marshlands", 75, 50, "unique"),
    ],
)
def test_the_event_table(terrain, roll, happiness, event):
    assert calc(f"event terrain={terrain} roll={roll} happiness={happiness}") == [event]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("income race=human squares=plains+coal", "coal cannot lie on plains"),
        ("income race=human squares=lake+gold", "gold cannot lie on lake"),
        ("income race=human squares=ocean+city", "dry land"),
        ("income race=human squares=wheat", "one terrain"),
        ("income race=human squares=plains happiness=0", "1 to 100"),
        ("income race=human squares=plains traits=focus", "say which"),
        ("income race=ent squares=plains", "no race"),
        ("research name=speed to=5", "level 4"),
        ("research name=weaponsmithing to=11", "level 10"),
        ("research name=exotic-mounts to=1", "Hit Dice"),
        ("event terrain=plains roll=101", "1 to 100"),
    ],
)
def test_what_the_rules_forbid_is_refused(line, cause):
    with pytest.raises(Refused, match=cause):
        calc(line)
