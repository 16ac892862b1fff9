"""One audience's database, taken from its cursor to the head of the ledger."""

import sqlite3
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress

from ledger.access.view import View
from ledger.core.events.codec import Damaged
from ledger.core.events.envelope import CAMPAIGN, WORLD, Event
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Game
from ledger.release import VERSION
from ledger.store.seals import Seal
from projections.database.event_rows import Rows
from projections.database.game_rows import Books, Fold
from projections.database.odds_cache import Bookie
from projections.database.pictures import deflated, inflated
from projections.database.schema import SCHEMA
from projections.database.writer import Writer
from projections.telling.sentences import Teller


def basis(view: View, viewer: str) -> str:
    """All but the record that the rows depend on. When it changes, they are written anew."""
    revisions = ",".join(f"{id_}={number}" for id_, number in view.mix.latest.items())
    return f"{viewer} {SCHEMA} {VERSION} {revisions} {view.narrowed(viewer).epoch}"


def branch_built(connection: sqlite3.Connection, view: View, viewer: str) -> int | None:
    """The branch that a database holds, if it was built on this basis from this very record."""
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = '_cursor'").fetchone():
        return None
    if connection.execute("SELECT basis FROM _cursor").fetchall() != [(basis(view, viewer),)]:
        return None
    [(branch, commit, seal)] = connection.execute("SELECT branch, [commit], seal FROM _cursor")
    with suppress(Damaged):
        if commit <= (view.head or commit) and view.seal(commit).seal == seal:
            return int(branch)
    return None


class Projector:
    """The view is the widest to be had. Only what is public is read from its campaign."""

    def __init__(
        self, connection: sqlite3.Connection, view: View, viewer: str, bookie: Bookie
    ) -> None:
        self._view = view
        self._viewer = viewer
        self._writer = Writer(connection)
        cursor = connection.execute("SELECT [commit], position, fold FROM _cursor").fetchone()
        self.commit: int = cursor[0] if cursor else 0
        # Counts this audience's events. A row number of the ledger would count secrets too.
        self._position: int = cursor[1] if cursor else 0
        fold = inflated(cursor[2], Fold) if cursor else Fold(view.campaign.founded.first_turn)
        self._books = Books(self._writer, view.mix, view.narrowed(viewer).viewer, fold, bookie)
        self._seal: str | None = None
        self._first_world: Scope | None = None

    def take(self, seal: Seal, every_event: Sequence[Event]) -> None:
        if seal.commit <= self.commit:
            return
        shows, stands = self._view.campaign.shows, self._view.campaign.lineage.stands
        events = [event for event in every_event if shows(self._viewer, event)]
        self._writer.put(
            "commits", id=seal.commit, at=seal.at, seal=seal.seal, previous=seal.previous
        )
        for position, event in enumerate(events, self._position + 1):
            if event.stream != CAMPAIGN and stands(event):
                self._books.book(event, position)
        # Told by the game as this commit left it, so that it matters not when the update runs.
        rows = Rows(self._writer, Teller(self._scope(events)), events, seal.seal)
        for position, event in enumerate(events, self._position + 1):
            standing = stands(event)
            rows.write(event, position, standing, standing or self._was_final(event))
        self._position += len(events)
        self.commit, self._seal = seal.commit, seal.seal

    def _was_final(self, event: Event) -> bool:
        """Whether a superseded outcome's step had been resolved, and so was ever told with it."""
        steps = self._view.campaign.steps
        step = steps[bisect_left(steps, event.moment, key=lambda step: step.moment)]
        return step.resolved is not None and not any(
            event.commit < commit < step.resolved and (marker.turn, marker.step) <= event.moment
            for commit, marker in self._view.campaign.corrections
        )

    def _scope(self, events: Sequence[Event]) -> Scope:
        """If the set-up itself was corrected, its first outcomes serve until the new ones come."""
        if WORLD in self._books.game.streams:
            return self._books.scope
        if self._first_world is None:
            game = Game.fold(event for event in events if event.stream != CAMPAIGN)
            self._first_world = Scope(game, self._view.mix, self._books.scope.viewer)
        return self._first_world

    def finish(self) -> None:
        if self._seal is None:
            return
        campaign, founded = self._view.campaign, self._view.campaign.founded
        head = {"commit": self.commit, "seal": self._seal}
        ending = campaign.affairs.ending
        self._books.as_it_stands(campaign.moment.turn, campaign.seats)
        self._writer.put(
            "campaign",
            name=founded.name,
            about=founded.about,
            gm=founded.gm,
            rules=", ".join(founded.rules),
            fog=founded.fog,
            repeatable_dice=founded.repeatable_dice,
            audience=self._viewer,
            unsealed=campaign.affairs.unsealed,
            result=ending and f"{founded.gm} {Teller(self._books.scope).act(ending)}",
            checkpoint=self._view.latest_checkpoint,
            first_turn=founded.first_turn,
            open_turn=campaign.moment.turn,
            open_step=campaign.moment.step,
            **head,
        )
        self._writer.put(
            "_cursor",
            basis=basis(self._view, self._viewer),
            branch=campaign.lineage.branch,
            position=self._position,
            fold=deflated(self._books.fold),
            **head,
        )
