"""A battle's odds, which cost too much to work out once for every audience."""

from ledger.core.audience import EVERYONE, PUBLIC
from ledger.core.events import Moment
from ledger.core.game import Battle, Kingdom
from ledger.core.odds import QUICK, Odds, reckon, standing
from ledger.core.scope import Scope


class Bookie:
    def __init__(self) -> None:
        self._open_to_all: dict[str, Odds] = {}

    def odds(self, scope: Scope, battle: Battle, moment: Moment) -> Odds:
        """On what the viewer knows or, for a battle fought in the open, on what everybody does."""
        if battle.audience != EVERYONE:
            return reckon(scope, moment, standing(battle.id), QUICK)
        if battle.id not in self._open_to_all:
            odds = reckon(_public_part(scope), moment, standing(battle.id), QUICK)
            self._open_to_all[battle.id] = odds
        return self._open_to_all[battle.id]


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
