"""The game as it was last loaded, kept for a process that outlives one call."""

from collections.abc import Iterator
from itertools import filterfalse, islice
from typing import NamedTuple

from ledger.core.events.codec import decode, is_of_the_record
from ledger.core.events.envelope import Event, Moment
from ledger.core.state.campaign import Campaign
from ledger.core.state.game import Game
from ledger.store.source import Source


class _Kept(NamedTuple):
    commit: int
    seal: str
    step: Moment
    branch: int
    rebuilds: int
    game: Game


class GameCache:
    """One game that threads may share. It is replaced whole, and callers get copies to evolve."""

    def __init__(self) -> None:
        self._kept: _Kept | None = None

    def caught_up(self, source: Source, rebuilds: int, campaign: Campaign) -> Game | None:
        """The game at the campaign's head, if the kept one leads there.

        A later step is quicker to load from its snapshots, and a correction rewinds the game.
        """
        kept = self._kept
        if not kept or kept.commit > campaign.commit:
            return None
        if (kept.step, kept.branch) != (campaign.moment, campaign.lineage.branch):
            return None
        # The snapshots that it came from may have been rebuilt because they were wrong.
        if kept.rebuilds != rebuilds:
            return None
        # The file may have been put back from a backup, and have gone another way since.
        if source.seal(kept.commit).seal != kept.seal:
            return None
        if kept.commit == campaign.commit:
            return kept.game.copy()
        game = kept.game.after(_outcomes(source, kept.commit + 1, campaign.commit))
        self.keep(source, rebuilds, campaign, game)
        return game

    def keep(self, source: Source, rebuilds: int, campaign: Campaign, game: Game) -> None:
        seal, branch = source.seal(campaign.commit).seal, campaign.lineage.branch
        self._kept = _Kept(campaign.commit, seal, campaign.moment, branch, rebuilds, game.copy())


def _outcomes(source: Source, first: int, last: int) -> Iterator[Event]:
    for commit in islice(source.commits(first), last - first + 1):
        yield from map(decode, filterfalse(is_of_the_record, commit.lines))
