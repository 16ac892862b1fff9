"""Making another history the record, or making up for the one that stands. Both only append."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from pathlib import Path

from msgspec import Struct, structs

from ledger.access.draft import Draft, Sealed, drafting
from ledger.access.view import View
from ledger.core.base import rules
from ledger.core.base.audience import EVERYONE, Audience, covers, overlap
from ledger.core.base.errors import Code, Refused
from ledger.core.base.hints import Hint, Way
from ledger.core.base.names import listed, slug
from ledger.core.events import record
from ledger.core.events.envelope import Event, facts
from ledger.core.events.outcomes import Rolled
from ledger.core.history import alterations
from ledger.core.history.alterations import Alteration
from ledger.core.history.differences import TrackChange
from ledger.core.history.retries import made_already
from ledger.core.state.affairs import unstruck
from ledger.core.state.campaign import Step
from ledger.history.compensations import compensations_since, debt_of, paid_in_full, paid_in_part
from ledger.history.replay import Replay, retold, step_named
from ledger.history.rewrite import Rewrite, WhatIf, what_if
from ledger.rulings.dispute import settlement
from ledger.rulings.recheck import Spoilt, spoilt_orders
from ledger.rulings.rule import Grounds, Ruling, signed

# A wish may need the campaign in order to be read, and that must be read under the write lock.
Wishing = Callable[[View], Alteration]


class Correction(Struct, frozen=True):
    replay: Replay
    old_checkpoint: str
    sealed: Sealed | None = None  # None while new questions wait for their answers
    spoilt: list[Spoilt] = []
    uncompensated: list[TrackChange] = []
    paid_before: list[str] = []  # earlier compensations that may have been for the same


def adopt(
    path: Path,
    turn: int,
    step: int,
    wishing: Wishing,
    grounds: Grounds,
    settles: str | None = None,
    again: bool = False,
) -> Correction:
    """`again` adopts a change even though a compensation for it stands."""
    with drafting(path) as draft:
        view, first, alteration, other = _tried(draft, turn, step, wishing, grounds)
        unwritten = Correction(retold(view, first, other), view.latest_checkpoint)
        if other.rewrite.questions:
            return unwritten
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
        _append(draft, view, first, other.rewrite)
        alike = paid_in_part(debt_of(other, alteration), standing) if standing else []
        sealed = _seal(draft, grounds, settles)
        return structs.replace(
            unwritten, sealed=sealed, spoilt=spoilt, paid_before=[each.id for each in alike]
        )


def compensate(
    path: Path, turn: int, step: int, wishing: Wishing, grounds: Grounds, settles: str | None = None
) -> Correction:
    with drafting(path) as draft:
        view, first, alteration, other = _tried(draft, turn, step, wishing, grounds)
        unwritten = Correction(retold(view, first, other), view.latest_checkpoint)
        if other.rewrite.questions:
            return unwritten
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
        return structs.replace(
            unwritten,
            spoilt=spoilt_orders(draft.campaign, draft.scope, after),
            sealed=_seal(draft, grounds, settles),
            uncompensated=[*debt.unpayable, *stopped],
            paid_before=[paid.id for paid in alike],
        )


def _tried(
    draft: Draft, turn: int, step: int, wishing: Wishing, grounds: Grounds
) -> tuple[View, Step, Alteration, WhatIf]:
    grounds.check()
    view = View.of(draft.store)
    view.mix = draft.mix  # which refuses a campaign whose rules are newer than these
    first, alteration = step_named(view, turn, step), wishing(view)
    return (
        view,
        first,
        alteration,
        what_if(view, first, alteration, grounds.author or "", grounds.why.strip()),
    )


def _seal(draft: Draft, grounds: Grounds, dispute: str | None) -> Sealed:
    if dispute is not None:
        act, audience = settlement(draft, dispute, upheld=True)
        draft.act(signed(draft, act, grounds, audience), audience, rules.DISPUTES)
    return draft.seal()


def _append(draft: Draft, view: View, first: Step, rewrite: Rewrite) -> None:
    _check_seats(rewrite)
    draft.add(rewrite.rulings)
    draft.record(rewrite.marker, EVERYONE, rules.CORRECTION)
    draft.add(_marked(rewrite.outcomes, view.events(first.opened)))


def _check_seats(rewrite: Rewrite) -> None:
    """Who has a seat is in the record, which is never rewound, so the game must go on agreeing."""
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
    """A roll is foreseeable unless all who see it saw it made before its seed was known."""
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


def undo(path: Path, ruling: str | None, grounds: Grounds) -> Ruling:
    """Strike a ruling of the open step, or one made for a later turn: by default, the latest."""
    grounds.check()
    with drafting(path, after_the_end=True) as draft:
        if earlier := draft.earlier(grounds.key, "undo", ruling, grounds):
            return Ruling(earlier, draft.scope, draft.scope)
        if draft.campaign.affairs.unsealed:
            raise Refused(
                "the campaign has been unsealed, and nothing in it can change", code=Code.CONFLICT
            )
        target = _undoable(draft, ruling)
        if (at := record.takes_effect(target)) > draft.campaign.moment:
            strike = signed(draft, record.Strike(target.id), grounds, target.audience)
            draft.act(structs.replace(strike, at=at), target.audience, rules.RULING)
            return Ruling(draft.seal(), draft.scope, draft.scope, struck=target)
        before, view = draft.scope, View.of(draft.store)
        now = view.campaign.steps[-1]
        alteration = alterations.Alteration(strikes=(target.id,))
        rewrite = what_if(view, now, alteration, grounds.author or "", grounds.why.strip()).rewrite
        if rewrite.parting:
            # The marker is public, and the ruling's reason may not be.
            rewrite.marker = structs.replace(rewrite.marker, why="A ruling was undone.")
            _append(draft, view, now, rewrite)
        else:
            draft.add(rewrite.rulings)
        spoilt = spoilt_orders(draft.campaign, before, rewrite.replayed)
        return Ruling(draft.seal(), before, rewrite.replayed, spoilt, target)


def _undoable(draft: Draft, id_: str | None) -> Event:
    standing = unstruck([*draft.campaign.docket.inputs, *draft.campaign.ahead])
    rulings = {
        event.id: event
        for event, ruling in sorted(facts(standing, record.Ruled), key=lambda pair: pair[0].commit)
        if id_ or not isinstance(ruling.act, record.Strike)
    }
    if id_ is None and rulings:
        return list(rulings.values())[-1]
    if id_ and id_.strip().lower() in rulings:
        return rulings[id_.strip().lower()]
    those = f", only {listed(rulings)}" if rulings else ""
    raise Refused(
        f"the open step has no ruling {id_ or 'to undo'}{those}",
        hint=Hint(Way.REPLAY_WITHOUT_THE_RULING),
    )
