"""Judging a step again from its recorded inputs, and comparing that with its recorded outcomes."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Literal

from msgspec import Struct

from ledger.access.view import View
from ledger.core.base.amounts import signed
from ledger.core.base.audience import GM
from ledger.core.base.errors import Refused
from ledger.core.base.rules import Impossible
from ledger.core.events import outcomes
from ledger.core.events.codec import to_json
from ledger.core.events.envelope import Event, Moment, Stamper, visible
from ledger.core.history.differences import Parting
from ledger.core.history.mechanics import Bare, Mechanics, Rewording, rewordings, stray_change
from ledger.core.judging import judge
from ledger.core.rulebook.mix import Mix
from ledger.core.state.dice import SeedUnknown
from ledger.core.state.docket import Docket
from ledger.core.state.game import Game
from ledger.release import VERSION

_SECRETS = "a secret order or ruling may account for it, which only the GM's record can show"


class Comparison(Struct, frozen=True):
    moment: Moment
    verdict: Literal["matches", "differs", "unchecked"]
    detail: str = ""
    replayed: list[Event] | None = None  # None if it could not be judged to the end
    commit: int | None = None  # where the record first parts from it
    reworded: list[Rewording] = []
    crash: Exception | None = None


def compare(view: View, before: Game, docket: Docket, recorded: list[Event]) -> Comparison:
    """Judge a step under its own revisions. Another release's words may differ from today's."""
    moment = docket.moment
    if hidden := _hidden_inputs(view, docket):
        return Comparison(moment, "unchecked", hidden)
    mix = view.mix.under(docket.revisions)
    replayed, commit = None, recorded[0].commit if recorded else None
    try:
        replayed = _rejudge(view, mix, before, docket)
    except SeedUnknown:
        return Comparison(moment, "unchecked", "it rolls on a seed that has not been revealed here")
    except (Refused, Impossible) as error:
        difference = f"its inputs cannot be judged: {error}"
    except Exception as crash:
        crashed = f"the rules crashed in judging it again ({crash!r:.100})"
        if view.viewer != GM:
            return Comparison(moment, "unchecked", f"{crashed}; {_SECRETS}")
        return Comparison(moment, "unchecked", crashed, crash=crash)
    else:
        parting = _parting([*map(Bare.whole, recorded)], [*map(Bare.whole, replayed)])
        if parting is None:
            return Comparison(moment, "matches", replayed=replayed)
        if not is_worded_as_today(mix, docket):
            old, new = Mechanics(mix, before, recorded), Mechanics(mix, before, replayed)
            parting = _parting(old.outcomes, new.outcomes) or stray_change(old, new)
            if parting is None:
                return Comparison(moment, "matches", "", replayed, reworded=rewordings(old, new))
        commit = parting[0].commit if parting[0] else commit
        told = [*map(_gist, parting)]
        was, now = told if told[0] != told[1] else map(_in_full, parting)
        difference = f"the record has {was} where the rules give {now}"
    if excuse := _excuse(view, docket):
        return Comparison(moment, "unchecked", f"{difference}; {excuse}", replayed, commit)
    return Comparison(moment, "differs", difference, replayed, commit)


def is_worded_as_today(mix: Mix, docket: Docket) -> bool:
    """Whether this very code wrote a step's outcomes. Another package shows by its revision."""
    return all(edition == (VERSION, mix.latest) for edition in docket.editions)


def _hidden_inputs(view: View, docket: Docket) -> str:
    if view.viewer == GM:
        return ""
    if view.campaign.founded.fog:
        return "under fog, only the GM holds all of its inputs"
    if docket.moment.turn == 0 and not docket.set_up:
        return "its set-up has secret keys, which only the GM holds"
    return ""


def _rejudge(view: View, mix: Mix, before: Game, docket: Docket) -> list[Event]:
    stamper = Stamper.scrap(docket.moment, prefix="#")
    clerks = list(judge.rejudge(before, mix, stamper, view.campaign.founded, docket))
    if clerks and clerks[-1].questions:
        raise Refused(f"the question {clerks[-1].questions[0].id} has no answer")
    if docket.resolved and clerks[-1].turn_goes_on != docket.resolved.turn_goes_on:
        raise Refused("the turn has more steps, or fewer, than its battles need")
    return list(visible((event for clerk in clerks for event in clerk.events), view.viewer))


def _parting(recorded: Sequence[Bare], replayed: Sequence[Bare]) -> Parting | None:
    ids = {new.event.id: old.event.id for new, old in zip(replayed, recorded, strict=False)}
    for old, new in zip_longest(recorded, replayed):
        if not (old and new and _same(old, new, ids)):
            return old.event if old else None, new.event if new else None
    return None


def _same(old: Bare, new: Bare, ids: dict[str, str]) -> bool:
    """Whether two outcomes agree, in their causes too once the new ids are put as the old."""
    was, now = old.event, new.event
    if isinstance(was.fact, outcomes.Annotated) and isinstance(now.fact, outcomes.Annotated):
        does_the_same = was.fact.event == ids.get(now.fact.event)
    else:
        does_the_same = old.mechanics == new.mechanics
    causes = tuple(ids.get(cause, cause) for cause in new.causes)
    envelope = (was.stream, was.audience, was.rule, old.causes)
    return does_the_same and envelope == (now.stream, now.audience, now.rule, causes)


def _gist(event: Event | None) -> str:
    match event and event.fact:
        case outcomes.Posted(track=track, amount=amount, text=text) if event:
            return f"{signed(amount)} to the {track} of {event.kingdom} ({text})"
        case outcomes.Rolled(total=total, address=address):
            return f"a roll of {total} at {address}"
        case fact if text := getattr(fact, "text", ""):
            return f'"{text}"'
        case _:
            return _in_full(event)


def _in_full(event: Event | None) -> str:
    if event is None:
        return "nothing"
    where = f"{event.fact.topic} in {event.stream}, for {' and '.join(event.audience)}"
    return f"{where}, by {event.rule}, {to_json(event.fact).decode()[:300]}"


def _excuse(view: View, docket: Docket) -> str:
    """Why a difference need not be a forgery."""
    for release, revisions in docket.editions:
        if view.mix.under(revisions).revisions != revisions:
            then = ", ".join(f"{id_} {revision}" for id_, revision in revisions.items())
            other = f"turnledger {release}" if release not in ("", VERSION) else "their release"
            return f"it was judged under other revisions of the rules ({then}), so use {other}"
    return "" if view.viewer == GM else _SECRETS
