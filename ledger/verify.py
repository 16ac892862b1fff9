"""Checking a ledger or an export: its seals, its dice, and each step against the rules."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from ledger import export
from ledger.core.audience import GM, Audience, covers, sees
from ledger.core.audit import StepAudit
from ledger.core.branches import NEVER
from ledger.core.codec import Damaged
from ledger.core.errors import Refused
from ledger.core.events import CAMPAIGN, Event, Moment
from ledger.core.game import Game
from ledger.core.names import counted
from ledger.core.record import Revisions
from ledger.core.scope import Scope
from ledger.replay import compare
from ledger.store import seals
from ledger.store.exports import Export
from ledger.store.files import open_source
from ledger.store.snapshots import is_kept
from ledger.store.source import Source
from ledger.store.store import Store
from ledger.view import View


class Finding(Struct, frozen=True):
    message: str
    commit: int | None = None
    turn: int | None = None

    def __str__(self) -> str:
        places = (("commit", self.commit), ("turn", self.turn))
        where = ", ".join(f"{name} {number}" for name, number in places if number is not None)
        return f"{where}: {self.message}" if where else self.message


class Verification(Struct):
    audience: str
    problems: list[Finding] = []
    unchecked: list[Finding] = []
    expected: dict[str, int] = {}  # the commit that each kept hash seals
    head: str | None = None
    commits: int = 0
    events: int = 0
    steps_rejudged: int = 0
    dice_checked: int = 0
    dice_entered: int = 0

    @property
    def ok(self) -> bool:
        return not self.problems

    @property
    def complete(self) -> bool:
        return self.ok and not self.unchecked


def verify(path: Path, expect: Iterable[str] = (), viewer: str | None = None) -> Verification:
    """With a viewer, check only what that audience's export would hold."""
    kept = [_kept_hash(text) for text in expect]
    with closing(open_source(path)) as whole:
        source = whole if viewer is None else _as_exported(whole, viewer)
        result = Verification(source.audience)
        chain = _check_chain(source, result)
        if result.ok and isinstance(source, Store):
            result.problems += (Finding(fault, commit) for commit, fault in source.misfiled())
        # What is not sealed proves nothing, so nothing more is read from it.
        if result.ok:
            try:
                _check_steps(View(source, source.audience, head=len(chain)), chain, result)
            except Damaged as damage:
                result.problems.append(Finding(damage.message))
    for hash_ in kept:
        if commit := next((n for n, seal in chain.items() if seal.startswith(hash_)), None):
            result.expected[hash_] = commit
        else:
            reason = "this record was rewritten, or ends before it"
            result.problems.append(Finding(f"no commit has the seal {hash_}: {reason}"))
    return result


def _as_exported(source: Source, viewer: str) -> Source:
    if viewer.lower() == source.audience:
        return source
    return Export(b"".join(export.lines(View.of(source).narrowed(viewer))), source.name)


def _kept_hash(text: str) -> str:
    hash_ = text.strip().strip("`").lower()
    if not re.fullmatch(r"[0-9a-f]{16,64}", hash_):
        raise Refused(f"{text!r} is no checkpoint or receipt: give at least 16 of its 64 digits")
    return hash_


def _check_chain(source: Source, result: Verification) -> dict[int, str]:
    """Check every seal, and return them by commit."""
    chain: dict[int, str] = {}
    audiences: dict[str, Audience] = {}
    previous = None
    try:
        for commit in source.commits():
            number, events = len(chain) + 1, commit.events
            faults = list(seals.faults(commit, events, previous, source.audience))
            if not faults and result.ok:
                faults += (f for event in events for f in _links(event, audiences, source.audience))
            result.problems += (Finding(fault, number) for fault in faults)
            result.events += len(events)
            chain[number], previous = commit.seal.seal, commit.seal
    except Damaged as damage:
        result.problems.append(Finding(damage.message, len(chain) + 1))
    result.commits, result.head = len(chain), previous.seal if previous else None
    return chain


def _links(event: Event, audiences: dict[str, Audience], viewer: str) -> Iterator[str]:
    if event.id in audiences:
        yield f"the id {event.id} is used twice"
    if not sees(viewer, event.audience):
        yield f"event {event.id} is not for {viewer}"
    if (event.branch is None) != (event.stream == CAMPAIGN):
        yield f"event {event.id} is neither of the record nor an outcome"
    for cause in event.causes:
        if cause not in audiences or not covers(audiences[cause], event.audience):
            yield f"event {event.id} cites {cause}, which its audience has not been shown"
    audiences[event.id] = event.audience


def _check_steps(view: View, chain: dict[int, str], result: Verification) -> None:
    game, cache_fault = Game(), None
    revisions: Revisions = {}
    due = None
    for docket, inputs, outcomes in view.steps():
        moment = docket.moment
        if due and moment != due:
            raise Damaged(f"{moment} comes where {due} should")
        due = moment.next(bool(docket.resolved and docket.resolved.turn_goes_on))
        if is_kept(moment, view.campaign.last_resolved.moment):
            cache_fault = cache_fault or _snapshot_fault(view, game, moment)
        if not docket.resolved and moment != view.campaign.moment:
            raise Damaged(f"{moment} was never resolved")
        for marker in (docket.opened, docket.resolved):
            if marker and any(marker.revisions.get(id_, 0) < was for id_, was in revisions.items()):
                result.problems.append(Finding("the rules' revision goes down", turn=moment.turn))
            revisions = marker.revisions if marker else revisions
        audit = StepAudit(inputs, docket, view.viewer, view.campaign)
        result.problems += (Finding(f, turn=moment.turn) for f in audit.faults(outcomes, chain))
        result.dice_checked += audit.dice_checked
        result.dice_entered += audit.dice_entered
        if audit.dice_unrevealed:
            dice = counted(audit.dice_unrevealed, "die takes", "dice take")
            message = f"{dice} a seed that has not been revealed here"
            result.unchecked.append(Finding(message, turn=moment.turn))
        if docket.resolved or outcomes or docket.acts:
            comparison = compare(view, game, docket, outcomes)
            if comparison.verdict == "matches":
                result.steps_rejudged += bool(docket.resolved)
            else:
                findings = result.problems if comparison.verdict == "differs" else result.unchecked
                findings.append(Finding(comparison.detail, comparison.commit, moment.turn))
        game = game.after(outcomes)
    if cache_fault := cache_fault or _snapshot_fault(view, game, NEVER):
        result.problems.append(Finding(cache_fault))
    if view.viewer == GM and result.ok:
        result.problems += map(Finding, Scope(game, view.mix).broken_invariants())


def _snapshot_fault(view: View, folded: Game, moment: Moment) -> str | None:
    store = view.source
    stale = "a snapshot differs from the events: `turnledger rebuild` mends that"
    if not isinstance(store, Store):
        return None
    try:
        cached = store.campaign()
        if cached.commit > view.campaign.commit:
            # Either a command has written since the check began, or the ledger was cut.
            if not store.has_commit(cached.commit):
                return f"commits up to {cached.commit} were here and are lost: go back to a copy"
        elif cached != view.campaign:
            return stale
        return None if store.game(view.campaign, moment) == folded else stale
    except Damaged:
        return stale
