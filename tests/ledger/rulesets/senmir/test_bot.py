"""The bot, and the world that it plays in."""

from random import Random

import pytest

from ledger.core.events import outcomes
from ledger.rulesets.senmir import RULESET
from tests.support import Table


@pytest.mark.parametrize("fog", ["true", "false"])
def test_bots_give_legal_orders_from_what_they_know(fog):
    names, rng = ["Ash", "Birch Vale", "Cedar"], Random(1)
    table = Table(f'name = "Bots"\nrules = ["senmir"]\nfog = {fog}\n' + RULESET.realm.sample(names))
    verbs, failures = set(), []
    for _ in range(30):
        views = {id_: table.seen_by(id_) for id_ in table.viewers[2:]}
        posts = {
            id_: RULESET.realm.bot(view, view.game.kingdom(id_), rng) for id_, view in views.items()
        }
        judged = table.turn(defaults=True, **{k: "\n".join(v) or "pass" for k, v in posts.items()})
        verbs |= {order.text.split()[0] for order in judged.facts(outcomes.OrderTaken)}
        failures += [rule.removeprefix("senmir.") for _, rule in judged.failures]
    assert verbs >= {"claim", "build", "upgrade", "sell", "raise", "disband", "check"}
    # Only the GM's default and a rival's roll say no.
    assert set(failures) <= {"wealth", "settlement.building", "land.offer", "simultaneous-orders"}


@pytest.mark.parametrize("count", [2, 50])
def test_a_sample_world_seats_any_number(count):
    table = Table(
        'name = "B"\nrules = ["senmir"]\n' + RULESET.realm.sample([f"K{n}" for n in range(count)])
    )
    assert sum(not kingdom.npc for kingdom in table.game.kingdoms) == count
