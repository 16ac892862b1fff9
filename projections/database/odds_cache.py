"""A battle's odds, which cost too much to work out for every audience and every rebuild."""

import sqlite3
from typing import NamedTuple

from ledger.core.base.audience import EVERYONE, PUBLIC
from ledger.core.events.envelope import Event
from ledger.core.kit.odds import QUICK, reckon, standing
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Battle, Kingdom


class Quote(NamedTuple):
    kingdom: str
    chance: float
    text: str
    method: str


class Bookie:
    """Odds are kept by viewer, and by the event that began the battle's first round."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, str], list[Quote]] = {}

    def recall(self, connection: sqlite3.Connection, viewer: str) -> None:
        """From a database that a correction has outdated: it changes nothing before its fork."""
        found: dict[tuple[str, str], list[Quote]] = {}
        query = f"SELECT event, {', '.join(Quote._fields)} FROM odds ORDER BY rowid"
        for event, *quote in connection.execute(query):
            found.setdefault((viewer, event), []).append(Quote(*quote))
        self._known |= found

    def quotes(self, scope: Scope, battle: Battle, eve: Event) -> list[Quote]:
        """On what the viewer knows or, for a battle fought in the open, on what everybody does."""
        if recalled := self._known.get((scope.viewer, eve.id)):
            return recalled
        if battle.audience == EVERYONE:
            scope = _public_part(scope)
        if (key := (scope.viewer, eve.id)) not in self._known:
            odds = reckon(scope, eve.moment, standing(battle.id), QUICK)
            self._known[key] = [
                Quote(side, float(odds.chances[side].value), str(odds.chances[side]), odds.method)
                for side in battle.sides
            ]
        return self._known[key]


def _public_part(scope: Scope) -> Scope:
    game = scope.game.copy()
    for holder in game.streams.values():
        holder.holdings = {
            id_: held for id_, held in holder.holdings.items() if held.audience == EVERYONE
        }
        if isinstance(holder, Kingdom):
            holder.tracks = {
                id_: holder[id_]
                for id_, track in scope.tracks.items()
                if id_ in holder.tracks and track.readers(holder) == EVERYONE
            }
    return Scope(game, scope.mix, PUBLIC)
