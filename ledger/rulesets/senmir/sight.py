"""What a kingdom knows of the map. Under fog it sees its own squares and those that touch them."""

from typing import TypeVar

from msgspec.structs import replace

from ledger.core.base.audience import GM
from ledger.core.kit.sightings import Seen, sightings, survey
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import land, rules
from ledger.rulesets.senmir.holdings import Land, Obstacle, Settlement

OnMap = TypeVar("OnMap", bound=Land | Settlement | Obstacle)


def known(scope: Scope, kind: type[OnMap], viewer: str | None = None) -> dict[str, Seen[OnMap]]:
    """By square, those of a kind that a viewer knows of: by default, the scope's own viewer."""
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
    for kingdom in (realm for realm in clerk.realms if not realm.npc):
        border = land.border(clerk, kingdom)
        _survey(clerk, kingdom, Land, squares, border)
        _survey(clerk, kingdom, Settlement, settlements, border)
        _survey(clerk, kingdom, Obstacle, obstacles, border)


def _survey(
    clerk: Clerk,
    kingdom: Kingdom,
    kind: type[OnMap],
    everything: dict[str, Seen[OnMap]],
    border: list[str],
) -> None:
    in_sight = [(seen.owner, seen.holding) for at in border if (seen := everything.get(at))]
    survey(clerk, kingdom, kind, in_sight, rules.SIGHT, announce=True)
