"""Making another history the record, or making up for the one that stands. Both only append."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from msgspec import structs

from ledger.access.access import Access
from ledger.access.draft import Draft, Sealed, drafting
from ledger.access.links import relinking
from ledger.access.view import View
from ledger.core.base import rules
from ledger.core.base.audience import EVERYONE, Audience, covers, overlap
from ledger.core.base.errors import Code, Refused
from ledger.core.base.hints import Hint, Way
from ledger.core.base.names import slug
from ledger.core.events import record
from ledger.core.events.envelope import Event, facts
from ledger.core.events.outcomes import Rolled
from ledger.core.history.alterations import Alteration
from ledger.core.history.retries import made_already
from ledger.core.state.campaign import Step
from ledger.history.compensations import compensations_since, debt_of, paid_in_full, paid_in_part
from ledger.history.replay import Replay, retold, step_named
from ledger.history.results import Adopted, Compensated, Mended, Place
from ledger.history.rewrite import Rewrite, WhatIf, what_if
from ledger.rulings.dispute import settlement
from ledger.rulings.recheck import spoilt_orders
from ledger.rulings.rule import Grounds, signed

# Reading an alteration may need the campaign, which must be read under the write lock.
Altering = Callable[[View], Alteration]


class Correction(NamedTuple):
    result: Mended
    replay: Replay  # from which its page is told


def adopt(
    access: Access,
    turn: int,
    step: int,
    altering: Altering,
    grounds: Grounds,
    settles: str | None = None,
    again: bool = False,
) -> Correction:
    """Make another history the record. `again` does so even if it has been compensated for."""
    with relinking(access) as renewed, drafting(access) as draft:
        view, first, alteration, other = _tried(draft, turn, step, altering, grounds)
        replay = retold(view, first, other)
        found = structs.asdict(replay.result)
        if other.rewrite.questions:
            return Correction(Mended(**found), replay)
        if other.drifts and not alteration.todays_rules:
            raise Refused(
                "today's code judges these turns differently even with nothing changed",
                code=Code.CONFLICT,
                hint=Hint(Way.ACCEPT_THE_DRIFT, str(turn)),
            )
        if not (other.rewrite.parting or other.rewrite.other_rules):
            raise Refused("nothing would change, so there is nothing to adopt")
        standing = [] if again else compensations_since(view, first, alteration)
        if in_full := paid_in_full(view, first, alteration, standing):
            paid = in_full[0]
            raise Refused(
                f"ruling {paid.id} has made up for this already, so it would be paid twice",
                code=Code.CONFLICT,
                hint=Hint(Way.STRIKE_THE_COMPENSATION, paid.id),
            )
        spoilt = spoilt_orders(draft.campaign, other.rewrite.recorded, other.rewrite.replayed)
        old_checkpoint = view.latest_checkpoint
        append_history(draft, view, first, other.rewrite)
        alike = paid_in_part(debt_of(other, alteration), standing) if standing else []
        sealed = _seal(draft, grounds, settles)
    adopted = Adopted(
        **found,
        adopted=True,
        spoilt=spoilt,
        links=renewed,
        paid_before=[each.id for each in alike],
        correction=len(draft.campaign.rewrites),
        old_checkpoint=old_checkpoint,
        checkpoint=sealed.seal,
    )
    return Correction(adopted, replay)


def compensate(
    access: Access,
    turn: int,
    step: int,
    altering: Altering,
    grounds: Grounds,
    settles: str | None = None,
) -> Correction:
    """Leave the past as it is, and post what the other history would give to the open turn."""
    with drafting(access) as draft:
        view, first, alteration, other = _tried(draft, turn, step, altering, grounds)
        replay = retold(view, first, other)
        found = structs.asdict(replay.result)
        if other.rewrite.questions:
            return Correction(Mended(**found), replay)
        alike = paid_in_full(view, first, alteration, compensations_since(view, first, alteration))
        for paid in alike:
            if slug(paid.why) == slug(grounds.why):
                raise made_already(paid.id)
        debt = debt_of(other, alteration)
        if not debt.owed:
            raise Refused("no track that can be adjusted would change: there is nothing to post")
        audience = reduce(overlap, (change.audience for change, _ in debt.owed))
        if audience != EVERYONE:
            note = record.Note(f"Turn {turn} is made up for, on the sheets. {grounds.why.strip()}")
            draft.act(signed(draft, note, grounds, EVERYONE), EVERYONE, rules.RULING)
        act = record.Compensate(turn, tuple(adjust for _, adjust in debt.owed))
        draft.act(signed(draft, act, grounds, audience), audience, rules.RULING)
        after = draft.scope_after
        # A cap or a floor may have stopped some of it.
        stopped = [
            change
            for change, asked in debt.owed
            if after.game.kingdom(asked.kingdom)[asked.track] != change.recorded + asked.by
        ]
        spoilt = spoilt_orders(draft.campaign, draft.scope, after)
        events = _seal(draft, grounds, settles).events
    event = next(e for e in events if isinstance(record.act_of(e), record.Compensate))
    compensated = Compensated(
        **found,
        spoilt=spoilt,
        paid_before=[paid.id for paid in alike],
        id=event.id,
        posted_to=Place(*event.moment),
        audience=audience,
        uncompensated=[*debt.unpayable, *stopped],
    )
    return Correction(compensated, replay)


def _tried(
    draft: Draft, turn: int, step: int, altering: Altering, grounds: Grounds
) -> tuple[View, Step, Alteration, WhatIf]:
    grounds.check()
    view = View.of(draft.store)
    view.mix = draft.mix  # which refuses a campaign whose rules are newer than these
    first, alteration = step_named(view, turn, step), altering(view)
    other = what_if(view, first, alteration, grounds.author or "", grounds.why.strip())
    return view, first, alteration, other


def _seal(draft: Draft, grounds: Grounds, dispute: str | None) -> Sealed:
    if dispute is not None:
        act, audience = settlement(draft, dispute, upheld=True)
        draft.act(signed(draft, act, grounds, audience), audience, rules.DISPUTES)
    return draft.seal()


def append_history(draft: Draft, view: View, first: Step, rewrite: Rewrite) -> None:
    _check_seats(rewrite)
    draft.add(rewrite.rulings)
    draft.record(rewrite.marker, EVERYONE, rules.CORRECTION)
    draft.add(_marked(rewrite.outcomes, view.events(first.opened)))


def _check_seats(rewrite: Rewrite) -> None:
    """Refuse a history that disagrees with the seats, which are in the record and so stay."""
    for lapse in rewrite.lapses:
        act, lapsed = record.act_of(lapse.act), f"in {lapse.act.moment}. {lapse.reason}"
        if isinstance(act, record.Join):
            message = f"{act.name} joined {lapsed}\nLeave it room"
            raise Refused(message, code=Code.CONFLICT, hint=Hint(Way.COMPENSATE))
        if isinstance(act, record.Retire):
            name = rewrite.recorded.game.kingdom(act.kingdom).name
            way = f"Strike ruling {lapse.act.id} too, and retire it again."
            raise Refused(f"{name} retired {lapsed}\n{way}", code=Code.CONFLICT)


def _marked(outcomes: Iterable[Event], earlier: Iterable[Event]) -> Iterator[Event]:
    """The outcomes, with each roll marked foreseeable unless its audience saw it made blind."""
    blind: dict[str, Audience] = {
        roll.address: event.audience
        for event, roll in facts(earlier, Rolled)
        if not roll.foreseeable
    }
    for event in outcomes:
        roll = event.fact
        if isinstance(roll, Rolled) and not (
            roll.address in blind and covers(blind[roll.address], event.audience)
        ):
            yield structs.replace(event, fact=structs.replace(roll, foreseeable=True))
        else:
            yield event
