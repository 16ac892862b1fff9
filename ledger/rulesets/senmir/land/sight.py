"""What a kingdom knows of the map. Under fog it sees its own squares and those that touch them."""

from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

from msgspec.structs import replace

from ledger.core.base.audience import GM, GM_ONLY
from ledger.core.kit.phases import players
from ledger.core.kit.sightings import Seen, sightings, survey
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import rules
from ledger.rulesets.senmir.holdings import Land, Obstacle, Settlement
from ledger.rulesets.senmir.land.squares import border

OnMap = TypeVar("OnMap", bound=Land | Settlement | Obstacle)


def known(scope: Scope, kind: type[OnMap], viewer: str | None = None) -> dict[str, Seen[OnMap]]:
    """The things of a kind that a viewer knows of, by square. The scope's viewer is the default."""
    game = scope.game
    observer = game.streams.get(f"kingdom/{viewer or scope.viewer}")
    if game.world.fog and isinstance(observer, Kingdom):
        found = sightings(observer, kind) + [Seen(observer.id, own) for own in observer.all(kind)]
    else:
        found = [Seen("", each) for each in game.world.all(kind)]
        found += [Seen(realm.id, each) for realm in game.kingdoms for each in realm.all(kind)]
    return {seen.holding.at: seen for seen in found}


def look_around(clerk: Clerk) -> None:
    """Bring every player's sightings up to date. A trial turn lacks what there is to see."""
    if not clerk.game.world.fog or clerk.viewer != GM:
        return
    squares, obstacles = known(clerk, Land), known(clerk, Obstacle)
    settlements = {
        at: Seen(owner, replace(town, next_capital=False, buildings=(), works=None))
        for at, (owner, town, _) in known(clerk, Settlement).items()
    }
    for kingdom in players(clerk):
        in_sight = border(clerk, kingdom)
        _survey(clerk, kingdom, Land, squares, in_sight)
        _survey(clerk, kingdom, Settlement, settlements, in_sight)
        _survey(clerk, kingdom, Obstacle, obstacles, in_sight)


def _survey(
    clerk: Clerk,
    kingdom: Kingdom,
    kind: type[OnMap],
    everything: dict[str, Seen[OnMap]],
    squares: list[str],
) -> None:
    found = [(seen.owner, seen.holding) for at in squares if (seen := everything.get(at))]
    survey(clerk, kingdom, kind, found, rules.SIGHT, announce=True)


def behind_the_fog(clerk: Clerk) -> AbstractContextManager[None]:
    """A block that fog keeps to the GM, for a question that would show where land lies."""
    return clerk.because(within=GM_ONLY) if clerk.game.world.fog else nullcontext()
