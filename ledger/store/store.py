"""A ledger file: the one write path, and the loading of aggregates."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from eventsourcing.application import AggregateNotFoundError, Repository

from ledger.core.base.audience import GM
from ledger.core.base.errors import Bug, Code, Refused
from ledger.core.base.hints import Hint, Way
from ledger.core.events.branches import NEVER, Lineage
from ledger.core.events.codec import Damaged, decode, encode, from_json, to_json
from ledger.core.events.envelope import CAMPAIGN, WORLD, Event, Moment
from ledger.core.state.campaign import Campaign
from ledger.core.state.game import Battle, Game, Holder, World, begin
from ledger.store import snapshots
from ledger.store.application import APPLICATION_ID, LedgerApplication, PagedEvents, Row
from ledger.store.failures import damaged, explaining_failures
from ledger.store.formats import check_format
from ledger.store.game_cache import GameCache
from ledger.store.schema import check_schema
from ledger.store.seals import SEAL_TOPIC, SEALS, Commit, Seal, make_seal
from ledger.store.snapshots import BranchSnapshots, Snapshot
from ledger.store.written import note_write

A = TypeVar("A")

_PAGE = 2_000


class Head(NamedTuple):
    commit: int
    moment: Moment  # the step that was open when it was written


class Store:
    audience = GM

    def __init__(self, path: Path, create: bool = False, cache: GameCache | None = None) -> None:
        self.name = str(path)
        self._cache = cache
        with explaining_failures(self.name):
            self._app = LedgerApplication(path, create)
            try:
                if self._app.pragma("application_id") != APPLICATION_ID:
                    raise Refused(
                        f"{path} is a database, but not a turnledger ledger",
                        code=Code.UNAVAILABLE,
                        hint=Hint(Way.NAME_THE_LEDGER),
                    )
                check_format(self._app.pragma("user_version"), self.name)
                check_schema(self._app.definitions(), self.name)
                if self._app.ends_in_mid_page(path):
                    raise damaged(self.name, "it ends in the middle of a page")
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._app.close()

    # Writing

    def append(self, events: Sequence[Event], audiences: Sequence[str]) -> Commit:
        """Store events, in the order given, and their seal in one transaction.

        The events carry the number that their commit was to have. That number is the seal's
        version in its stream, so a decision made on a stale head cannot be stored.
        """
        lines = list(map(encode, events))
        # msgspec checks nothing when a Struct is built, and what is stored must read back.
        if list(map(decode, lines)) != list(events):
            raise Bug("an event does not survive encoding")
        number = events[0].commit
        with explaining_failures(self.name):
            now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
            previous = self.seal(number - 1) if number > 1 else None
            seal = make_seal(previous, now, audiences, events, lines)
            versions = {stream: self._version(stream) for stream in {e.stream for e in events}}
            rows = []
            for event, line in zip(events, lines, strict=True):
                versions[event.stream] += 1
                rows.append(Row(event.stream, versions[event.stream], event.fact.topic, line))
            self._app.raise_format()
            self._app.events.put([*rows, Row(SEALS, number, SEAL_TOPIC, to_json(seal))])
        note_write(f"commit {number} of {self.name}, with the seal {seal.seal}")
        return Commit(lines, seal)

    def _version(self, stream: str) -> int:
        latest = self._app.latest(stream)
        return latest.originator_version if latest else 0

    # Reading in order

    def seal(self, number: int) -> Seal:
        with explaining_failures(self.name):
            for row in self._app.events.get(SEALS, gt=number - 1, lte=number):
                return from_json(cast(Row, row).state, Seal)
        raise Damaged(f"commit {number} has no seal")

    def has_commit(self, number: int) -> bool:
        with explaining_failures(self.name):
            return self._app.position_of(SEALS, number) is not None

    def commits(self, first: int = 1) -> Iterator[Commit]:
        lines: list[bytes] = []
        for page in self._pages_from(first, f"originator_id = '{SEALS}'"):
            for _, is_seal, state in page:
                if is_seal:
                    yield Commit(lines, from_json(state, Seal))
                    lines = []
                else:
                    lines.append(state)
        if lines:
            raise Damaged("the ledger ends with events that have no seal")

    def _pages_from(self, commit: int, columns: str) -> Iterator[list[tuple[Any, ...]]]:
        with explaining_failures(self.name):
            cursor = self._app.position_of(SEALS, commit - 1) if commit > 1 else 0
            if cursor is None:
                raise Damaged(f"commit {commit - 1} has no seal")
            while page := self._app.rows_after(cursor, columns, _PAGE):
                yield page
                cursor = page[-1][0]

    def stream(self, name: str) -> Iterator[Event]:
        with explaining_failures(self.name):
            yield from (decode(row.state) for row in self._paged.get(name))

    @property
    def _paged(self) -> PagedEvents:
        return PagedEvents(self._app.mapper, self._app.recorder)

    def misfiled(self) -> Iterator[tuple[int, str]]:
        """Rows whose columns, which no seal covers, disagree with their bytes, by commit."""
        versions: dict[str, int] = {}
        pages = self._pages_from(1, "originator_id, originator_version, topic")
        for _, stream, version, topic, state in chain.from_iterable(pages):
            commit = versions.get(SEALS, 0) + 1
            versions[stream] = versions.get(stream, 0) + 1
            if stream == SEALS:
                fits = topic == SEAL_TOPIC and to_json(from_json(state, Seal)) == state
            else:
                fits = state.startswith(to_json({"topic": str(topic)})[:-1])
                fits = fits and decode(state).stream == stream
            if not fits or version != versions[stream]:
                yield commit, f"a row of {stream} is filed under the wrong stream, version or topic"
                return

    # Aggregates

    def campaign(self, as_of: int | None = None) -> Campaign:
        """The campaign. Its `commit` is the head that every other read is held to."""
        head = as_of and Head(as_of, decode(next(self.commits(as_of)).lines[0]).moment)
        return self._aggregate(Campaign, self._load(CAMPAIGN, Lineage(), NEVER, head or None))

    def open_battles(self, campaign: Campaign) -> list[Battle]:
        """The open battles, found without loading any kingdom."""
        world = self._aggregate(World, self._load(WORLD, campaign.lineage, NEVER, campaign))
        return [self.battle(campaign, id_) for id_ in sorted(world.open_battles)]

    def game(self, campaign: Campaign, before: Moment = NEVER) -> Game:
        """The game as it stood when a step opened or, by default, now."""
        # A draft's campaign may be a commit ahead of the file, and has no seal to be kept under.
        if not self._cache or before != NEVER or not self.has_commit(campaign.commit):
            return self.stored_game(campaign, before)
        with explaining_failures(self.name):
            rebuilds = self._app.pragma("schema_version")  # a rebuild drops the snapshots' table
        if (game := self._cache.caught_up(self, rebuilds, campaign)) is None:
            game = self.stored_game(campaign)
            self._cache.keep(self, rebuilds, campaign, game)
        return game

    def stored_game(self, campaign: Campaign, before: Moment = NEVER) -> Game:
        """The game as the snapshots and the events after them give it, whatever is cached."""
        loaded = self._load_game(campaign, before)
        return Game({s.originator_id: self._aggregate(Holder, s) for s in loaded})

    def battle(self, campaign: Campaign, id_: str) -> Battle:
        """Any battle, be it open or over."""
        snapshot = self._load(f"battle/{id_}", campaign.lineage, NEVER, campaign)
        return self._aggregate(Battle, snapshot)

    def _aggregate(self, kind: type[A], snapshot: Snapshot | None) -> A:
        if snapshot is None or not isinstance(snapshot.aggregate, kind):
            raise Damaged(f"{self.name} holds no {kind.__name__.lower()} where one should be")
        return snapshot.aggregate

    def _load_game(self, campaign: Campaign, before: Moment) -> list[Snapshot]:
        world = self._load(WORLD, campaign.lineage, before, campaign)
        if world is None:
            return []
        with explaining_failures(self.name):
            streams = self._app.streams_under("kingdom/")
        streams += [f"battle/{id_}" for id_ in self._aggregate(World, world).open_battles]
        others = (self._load(stream, campaign.lineage, before, campaign) for stream in streams)
        return [world, *filter(None, others)]

    def _load(
        self, stream: str, lineage: Lineage, before: Moment, head: Campaign | Head | None
    ) -> Snapshot | None:
        def project(loaded: Snapshot | None, rows: Iterable[Row | Snapshot]) -> Snapshot | None:
            for row in rows:
                if isinstance(row, Snapshot):
                    loaded = row
                    continue
                event = decode(row.state)
                if head and event.commit > head.commit:
                    break
                if not lineage.stands(event):
                    continue
                if event.moment >= before:
                    break
                if loaded is None:
                    first = Campaign.begin(event) if stream == CAMPAIGN else begin(event)
                    loaded = Snapshot(stream, row.originator_version, first)
                else:
                    loaded.aggregate.evolve(event)
                    loaded.originator_version = row.originator_version
            return loaded

        snapshots = BranchSnapshots(
            self._app, lineage, min(before, head.moment) if head else before
        )
        repository = Repository(self._paged, snapshot_store=snapshots)
        with explaining_failures(self.name), suppress(AggregateNotFoundError):
            return cast(Snapshot, repository.get(stream, projector_func=cast(Any, project)))
        return None

    # Snapshots

    def take_snapshots(self, campaign: Campaign, moments: Iterable[Moment]) -> None:
        """Snapshot every aggregate as each of these steps opened."""
        branch, previous = campaign.lineage.branch, campaign.last_resolved.moment
        for moment in moments:
            taken = [(branch, snapshot) for snapshot in self._load_game(campaign, moment)]
            # The record is never rewound, so its snapshots serve every branch.
            taken += [(0, s) for s in [self._load(CAMPAIGN, Lineage(), moment, campaign)] if s]
            with explaining_failures(self.name):
                snapshots.shelve(self._app, taken, moment, previous)

    def rebuild_snapshots(self) -> int:
        with explaining_failures(self.name):
            snapshots.clear(self._app)
        return self.retake_snapshots(self.campaign(), Moment(0))

    def retake_snapshots(self, campaign: Campaign, after: Moment) -> int:
        moments = [step.moment for step in campaign.steps if step.moment > after]
        kept = [m for m in moments if snapshots.is_kept(m, campaign.last_resolved.moment)]
        self.take_snapshots(campaign, kept)
        return len(kept)
