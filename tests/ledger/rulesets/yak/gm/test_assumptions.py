"""What a GM's edit of an army is held to."""

import pytest

from ledger.core.base.errors import Refused
from ledger.rulesets.yak.holdings import Army
from tests.faults.furnished import fork, furnished, rule
from tests.ledger.rulesets.yak.road import realm


def edit(table, decree):
    rule(table, table.scope.read_decree(decree))


def refusal_of(table, decree):
    with pytest.raises(Refused) as refusal:
        edit(table, decree)
    return str(refusal.value)


def test_an_army_is_moved_only_with_the_name_of_its_new_place():
    table, both = realm(), 'at = "ford", place = "Ford"'
    refusal = refusal_of(table, 'set army-red-host of Adam to at = "ford"')
    assert f"Adamant is somewhere else: write {both}" in refusal
    edit(table, f"set army-red-host of Adam to {both}")
    assert str(table["adam"].one(Army)) == "Red Host, at Ford: 3 infantry units"


def test_a_place_that_does_not_exist_is_the_only_fault_told():
    refusal = refusal_of(realm(), 'set army-red-host of Adam to at = "fjord"')
    assert "did you mean Ford?" in refusal
    assert "somewhere else" not in refusal


def test_a_settlements_old_name_may_stay_until_the_army_is_moved():
    table = fork(furnished("senmir yak"))
    edit(table, 'set army-horde of Brim to place = "Old Town (B2)"')
    refusal = refusal_of(table, 'set army-horde of Brim to at = "C3"')
    assert 'Old Town (B2) is somewhere else: write at = "C3", place = "C3"' in refusal


@pytest.mark.parametrize(
    ("rules", "start", "goal"),
    [("kingdoms yak", "Shore 1 1", "at-shore-1-2"), ("freeform yak", "Town 1", "moor-1")],
)
def test_it_holds_in_a_realm_of_named_places(rules, start, goal):
    table = fork(furnished(rules))
    edit(table, f'set army-horde of Brim to place = "{start}"')
    refusal = refusal_of(table, f'set army-horde of Brim to at = "{goal}"')
    assert f'{start} is somewhere else: write at = "{goal}", place = ' in refusal
