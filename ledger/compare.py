"""Judging a step again from its recorded inputs, and comparing that with its recorded outcomes."""

from collections.abc import Sequence
from itertools import count, zip_longest
from typing import Literal

from msgspec import Struct, structs

from ledger.core import judge, outcomes
from ledger.core.amounts import signed
from ledger.core.audience import GM
from ledger.core.codec import to_json
from ledger.core.dice import SeedUnknown
from ledger.core.differences import unmarked
from ledger.core.docket import Docket
from ledger.core.errors import SLIPS, Refused
from ledger.core.events import Event, Moment, Pen, visible
from ledger.core.game import Game
from ledger.core.record import Revisions
from ledger.core.rules import Impossible
from ledger.view import View


class Comparison(Struct, frozen=True):
    moment: Moment
    verdict: Literal["matches", "differs", "unchecked"]
    detail: str = ""
    replayed: list[Event] | None = None  # None if it could not be judged to the end
    commit: int | None = None  # where the record first parts from it


def compare(view: View, before: Game, docket: Docket, recorded: list[Event]) -> Comparison:
    moment = docket.moment
    if view.campaign.founded.fog and view.viewer != GM:
        return Comparison(moment, "unchecked", "under fog, only the GM holds all of its inputs")
    if view.viewer != GM and moment.turn == 0 and not docket.set_up:
        return Comparison(
            moment, "unchecked", "its set-up has secret keys, which only the GM holds"
        )
    replayed, commit = None, recorded[0].commit if recorded else None
    try:
        replayed = _rejudge(view, before, docket)
    except SeedUnknown:
        return Comparison(moment, "unchecked", "it rolls on a seed that has not been revealed here")
    except (Refused, Impossible, *SLIPS) as error:
        difference = f"its inputs cannot be judged: {error}"
    else:
        ids = {new.id: old.id for new, old in zip(replayed, recorded, strict=False)}
        pairs = zip_longest(recorded, replayed)
        parting = next((pair for pair in pairs if not _same(*pair, ids)), None)
        if parting is None:
            return Comparison(moment, "matches", replayed=replayed)
        commit = parting[0].commit if parting[0] else commit
        told = [*map(_gist, parting)]
        old, new = told if told[0] != told[1] else map(_in_full, parting)
        difference = f"the record has {old} where the rules give {new}"
    if excuse := _excuse(view, docket):
        return Comparison(moment, "unchecked", f"{difference}; {excuse}", replayed, commit)
    return Comparison(moment, "differs", difference, replayed, commit)


def _rejudge(view: View, before: Game, docket: Docket) -> list[Event]:
    numbers = count()
    pen = Pen(docket.moment, commit=0, branch=0, new_id=lambda _: f"#{next(numbers)}")
    clerks = list(judge.rejudge(before, view.mix, pen, view.campaign.founded, docket))
    if clerks and clerks[-1].questions:
        raise Refused(f"the question {clerks[-1].questions[0].id} has no answer")
    if docket.resolved and clerks[-1].turn_goes_on != docket.resolved.turn_goes_on:
        raise Refused("the turn has more steps, or fewer, than its battles need")
    return list(visible((event for clerk in clerks for event in clerk.events), view.viewer))


def _same(old: Event | None, new: Event | None, ids: dict[str, str]) -> bool:
    """Equal in their causes too, once the new events have the ids of those they stand beside."""
    if not (old and new):
        return False
    fact = new.fact
    if isinstance(fact, outcomes.Annotated):
        fact = structs.replace(fact, event=ids.get(fact.event, ""))
    causes = tuple(ids.get(cause, cause) for cause in new.causes)
    recorded = (old.stream, old.audience, old.rule, old.causes, unmarked(old.fact))
    return recorded == (new.stream, new.audience, new.rule, causes, fact)


def _gist(event: Event | None) -> str:
    match event and event.fact:
        case outcomes.Posted(track=track, amount=amount, text=text) if event:
            return f"{signed(amount)} to the {track} of {event.kingdom} ({text})"
        case outcomes.Rolled(total=total, address=address):
            return f"a roll of {total} at {address}"
        case fact if text := getattr(fact, "text", ""):
            return f'"{text}"'
    return _in_full(event)


def _in_full(event: Event | None) -> str:
    if event is None:
        return "nothing"
    return f"{event.fact.topic} in {event.stream} {to_json(event.fact).decode()[:300]}"


def judged_under(docket: Docket) -> Sequence[Revisions]:
    """The revisions of the rules that made the outcomes of a step that now stand."""
    markers = [docket.corrected] if docket.corrected else [docket.opened, docket.resolved]
    return [marker.revisions for marker in markers if marker]


def _excuse(view: View, docket: Docket) -> str:
    """Why a difference need not be a forgery."""
    for revisions in judged_under(docket):
        if revisions != view.mix.revisions:
            last = docket.corrected or docket.resolved
            release = f"turnledger {last.release}" if last else "that release"
            then = ", ".join(f"{id_} {revision}" for id_, revision in revisions.items())
            return f"it was judged under other revisions of the rules ({then}), so use {release}"
    if view.viewer != GM:
        return "a secret order or ruling may account for it, which only the GM's record can show"
    return ""
