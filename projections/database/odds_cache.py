"""A battle's odds, which cost too much to work out for every audience and every rebuild."""

from sqlite_utils import Database

from ledger.core.base.audience import EVERYONE, PUBLIC
from ledger.core.events.envelope import Event
from ledger.core.kit.odds import QUICK, reckon, standing
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Battle, Kingdom
from projections.database.rows import OddsRow
from projections.database.writer import stored


class OddsCache:
    """Odds by viewer, and by the event that began the battle's first round."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, str], list[OddsRow]] = {}

    def recall(self, db: Database, viewer: str) -> None:
        """Keep the odds of an outdated database: a correction changes nothing before its fork."""
        found: dict[tuple[str, str], list[OddsRow]] = {}
        for row in stored(db, OddsRow, order_by="rowid"):
            found.setdefault((viewer, row.event), []).append(row)
        self._known |= found

    def rows(self, scope: Scope, battle: Battle, eve: Event) -> list[OddsRow]:
        """Each side's chance on what the viewer knows or, in an open battle, what all know."""
        if recalled := self._known.get((scope.viewer, eve.id)):
            return recalled
        if battle.audience == EVERYONE:
            scope = _public_part(scope)
        if (key := (scope.viewer, eve.id)) not in self._known:
            odds = reckon(scope, eve.moment, standing(battle.id), QUICK)
            chances = {side: odds.chances[side] for side in battle.sides}
            self._known[key] = [
                OddsRow(battle.id, side, float(chance.value), str(chance), odds.method, eve.id)
                for side, chance in chances.items()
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
