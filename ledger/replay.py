"""Judging a step again from its recorded inputs, and comparing that with its recorded outcomes."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import zip_longest
from typing import Literal

from msgspec import Struct, structs

from ledger.core import judge
from ledger.core.audience import GM, Audience, sees
from ledger.core.codec import to_json
from ledger.core.dice import SeedUnknown
from ledger.core.docket import Docket
from ledger.core.errors import Refused
from ledger.core.events import CAMPAIGN, Event, Moment, Pen, visible
from ledger.core.game import Game
from ledger.core.rules import Impossible
from ledger.draft import random_id
from ledger.view import View


class Comparison(Struct, frozen=True):
    moment: Moment
    verdict: Literal["matches", "differs", "unchecked"]
    detail: str = ""
    replayed: list[Event] | None = None  # None if it could not be judged to the end
    commit: int | None = None  # where the record first parts from it


class Change(Struct, frozen=True):
    kingdom: str
    track: str
    recorded: Fraction
    replayed: Fraction


class Replay(Struct, frozen=True):
    turn: int
    steps: list[Comparison]
    told: list[Event]  # the record, then the outcomes as judged again
    changes: list[Change]
    before: Game
    after: Game  # as recorded

    @property
    def matches(self) -> bool:
        return all(step.verdict == "matches" for step in self.steps)


def replay(view: View, turn: int) -> Replay:
    resolved = view.campaign.steps_of(turn)
    opening = game = view.game(resolved[0].moment)
    steps, told = [], []
    changes: list[Change] = []
    for step in resolved:
        events = view.events_of(step)
        inputs = [event for event in events if event.stream == CAMPAIGN]
        recorded = [event for event in events if event.stream != CAMPAIGN]
        before, game = game, game.after(recorded)
        steps.append(compare(view, before, view.campaign.docket_of(step, inputs), recorded))
        replayed = steps[-1].replayed
        if steps[-1].verdict == "differs" and replayed is not None:
            told += [*inputs, *replayed]
            changes += _changes(game, before.after(replayed))
        else:
            told += events
    return Replay(turn, steps, told, changes, opening, game)


def compare(view: View, before: Game, docket: Docket, recorded: list[Event]) -> Comparison:
    moment = docket.moment
    if view.campaign.founded.fog and view.viewer != GM:
        return Comparison(moment, "unchecked", "under fog, only the GM holds all of its inputs")
    replayed, commit = None, recorded[0].commit if recorded else None
    try:
        replayed = list(visible(_rejudge(view, before, docket, recorded), view.viewer))
    except SeedUnknown:
        return Comparison(moment, "unchecked", "it rolls on a seed that has not been revealed here")
    # Forged inputs can trip the rules in any way, and that is a finding like any other.
    except (Refused, Impossible, LookupError, ValueError, TypeError, AssertionError) as error:
        difference = f"its inputs cannot be judged: {error}"
    else:
        parting = next((p for p in zip_longest(recorded, replayed) if not _same(*p)), None)
        if parting is None:
            return Comparison(moment, "matches", replayed=replayed)
        commit = parting[0].commit if parting[0] else commit
        difference = f"the record has {_gist(parting[0])} where the rules give {_gist(parting[1])}"
    if excuse := _excuse(view, docket):
        return Comparison(moment, "unchecked", f"{difference}; {excuse}", replayed, commit)
    return Comparison(moment, "differs", difference, replayed, commit)


def _rejudge(view: View, before: Game, docket: Docket, recorded: list[Event]) -> Iterator[Event]:
    ids = (event.id for event in recorded)

    def new_id(audience: Audience) -> str:
        return (sees(view.viewer, audience) and next(ids, "")) or random_id(audience)

    pen = Pen(docket.moment, commit=0, branch=0, new_id=new_id)
    for clerk in judge.rejudge(before, view.mix, pen, view.campaign.founded, docket):
        if clerk.questions:
            raise Refused(f"the question {clerk.questions[0].id} has no answer")
        yield from clerk.events


def _same(recorded: Event | None, replayed: Event | None) -> bool:
    return recorded is not None and structs.replace(recorded, commit=0, branch=0) == replayed


def _gist(event: Event | None) -> str:
    if event is None:
        return "nothing"
    return f"{event.fact.topic} in {event.stream} {to_json(event.fact).decode()[:300]}"


def _excuse(view: View, docket: Docket) -> str:
    """Why a difference need not be a forgery."""
    for marker in (docket.opened, docket.resolved):
        if marker and marker.revisions != view.mix.revisions:
            release = f"turnledger {docket.resolved.release}" if docket.resolved else "that release"
            then = ", ".join(f"{id_} {revision}" for id_, revision in marker.revisions.items())
            return f"it was judged under other revisions of the rules ({then}), so use {release}"
    if view.viewer != GM:
        return "a secret order or ruling may account for it, which only the GM's record can show"
    return ""


def _changes(recorded: Game, replayed: Game) -> Iterator[Change]:
    others = {kingdom.id: kingdom for kingdom in replayed.kingdoms}
    for kingdom in (kingdom for kingdom in recorded.kingdoms if kingdom.id in others):
        for track in kingdom.tracks | others[kingdom.id].tracks:
            if kingdom[track] != others[kingdom.id][track]:
                yield Change(kingdom.id, track, kingdom[track], others[kingdom.id][track])
