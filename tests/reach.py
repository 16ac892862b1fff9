"""`make reach`: the orders, decrees and rules that no test or simulation comes to.

As a pytest plugin it notes what the tests reach. Run by itself, it lists the rest. An order is
reached when it is judged, and a rule when an event, a question, a refusal or a figure cites it.
The few rules that nothing can cite are listed here, each with the test that shows it at work.
"""

from contextlib import ExitStack, contextmanager
from functools import wraps
from pathlib import Path
from secrets import token_hex
from unittest.mock import patch

import pytest

from ledger.core.base.rules import Impossible
from ledger.core.events.envelope import Stamper
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.figures import Figure, Finding
from ledger.core.rulebook.orders import Luck
from ledger.rulesets import built_in, mix_of

NOTES = Path(__file__).parent.parent / "build" / "reach"

# Each only describes a term of another rule's sum, an order of play or a date.
UNCITED = {
    "fko.battle.general": (
        "fko.battle.test_battle::test_a_general_adds_1_ac_for_each_5_levels_begun"
    ),
    "kingdoms.land.precedence": "kingdoms.land.test_estates::test_land_precedence_rotates",
    "kingdoms.time.calendar": "kingdoms.time.test_spans::test_time_skip",
    "kingdoms.war.payday": "kingdoms.war.test_with_yak::test_war_payday_comes_once_a_lifestep",
    "senmir.size-upkeep": "senmir.economy.test_economy::test_the_bill_marks_its_house_rules",
    "senmir.troop-upkeep": "senmir.economy.test_economy::test_the_bill_marks_its_house_rules",
}


@contextmanager
def noting():
    reached = set()

    def noted(function, name_of):
        @wraps(function)
        def wrapper(*arguments, **keywords):
            reached.add(name_of(*arguments, **keywords))
            return function(*arguments, **keywords)

        return wrapper

    spies = [
        (Stamper, "write", lambda _, fact, stream, audience, rule, causes=(): rule),
        (Clerk, "carrying_out", lambda _, given: f"order {given.deed.verb}"),
        (Clerk, "decree", lambda _, order: f"order {order.verb}"),
        (Clerk, "ask", lambda _, kingdom, key, rule, *more, **rest: rule.id),
        (Impossible, "__init__", lambda _, rule, reason: rule.id),
    ]
    with ExitStack() as stack:
        for owner, name, name_of in spies:
            stack.enter_context(patch.object(owner, name, noted(getattr(owner, name), name_of)))
        for kind in (Figure, Finding):
            value = noted(kind.value.__get__, lambda figure: figure.rule.id)
            stack.enter_context(patch.object(kind, "value", property(value)))
        yield
    NOTES.mkdir(parents=True, exist_ok=True)
    (NOTES / token_hex(8)).write_text("\n".join(reached), encoding="utf-8")


@pytest.fixture(scope="session", autouse=True)
def _noting():
    with noting():
        yield


def declared():
    for mix in map(mix_of, ([name] for name in built_in())):
        yield from mix.rules
        # Luck goes into the dice, and is never judged.
        yield from (f"order {verb}" for verb in mix.deeds if verb != Luck.verb)


if __name__ == "__main__":
    notes = (note.read_text(encoding="utf-8") for note in NOTES.iterdir())
    everything = set(declared())
    reached = {line for note in notes for line in note.splitlines()}
    missed = sorted(everything - reached - UNCITED.keys())
    orders = sum(name.startswith("order ") for name in everything)
    print(*missed, sep="\n")
    print(f"{len(missed)} missed, of {orders} orders and {len(everything) - orders} rules.")
    raise SystemExit(bool(missed))
