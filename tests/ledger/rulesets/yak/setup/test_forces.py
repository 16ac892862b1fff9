"""The forces of a set-up, and those of a kingdom that retires."""

import pytest

from ledger.core.base.errors import Refused
from ledger.core.events import record
from tests.ledger.rulesets.yak.road import owner, realm
from tests.ledger.rulesets.yak.support import armies


def test_an_heir_takes_the_armies_and_the_land():
    table = realm()
    table.act(record.Ruled("GM", "a test", record.Retire("bill", "adam")))
    assert (armies(table, "bill"), owner(table, "billton")) == ({}, "adam")
    assert armies(table, "adam")["Blue Host"] == ("billton", "2 infantry units")


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ({"bill_at": "Fjord"}, "did you mean Ford?"),
        ({"adam": "2 dragons"}, "no unit or upgrade 'dragons'"),
        ({"adam_keys": 'generals = [{ name = "Alan", army = "Red Hots" }]'}, "mean Red Host?"),
        ({"adam_keys": 'forts = [{ at = "Moor" }]'}, "Moor does not belong to Adam"),
    ],
)
def test_a_wrong_set_up_is_refused(keys, says):
    with pytest.raises(Refused) as refusal:
        realm(**keys)
    assert says in str(refusal.value)
