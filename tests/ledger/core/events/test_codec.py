import json
from fractions import Fraction

import pytest

from ledger.core.base.amounts import Term
from ledger.core.events import codec
from ledger.core.events.codec import Damaged, decode, encode
from ledger.core.events.envelope import Moment, Stamper
from ledger.core.events.outcomes import Posted, Told
from ledger.core.events.record import Founded, Keyed
from ledger.core.state.campaign import Campaign
from tests.support import Table

STAMPER = Stamper(Moment(3), commit=7, branch=0, new_id=lambda _: "abc")
POSTED = STAMPER.write(
    Posted(
        "wealth",
        Fraction(9, 2),
        (Term("a third", Fraction(1, 3)), Term("rest", Fraction(25, 6))),
        "Income",
    ),
    "kingdom/avalon",
    ("public",),
    "senmir.monthly-income",
    ["xyz"],
)


def test_the_stored_form():
    assert encode(POSTED) == (
        b'{"topic":"kingdom.posted/1","id":"abc","commit":7,"stream":"kingdom/avalon","turn":3,'
        b'"step":1,"branch":0,"audience":["public"],"rule":"senmir.monthly-income",'
        b'"causes":["xyz"],"fact":{"track":"wealth","amount":"4.5","terms":[{"label":"a third",'
        b'"amount":"1/3"},{"label":"rest","amount":"25/6"}],"text":"Income"}}'
    )
    assert decode(encode(POSTED)) == POSTED


def altered(**changes):
    return json.dumps(json.loads(encode(POSTED)) | changes).encode()


@pytest.mark.parametrize(
    "changes",
    [
        {"topic": "os:system"},
        {"topic": "kingdom.posted/2"},
        {"audience": []},
        {"version": 4},
        {"fact": {"track": "wealth", "amount": 4.5, "terms": [], "text": ""}},
        {"fact": {"track": "wealth", "amount": "1e999999999", "terms": [], "text": ""}},
        {"fact": {"track": "wealth", "amount": 1, "terms": [], "text": "", "label": ""}},
    ],
)
def test_what_does_not_fit_is_damage(changes):
    with pytest.raises(Damaged):
        decode(altered(**changes))


def test_a_retired_topic_is_upcast(monkeypatch):
    monkeypatch.setitem(codec.UPCASTS, "story.told/0", lambda old: Told(old["words"]))
    assert decode(altered(topic="story.told/0", fact={"words": "Once"})).fact == Told("Once")


def test_an_event_in_the_wrong_stream_is_an_error():
    with pytest.raises(Damaged, match="does not fit"):
        Table().game.evolve(
            STAMPER.write(Keyed("key", "request"), "kingdom/avalon", ("gm",), "rule")
        )
    founded = Founded(1, "Name", "GM", ("yak",), (), fog=False, repeatable_dice=False)
    campaign = Campaign.begin(STAMPER.write(founded, "campaign", ("public",), "rule"))
    with pytest.raises(Damaged, match="no place"):
        campaign.evolve(POSTED)
    with pytest.raises(Damaged, match="no place"):
        campaign.evolve(STAMPER.write(founded, "campaign", ("public",), "rule"))
