"""Checks on what a record says of the code that judged it."""

from collections.abc import Collection, Iterable, Iterator

from ledger.core.events.envelope import Event
from ledger.core.events.record import Corrected, Founded, Revisions, StepOpened, StepResolved


class RevisionAudit:
    """An audit of the revisions that a record names. `steady` rulesets never change in mid-step."""

    def __init__(self, founded: Founded, steady: Collection[str]) -> None:
        self._steady = steady
        self._revisions: Revisions = {}
        self._names_releases = founded.format > 1

    def faults(self, record: Iterable[Event]) -> Iterator[str]:
        for marker in (event.fact for event in record):
            if not isinstance(marker, StepOpened | StepResolved | Corrected):
                continue
            before = self._revisions
            now = before | marker.revisions if isinstance(marker, Corrected) else marker.revisions
            if any(now.get(id_, 0) < was for id_, was in before.items()):
                yield "the rules' revision goes down"
            elif isinstance(marker, StepResolved) and any(
                now.get(id_) != before.get(id_) for id_ in self._steady
            ):
                yield "it was resolved under other rules than it opened under"
            if isinstance(marker, StepOpened):
                if self._names_releases and not marker.release:
                    yield "it does not name the release that opened it"
                self._names_releases |= bool(marker.release)
            self._revisions = now
