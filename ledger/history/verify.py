"""Checking a ledger or an export: its seals, its dice, and each step against the rules."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ledger.access.access import Access
from ledger.access.view import View
from ledger.core.base.audience import GM
from ledger.core.base.errors import Refused
from ledger.core.base.hints import Hint, Way
from ledger.core.base.names import counted
from ledger.core.events.branches import NEVER
from ledger.core.events.codec import Damaged
from ledger.core.events.envelope import Event, Moment
from ledger.core.events.record import Revisions
from ledger.core.history.audit import StepAudit
from ledger.core.history.mechanics import Rewording
from ledger.core.history.revision_audit import RevisionAudit
from ledger.core.judging.common import COMMON
from ledger.core.rulebook.scope import Scope
from ledger.core.state.docket import Docket
from ledger.core.state.game import Game
from ledger.core.state.luck import lost_luck
from ledger.history.compare import Comparison, compare
from ledger.history.receipts import Receipt, receipt_of
from ledger.rulesets import built_in
from ledger.store.chains import Chain, first_disagreement
from ledger.store.files import open_source
from ledger.store.snapshots import is_kept
from ledger.store.source import Source
from ledger.store.store import Store

STALE_SNAPSHOT = "a snapshot differs from the events"


class Finding(Struct, frozen=True):
    message: str
    commit: int | None = None
    turn: int | None = None

    def __str__(self) -> str:
        places = (("commit", self.commit), ("turn", self.turn))
        where = ", ".join(f"{name} {number}" for name, number in places if number is not None)
        return f"{where}: {self.message}" if where else self.message


class Reworded(Struct, frozen=True):
    """A step that another release wrote, and that matches in all but its words."""

    turn: int
    step: int
    texts: list[Rewording]

    def __str__(self) -> str:
        pairs = (f'"{each.recorded}" is now "{each.replayed}"' for each in self.texts)
        return f"{Moment(self.turn, self.step)}: {'; '.join(pairs)}"


class Verification(Struct):
    audience: str
    ok: bool = False  # nothing is wrong
    complete: bool = False  # and nothing went unchecked
    problems: list[Finding] = []
    unchecked: list[Finding] = []
    reworded: list[Reworded] = []
    lost_luck: list[Finding] = []
    intact: bool = False  # its seals hold, and its storage is whole
    expected: dict[str, int] = {}  # the commit that each kept hash seals
    receipts: list[Receipt] = []
    corrections: list[Finding] = []
    agreed: int | None = None  # how many commits it shares with the other export
    head: str | None = None
    commits: int = 0
    events: int = 0
    steps_rejudged: int = 0
    dice_checked: int = 0
    dice_entered: int = 0
    hint: Hint | None = None


OnFault = Callable[[Exception], None]


def verify(
    access: Access,
    expect: Iterable[str] = (),
    audience: str | None = None,
    other: Path | None = None,
) -> Verification:
    """Check all that the actor may see or, if one is named, what an audience's export holds."""
    if other:
        access.require_gm()  # who alone may name a file
    viewer = access.audience(audience)
    kept = [_kept_hash(text) for text in expect]
    with access.opened() as whole:
        source = whole if viewer is None else _as_exported(whole, viewer)
        result = Verification(source.audience)
        chain = _check_chain(source, result)
        for hash_ in kept:
            if commit := next((n for n, seal in chain.items() if seal.startswith(hash_)), None):
                result.expected[hash_] = commit
        if not result.problems and isinstance(source, Store):
            result.problems += (Finding(fault, commit) for commit, fault in source.misfiled())
        # What is not sealed proves nothing, so nothing more is read from it.
        if not result.problems:
            result.intact = True
            try:
                view = View(source, source.audience, head=len(chain))
                _check_steps(view, chain, result, access.on_fault)
            except Damaged as damage:
                result.problems.append(Finding(damage.message))
        if other and not result.problems:
            _check_against(source, other, result)
    for hash_ in (hash_ for hash_ in kept if hash_ not in result.expected):
        reason = f"this record was rewritten, or cut after commit {result.commits}"
        result.problems.append(Finding(f"no commit has the seal {hash_}: {reason}"))
    result.ok = not result.problems
    result.complete = result.ok and not result.unchecked
    return result


def _check_against(source: Source, path: Path, result: Verification) -> None:
    with closing(open_source(path)) as other:
        theirs = Verification(other.audience)
        _check_chain(other, theirs)
        result.problems += (replace(f, message=f"in {path}, {f.message}") for f in theirs.problems)
        if theirs.problems:
            return
        if disagreement := first_disagreement(source, other):
            result.problems.append(Finding(disagreement[1], disagreement[0]))
            return
    result.agreed = min(result.commits, theirs.commits)
    if result.commits < theirs.commits:
        later = f"{path} goes on for {counted(theirs.commits - result.commits, 'commit')} more"
        result.unchecked.append(Finding(f"{later}: ask for a newer export", result.commits))


def _as_exported(source: Source, viewer: str) -> Source:
    if viewer.lower() == source.audience:
        return source
    return View.of(source).narrowed(viewer).excerpt


def _kept_hash(text: str) -> str:
    hash_ = text.strip().strip("`").lower()
    if not re.fullmatch(r"[0-9a-f]{16,64}", hash_):
        raise Refused(f"{text!r} is no checkpoint or receipt: give at least 16 of its 64 digits")
    return hash_


def _check_chain(source: Source, result: Verification) -> dict[int, str]:
    """Check every seal, and return them by commit."""
    chain = Chain(source.audience)
    try:
        for commit in source.commits():
            result.problems += (Finding(fault, len(chain.seals)) for fault in chain.add(commit))
    except Damaged as damage:
        result.problems.append(Finding(damage.message, len(chain.seals) + 1))
    for number in chain.closed:
        if number in chain.misfiled:
            note = f"its part for {source.audience} is closed, by a ruling that a post was misfiled"
            result.unchecked.append(Finding(note, number))
        else:
            result.problems.append(Finding(f"its part for {source.audience} is withheld", number))
    result.commits, result.events = len(chain.seals), chain.events
    result.head = chain.seals.get(result.commits)
    return chain.seals


def _check_steps(
    view: View, chain: dict[int, str], result: Verification, on_fault: OnFault
) -> None:
    game, cache_fault = Game(), None
    last_judged_under: Revisions = {}
    editions = RevisionAudit(view.campaign.founded, {COMMON.id, *built_in()})
    due = None
    for docket, inputs, outcomes in view.steps():
        moment = docket.moment
        if due and moment != due:
            raise Damaged(f"{moment} comes where {due} should")
        due = view.campaign.founded.after(
            moment, bool(docket.resolved and docket.resolved.turn_goes_on)
        )
        if is_kept(moment, view.campaign.last_resolved.moment):
            cache_fault = cache_fault or _snapshot_fault(view, game, moment, result)
        if not docket.resolved and moment != view.campaign.moment:
            raise Damaged(f"{moment} was never resolved")
        if docket.resolved:
            last_judged_under = docket.revisions
        result.problems += (Finding(fault, turn=moment.turn) for fault in editions.faults(inputs))
        _check_posts(docket, view.campaign.founded.fog, chain, result)
        _audit(StepAudit(inputs, docket, view.viewer, view.campaign), outcomes, chain, result)
        if docket.resolved or outcomes or docket.acts:
            comparison = compare(view, game, docket, outcomes)
            if comparison.crash:
                on_fault(comparison.crash)
            _note(comparison, bool(docket.resolved), result)
        game = game.after(outcomes)
    if cache_fault := cache_fault or _snapshot_fault(view, game, NEVER, result):
        result.problems.append(Finding(cache_fault))
        if cache_fault == STALE_SNAPSHOT:
            result.hint = Hint(Way.REBUILD_THE_SNAPSHOTS)
    result.corrections = [
        Finding(f"{marker.author} corrected it and all since. Reason: {marker.why}", n, marker.turn)
        for n, marker in view.campaign.rewrites
    ]
    if view.viewer == GM and not result.problems:
        last_judged = Scope(game, view.mix.under(last_judged_under))
        _check_invariants(last_judged, Scope(game, view.mix), result, on_fault)


def _audit(
    audit: StepAudit, outcomes: Sequence[Event], chain: dict[int, str], result: Verification
) -> None:
    turn = audit.docket.moment.turn
    result.problems += (Finding(fault, turn=turn) for fault in audit.faults(outcomes, chain))
    result.unchecked += (Finding(doubt, turn=turn) for doubt in audit.doubts)
    result.dice_checked += audit.dice_checked
    result.dice_entered += audit.dice_entered
    if audit.dice_unrevealed:
        dice = counted(audit.dice_unrevealed, "die takes", "dice take")
        result.unchecked.append(
            Finding(f"{dice} a seed that has not been revealed here", turn=turn)
        )


def _note(comparison: Comparison, resolved: bool, result: Verification) -> None:
    if comparison.verdict != "matches":
        findings = result.problems if comparison.verdict == "differs" else result.unchecked
        findings.append(Finding(comparison.detail, comparison.commit, comparison.moment.turn))
        return
    result.steps_rejudged += resolved
    if comparison.reworded:
        result.reworded.append(Reworded(*comparison.moment, comparison.reworded))


def _check_invariants(
    last_judged: Scope, now: Scope, result: Verification, on_fault: OnFault
) -> None:
    """Note what is broken under both: a fix that begins with the open step has not acted yet."""
    try:
        broken = set(last_judged.broken_invariants())
        result.problems += (Finding(each) for each in now.broken_invariants() if each in broken)
    except Damaged:
        raise
    except Exception as crash:
        on_fault(crash)
        result.unchecked.append(Finding(f"the rules crashed in reading the game ({crash!r:.100})"))


def _check_posts(docket: Docket, fog: bool, chain: dict[int, str], result: Verification) -> None:
    kept, turn = result.expected.values(), docket.moment.turn
    doubts = {}
    for post, word, reason in lost_luck(docket, fog):
        kingdom = post.received.kingdom
        luck = f'the luck "{word}" of {kingdom}' if word else f"any luck in a post of {kingdom}"
        result.lost_luck.append(
            Finding(f"{luck} does not count: {reason}", post.event.commit, turn)
        )
        doubts[post.event.id] = "the luck of the post with this receipt does not count"
    for post in (post for post in docket.posts.values() if post.event.commit in kept):
        receipt = receipt_of(post, docket, chain, fog)
        result.receipts.append(receipt)
        if receipt.fate != "in force":
            doubts[post.event.id] = f"the post with this receipt is {receipt.fate}"
        if doubt := doubts.get(post.event.id):
            message = f"{doubt}: only {receipt.kingdom} knows if that is right"
            result.unchecked.append(Finding(message, post.event.commit, turn))


def _snapshot_fault(view: View, folded: Game, moment: Moment, result: Verification) -> str | None:
    store = view.source
    if not isinstance(store, Store):
        return None
    try:
        cached = store.campaign()
        if cached.commit > view.campaign.commit:
            # Either a command has written since the check began, or the ledger was cut.
            if not store.has_commit(cached.commit):
                result.intact = False
                return f"commits up to {cached.commit} were here and are lost: go back to a copy"
        elif cached != view.campaign:
            return STALE_SNAPSHOT
        return None if store.stored_game(view.campaign, moment) == folded else STALE_SNAPSHOT
    except Damaged:
        return STALE_SNAPSHOT
