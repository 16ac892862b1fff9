"""Bots with every discipline, face to face. `Table` checks the invariants and the fog each turn."""

from random import Random

from ledger.core.base.names import title
from ledger.core.events.outcomes import HoldingChanged
from ledger.rulesets.erf import bot
from ledger.rulesets.erf.orders import ORDERS
from ledger.rulesets.erf.traits.trees import DISCIPLINES
from tests.ledger.rulesets.erf.field import Field, character, mage

GOLEM = 'designs.Clod = { stats = "9/3/1/2", features = ["dirt golem"] }'


def brawl(**keys):
    def side(home):
        casters = [mage(each, 4, title(each), home) for each in DISCIPLINES]
        warlords = [character("Bram", home, heir=True), character("Hal", home)]
        city = {"home": home, "levels": "granary = 40"}
        return city | {"casters": casters, "warlords": warlords, "more": GOLEM}

    army = "2 Piker {0}, 2 Archer {0}, 1 Ram {0}, 1 Clod {0}"
    return Field(army.format("C4"), army.format("C5"), **side("C4"), blues=side("C5"), **keys)


def post(field, side, rng):
    view = field.seen_by(side)
    return "\n".join(bot.play(view, view.game.kingdom(side), rng)) or "pass"


def test_the_bot_can_give_every_order():
    field, rng = brawl(), Random(1)
    field.adjust("red", gems=100)
    opening = "pop Titan\nborrow 100\nlay traps for 5 juice\nlink Thinkamancy, Healomancy"
    field.play(opening, "move Ruler to C6", answers={"t1-red-loan": "1"})
    field.decree("wound Clod of Red by 1")
    field.decree("deliver Nowhere to Red")
    lines = {line for _ in range(150) for line in post(field, "red", rng).splitlines()}
    reading = field.read("red", "\n".join(sorted(lines)))
    assert reading.problems == []
    assert {line.order.verb for line in reading.lines} == {form.kind.verb for form in ORDERS}


def test_a_brawl_keeps_every_promise():
    field, rng = brawl(), Random(2)
    for _ in range(2):
        field.turn(red=post(field, "red", rng), blue=post(field, "blue", rng), defaults=True)
    worked = {event.rule for event in field.events if isinstance(event.fact, HoldingChanged)}
    assert len({rule for rule in worked if rule.startswith("erf.magic.")}) >= 15
