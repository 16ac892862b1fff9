"""The orders that the core judges for every ruleset."""

from ledger.core.events import outcomes
from ledger.core.events.envelope import facts
from tests.support import Table

YAK = 'name = "Plain"\nrules = ["yak"]\n[kingdoms.Adam]\n[kingdoms.Bill]\n'


def taken(judged):
    return [fact.text for fact in judged.facts(outcomes.OrderTaken)]


def test_an_attempt_is_a_question_in_any_ruleset():
    table = Table(YAK)
    asked = table.turn(adam="attempt bribe the ferryman").questions
    assert list(asked) == ["t1-adam-attempt-bribe-the-ferryman"]
    judged = table.turn(adam="attempt bribe the ferryman", answers=dict.fromkeys(asked, "He rows."))
    assert [fact.answer for fact in judged.facts(outcomes.QuestionSettled)] == ["He rows."]


def test_a_question_keeps_its_id_when_another_order_is_added():
    alone = Table(YAK).turn(bill="attempt swim").questions
    among = Table(YAK).turn(adam="attempt wade", bill="attempt fly\nattempt swim").questions
    assert len(among) == 3
    assert alone.items() <= among.items()


def test_a_standing_order_runs_until_it_is_stopped():
    table = Table()
    table.turn(avalon="every turn raise 1 troop")
    assert taken(table.turn()) == ["every turn raise 1 troop"]
    assert taken(table.turn(avalon="stop raise one troop")) == ["stop raise 1 troop"]
    assert taken(table.turn()) == []
    assert table["avalon"]["troops"] == 2


def test_a_standing_order_that_is_given_again_runs_once():
    table = Table()
    table.turn(avalon="every turn raise 1 troop")
    table.turn(avalon="every turn raise 1 troop")
    assert table["avalon"]["troops"] == 2


def test_a_secret_order_with_a_public_effect_is_cited_in_an_annotation():
    events = Table().turn(avalon="secret raise 1 troop").events
    [(order, _)] = facts(events, outcomes.OrderTaken)
    troops = next(
        event for event, posted in facts(events, outcomes.Posted) if posted.track == "troops"
    )
    [note] = [event for event, note in facts(events, outcomes.Annotated) if note.event == troops.id]
    assert (order.audience, troops.audience, note.audience) == (
        ("avalon",),
        ("public",),
        ("avalon",),
    )
    assert (troops.causes, note.causes) == ((), (order.id,))


def test_stopping_a_secret_standing_order_stays_secret():
    table = Table()
    table.turn(avalon="secret every turn raise 1 troop")
    events = table.turn(avalon="stop raise 1 troop").events
    ended = (*facts(events, outcomes.OrderTaken), *facts(events, outcomes.HoldingRemoved))
    assert [event.audience for event, _ in ended] == [("avalon",), ("avalon",)]


def test_judging_leaves_the_game_that_it_was_given_alone():
    table = Table()
    before = table.game
    wealth, holdings = before.kingdom("avalon")["wealth"], dict(before.kingdom("avalon").holdings)
    table.turn(avalon="claim D2")
    assert (before.kingdom("avalon")["wealth"], before.kingdom("avalon").holdings) == (
        wealth,
        holdings,
    )
    assert table["avalon"].holdings != holdings


def test_a_holding_stores_no_default_so_its_kind_can_gain_a_field():
    table = Table()
    fields = {"name": "Mill End", "at": "C2", "level": "village", "buildings": ["houses"]}
    assert table["avalon"].holdings["settlement-c2"].fields == fields
    table.turn(avalon="move capital to Mill End")
    changes = table.turn().facts(outcomes.HoldingChanged, "avalon")
    assert [(each.holding, each.fields, each.reset) for each in changes] == [
        ("settlement-b2", {}, ("capital",)),
        ("settlement-c2", {"capital": True}, ("next_capital",)),
    ]
    assert table["avalon"].holdings["settlement-c2"].fields == fields | {"capital": True}
