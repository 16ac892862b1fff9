"""A game, read under its rules."""

from collections.abc import Iterator
from typing import Any, TypeVar

from ledger.core import slots
from ledger.core.audience import sees
from ledger.core.codec import typed
from ledger.core.contract import Figure, Track
from ledger.core.errors import Refused
from ledger.core.game import Game, Kingdom
from ledger.core.grammar import Vocabulary
from ledger.core.mix import Mix
from ledger.core.names import match, unknown
from ledger.core.shapes import Shape

S = TypeVar("S", bound=Shape)


def check_visible(kingdom: Kingdom, viewer: str) -> None:
    if not sees(viewer, kingdom.sheet):
        raise Refused(f"{kingdom.name}'s sheet is hidden from {viewer} by the fog")


class Scope:
    def __init__(self, game: Game, mix: Mix) -> None:
        self.game = game
        self.mix = mix
        self._typed_tables: dict[type, tuple[object, Any]] = {}

    def tables(self, kind: type[S]) -> S:
        """A ruleset's tables as they stand now."""
        stored = self.game.world.tables
        made_from, tables = self._typed_tables.get(kind, (None, None))
        if made_from is not stored:
            id_ = next(id_ for id_, ruleset in self.mix.rulesets.items() if ruleset.tables is kind)
            tables = typed(stored.get(id_), kind)
            self._typed_tables[kind] = (stored, tables)
        result: S = tables
        return result

    @property
    def tracks(self) -> dict[str, Track]:
        return {track.id: track for track in self.mix.realm.tracks(self)} if self.mix.realm else {}

    def track(self, name: str) -> Track:
        tracks = self.tracks
        if found := match(name, tracks):
            return tracks[found]
        raise Refused(unknown("track", name, tracks))

    def sheet(self, kingdom: Kingdom, viewer: str) -> list[Track]:
        """The tracks on a kingdom's sheet. An NPC has only those that have been posted to."""
        check_visible(kingdom, viewer)
        return [
            track
            for track in self.tracks.values()
            if track.id in kingdom.tracks or not (track.hidden_until_used or kingdom.npc)
        ]

    def figures(self, kingdom: Kingdom) -> list[Figure]:
        return list(self.mix.realm.figures(self, kingdom)) if self.mix.realm else []

    def words(self, kingdom: Kingdom | None) -> Vocabulary:
        """What a kingdom's orders may name or, with none, the GM's decrees."""
        return {
            "text": slots.TEXT,
            "count": slots.COUNT,
            "amount": slots.AMOUNT,
            "realm": slots.one_of("kingdom", {k.id: k.name for k in self.game.kingdoms}),
            **(self.mix.realm.words(self, kingdom) if self.mix.realm else {}),
        }

    def broken_invariants(self) -> Iterator[str]:
        tracks = self.tracks
        for kingdom in self.game.kingdoms:
            for track in (tracks[id_] for id_ in kingdom.tracks if id_ in tracks):
                value = kingdom[track.id]
                if track.floor is not None and value < track.floor:
                    yield f"{kingdom.name}'s {track.name} is below {track.floor}"
                if track.cap and value > track.cap.of(self, kingdom).value:
                    yield f"{kingdom.name}'s {track.name} is over its cap"
        if self.mix.realm:
            yield from self.mix.realm.invariants(self)
