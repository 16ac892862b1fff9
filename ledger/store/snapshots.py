"""Snapshots: aggregates as they stood when a step opened, kept by branch and step.

They are a cache. One that is missing or unreadable costs time and nothing else.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, cast

from eventsourcing.persistence import DatabaseError, EventStore
from msgspec import Raw, Struct

from ledger.core.events.branches import Lineage
from ledger.core.events.codec import Damaged, from_json, to_json
from ledger.core.events.envelope import Moment
from ledger.core.state.campaign import Campaign
from ledger.core.state.game import Battle, Kingdom, World
from ledger.store.application import LedgerApplication, Row
from ledger.store.schema import SNAPSHOTS_TABLE

Aggregate = Campaign | World | Kingdom | Battle

# Raise the number when an aggregate changes shape: older snapshots are then passed over.
_TOPIC = "snapshot/1"
_KINDS: dict[str, type[Aggregate]] = {
    "campaign": Campaign,
    "world": World,
    "kingdom": Kingdom,
    "battle": Battle,
}
_STEPS_A_TURN = 10_000
_KEEP_EVERY = 25


class Snapshot(Struct):
    """An aggregate, and the version of the last event that was folded into it."""

    originator_id: str
    originator_version: int
    aggregate: Aggregate


class _Saved(Struct):
    version: int
    aggregate: Raw


def _ordinal(moment: Moment) -> int:
    return moment.turn * _STEPS_A_TURN + moment.step


def is_kept(moment: Moment, previous: Moment) -> bool:
    """Whether a step's snapshots stay, once `previous` is the last step resolved."""
    return moment >= previous or (moment.turn % _KEEP_EVERY == 0 and moment.step == 1)


class BranchSnapshots(EventStore[str]):
    """The snapshot store as a repository should see it for one history at one step."""

    def __init__(self, app: LedgerApplication, lineage: Lineage, before: Moment) -> None:
        super().__init__(app.mapper, app.snapshot_store.recorder)
        self.lineage = lineage
        self.before = before

    def get(self, originator_id: str, **_: Any) -> Iterator[Any]:
        for branch, end in reversed(list(enumerate(self.lineage.ends))):
            latest = _ordinal(min(self.before, end))
            with suppress(DatabaseError, Damaged):
                for row in super().get(f"{originator_id}@{branch}", lte=latest, desc=True, limit=1):
                    return iter([_read(originator_id, cast(Row, row))])
        return iter(())


def _read(stream: str, row: Row) -> Snapshot:
    if row.topic != _TOPIC:
        raise Damaged(f"a snapshot has the topic {row.topic!r}")
    saved = from_json(row.state, _Saved)
    aggregate = from_json(saved.aggregate, _KINDS[stream.partition("/")[0]])
    return Snapshot(stream, saved.version, aggregate)


def shelve(
    app: LedgerApplication,
    snapshots: Iterable[tuple[int, Snapshot]],
    moment: Moment,
    previous: Moment,
) -> None:
    """Store snapshots, each under its branch, and drop the older ones that `is_kept` lets go."""
    rows = [
        Row(
            f"{snapshot.originator_id}@{branch}",
            _ordinal(moment),
            _TOPIC,
            to_json(_Saved(snapshot.originator_version, Raw(to_json(snapshot.aggregate)))),
        )
        for branch, snapshot in snapshots
    ]
    with app.datastore.transaction(commit=True) as cursor:
        cursor.execute(SNAPSHOTS_TABLE)
        cursor.execute(
            "DELETE FROM stored_snapshots WHERE originator_version >= ? "
            "OR (originator_version < ? AND originator_version % ? != 1)",
            (_ordinal(moment), _ordinal(previous), _KEEP_EVERY * _STEPS_A_TURN),
        )
    app.snapshot_store.put(rows)


def clear(app: LedgerApplication) -> None:
    with app.datastore.transaction(commit=True) as cursor:
        cursor.execute("DROP TABLE IF EXISTS stored_snapshots")
