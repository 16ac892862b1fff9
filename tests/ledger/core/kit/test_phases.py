from types import SimpleNamespace

import pytest

from ledger.core.base.rules import ORDERS, Impossible
from ledger.core.kit.phases import each_player, each_realm, in_rotation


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


def test_a_kingdom_takes_every_step_before_the_next_kingdom_begins(clerk):
    taken = []

    def step(name):
        return lambda _, kingdom: taken.append(f"{kingdom.id} {name}")

    each_player(step("sows"), step("reaps"))(clerk)
    assert taken == ["adam sows", "adam reaps", "bill sows", "bill reaps"]


@pytest.mark.parametrize(
    ("turn", "kingdoms", "order"),
    [(1, "abc", "abc"), (2, "abc", "bca"), (3, "abc", "cab"), (4, "abc", "abc"), (2, "", "")],
)
def test_the_first_place_moves_on_each_turn(turn, kingdoms, order):
    assert in_rotation(SimpleNamespace(turn=turn), kingdoms) == list(order)
