"""Backing a ledger up, restoring one from a GM's export, and rebuilding its snapshots."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from ledger.access import times
from ledger.access.access import Access
from ledger.access.draft import writing
from ledger.core.base.audience import GM
from ledger.core.base.errors import Code, Problem, Refused
from ledger.core.base.hints import Hint, Way
from ledger.core.events.codec import Damaged
from ledger.history.verify import Finding, verify
from ledger.store.chains import Chain
from ledger.store.copies import copy_pages, write_commits
from ledger.store.files import new_ledger, open_source
from ledger.store.modes import OWNER_ONLY
from ledger.store.source import Source
from ledger.store.store import Store


class Copy(Struct, frozen=True):
    """How far a new file's record goes."""

    file: str
    campaign: str
    turn: int  # the open one
    step: int
    commits: int
    head: str
    written: str  # when its last commit was, in words
    checkpoint: str
    unchecked: list[Finding] = []


class Rebuilt(Struct, frozen=True):
    steps: int  # that have snapshots


def backup(access: Access, path: Path) -> Copy:
    """Copy a ledger, whatever is being written to it. A damaged one makes no backup."""
    access.require_gm()
    ledger = access.path
    with access.opened() as source:
        if not isinstance(source, Store):
            raise Refused(f"{source.name} is an export, not a ledger: copy it as any other file")
    with new_ledger(path) as scratch:
        # It holds every secret, so it is no more open to others than the ledger is.
        scratch.touch(ledger.stat().st_mode & 0o666 | OWNER_ONLY)
        copy_pages(ledger, scratch)
        with closing(Store(scratch)) as copy:
            _check_seals(copy, f"{ledger} is damaged, so no backup was made:")
        return _extent(scratch, path)


def restore(export: Path, path: Path, expect: Iterable[str] = ()) -> Copy:
    """Build a ledger with an export's very seals. It takes its name only once it has verified."""
    if str(export) != "-" and not export.exists():
        raise Refused(f"there is no file {export}", hint=Hint(Way.EXPORT_AS_THE_GM))
    with closing(open_source(export)) as source, new_ledger(path) as scratch:
        if source.audience != GM:
            raise Refused(
                f"{source.name} is the export for {source.audience}, which lacks the seeds and the "
                "others' secrets",
                hint=Hint(Way.EXPORT_AS_THE_GM),
            )
        refusal = f"{source.name} fails its checks, so nothing was restored:"
        _check_seals(source, refusal)
        write_commits(source.commits(), scratch)
        try:
            with closing(Store(scratch)) as store:
                store.rebuild_snapshots()
            found = verify(Access(scratch, on_fault=lambda _: None), expect)  # it lists crashes
            if not found.ok:
                raise Refused(
                    refusal,
                    (Problem(str(finding)) for finding in found.problems),
                    code=Code.DAMAGED,
                )
            return _extent(scratch, path, found.unchecked)
        except Damaged as damage:
            raise Refused(refusal, [Problem(damage.message)], code=Code.DAMAGED) from None


def rebuild_snapshots(access: Access) -> Rebuilt:
    """Throw the snapshots away, and take them again from the events."""
    with writing(access) as store:
        return Rebuilt(store.rebuild_snapshots())


def _check_seals(source: Source, refusal: str) -> None:
    chain = Chain(GM)
    try:
        for commit in source.commits():
            if faults := chain.add(commit):
                raise Refused(
                    refusal, (_at(len(chain.seals), fault) for fault in faults), code=Code.DAMAGED
                )
    except Damaged as damage:
        raise Refused(
            refusal, [_at(len(chain.seals) + 1, damage.message)], code=Code.DAMAGED
        ) from None


def _at(commit: int, fault: str) -> Problem:
    return Problem(str(Finding(fault, commit)))


def _extent(ledger: Path, name: Path, unchecked: Iterable[Finding] = ()) -> Copy:
    with Access(ledger).reading() as view:
        campaign, last = view.campaign, view.seal(view.campaign.commit)
        return Copy(
            str(name),
            campaign.founded.name,
            *campaign.moment,
            last.commit,
            last.seal,
            times.spoken(last.at),
            view.latest_checkpoint,
            list(unchecked),
        )
