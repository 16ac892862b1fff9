"""A roll outside the rules."""

from msgspec import Struct

from ledger.access.access import Access
from ledger.access.draft import OwnDice, Sealed, drafting
from ledger.core.base import rules
from ledger.core.base.audience import EVERYONE, GM_ONLY
from ledger.core.base.errors import Refused
from ledger.core.base.expressions import Expression
from ledger.core.base.hints import Hint, Way
from ledger.core.events import record
from ledger.core.events.envelope import WORLD, facts
from ledger.core.events.outcomes import Die, Rolled


class FreeRoll(Struct, frozen=True):
    id: str
    commit: int
    total: int
    dice: tuple[Die, ...]
    expression: str
    address: str
    source: str
    luck: str
    repeated: bool


def roll(
    access: Access,
    expression: str,
    purpose: str,
    dice: OwnDice,
    secret: bool,
    key: str | None = None,
) -> FreeRoll:
    parsed = Expression(expression)
    if not purpose.strip():
        raise Refused("a roll must say what it is for", hint=Hint(Way.GIVE_THE_PURPOSE))
    with drafting(access) as draft:
        if earlier := draft.earlier(key, "roll", parsed.text, purpose, dice, secret):
            return _result(earlier)
        audience = GM_ONLY if secret else EVERYONE
        called = record.RollCalled(parsed.text, purpose.strip(), draft.free_dice(audience, dice))
        # It has no need of the game or its rules, so neither is loaded.
        event = draft.record(called, audience, rules.FREE_ROLL)
        free = draft.campaign.docket.dice.free(event.moment, called.dice)
        rolled = free.roll(parsed.text, free.prefix, called.dice.owner, called.purpose)
        free.check_all_used()
        draft.add([draft.stamper.write(rolled, WORLD, audience, event.rule, [event.id])])
        return _result(draft.seal())


def _result(sealed: Sealed) -> FreeRoll:
    [(event, made)] = facts(sealed.events, Rolled)
    return FreeRoll(
        id=event.id,
        commit=event.commit,
        total=made.total,
        dice=made.dice,
        expression=made.expression,
        address=made.address,
        source=made.source,
        luck=made.luck,
        repeated=sealed.repeated,
    )
