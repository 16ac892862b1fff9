"""How a GM may write units."""

import pytest

from ledger.core.base.errors import Refused
from ledger.rulesets.yak.units.picks import picked
from ledger.rulesets.yak.units.profiles import profile
from ledger.rulesets.yak.units.reading import read_picks, read_units
from ledger.rulesets.yak.units.stacks import Stack, roster
from tests.ledger.rulesets.yak.support import BOOK, tables_with

SPELLINGS = [
    ("infantry", Stack("infantry", 1), "1 infantry unit"),
    ("3 units of Infantry", Stack("infantry", 3), "3 infantry units"),
    ("archer-1", Stack("archer", 1), "1 archer unit"),
    ("2 Archers", Stack("archer", 2), "2 archer units"),
    ("2x Archer III", Stack("archer-3", 2), "2 archer-3 units"),
    ("pikeman", Stack("pikemen", 1), "1 pikemen unit"),
    ("two Siege Weapons", Stack("siege-weapon", 2), "2 siege weapons"),
    ("an ambusher", Stack("ambush", 1), "1 ambusher unit"),
    ("4 heavies", Stack("heavy", 4), "4 heavy units"),
    ("berserker infantry", Stack("berserker", 1), "1 berserker unit"),
    ("2 heavy-2 cavalry", Stack("heavy-2 cavalry", 2), "2 heavy-2 cavalry units"),
    ("cavalry heavy 2", Stack("heavy-2 cavalry", 1), "1 heavy-2 cavalry unit"),
    ("2 wounded cavalry", Stack("cavalry", 2, 1), "2 wounded cavalry units"),
]


@pytest.mark.parametrize(("text", "stack", "printed"), SPELLINGS)
def test_a_unit_is_read_and_prints_as_it_can_be_read_again(text, stack, printed):
    [read] = read_units(BOOK, [text])
    assert (read, str(read)) == (stack, printed)
    assert read_units(BOOK, [printed]) == (stack,)


def test_units_that_are_alike_make_one_stack():
    stacks = read_units(BOOK, ["an archer and 2 infantry", "3 archer-1"])
    assert stacks == (Stack("archer", 4), Stack("infantry", 2))


@pytest.mark.parametrize(
    ("order", "sent"),
    [
        ("cavalry", "1 cavalry unit"),
        ("3 cavalry", "1 heavy cavalry unit, 1 cavalry unit and 1 wounded cavalry unit"),
        ("1 cavalry, 1 wounded cavalry", "1 cavalry unit and 1 wounded cavalry unit"),
        ("all archers", "2 archer-2 units"),
        ("archer-3", "no units"),
        ("9 infantry", "1 infantry unit"),
    ],
)
def test_an_order_takes_the_kind_named_and_then_any_that_have_its_upgrades(order, sent):
    army = read_units(BOOK, ["heavy cavalry, wounded cavalry, cavalry, 2 archer-2, infantry"])
    assert roster(picked(army, read_picks(BOOK, [order]))) == sent


def test_a_gms_own_upgrade_may_have_several_words():
    tables = tables_with({"upgrades.war-elephant": {"hp": 2}})
    [stack] = read_units(tables, ["2 heavy war elephants"])
    assert (stack, profile(tables, stack.unit).hp) == (Stack("heavy war-elephant", 2), 4)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("cavalery", "did you mean cavalry?"),
        ("infantery", "did you mean infantry?"),
        ("heavy-4", "heavy has 3 tiers"),
        ("archer-0", "there is no archer-0"),
        ("cavalry-2", "cavalry has 1 tier"),
        ("heavy heavy", "heavy is named twice"),
        ("heavy infantry 2", "a count and its upgrades"),
        ("heavy siege weapon", "a siege weapon takes no upgrades"),
        ("all cavalry", "give a number of units"),
        ("2", "a count and its upgrades"),
        ("0 infantry", "a whole number from 1 to 10,000"),
        ("-1 infantry", "a whole number from 1 to 10,000"),
        ("1.5 infantry", "a whole number from 1 to 10,000"),
        ("10001 infantry", "a whole number from 1 to 10,000"),
        ("wounded archer", "cannot be wounded"),
        ("?", "there is no unit or upgrade"),
    ],
)
def test_what_is_no_unit_is_refused(text, says):
    with pytest.raises(Refused) as refusal:
        read_units(BOOK, [text])
    assert says in str(refusal.value)
