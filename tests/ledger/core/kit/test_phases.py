import pytest

from ledger.core.base.rules import ORDERS, Impossible
from ledger.core.kit.phases import each_player, each_realm


def roll(clerk, kingdom):
    clerk.roll("d6", kingdom.id, ORDERS, "Luck", kingdom)


@pytest.mark.parametrize(
    ("each", "kingdoms"), [(each_player, ["adam", "bill"]), (each_realm, ["adam", "bill", "crows"])]
)
def test_a_phase_runs_for_each_and_none_cites_anothers_roll(clerk, each, kingdoms):
    each(roll)(clerk)
    assert [(event.kingdom, event.causes) for event in clerk.events] == [(k, ()) for k in kingdoms]


def test_a_kingdoms_block_ends_when_its_phase_raises(clerk, adam):
    def fail(clerk, kingdom):
        roll(clerk, kingdom)
        raise Impossible(ORDERS, "No luck.")

    with pytest.raises(Impossible):
        each_player(fail)(clerk)
    clerk.tell(adam, ORDERS, "Afterwards.")
    assert clerk.events[-1].causes == ()
