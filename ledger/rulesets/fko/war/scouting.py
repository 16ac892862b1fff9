"""Which armies a kingdom can see."""

from ledger.core.kit.phases import players
from ledger.core.kit.sightings import sightings, survey
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.holdings.war import Army, Banner
from ledger.rulesets.fko.land.sight import in_sight


def banner(army: Army) -> Banner:
    return Banner(army.name, army.at, army.people, sum(u.count for u in army.ships), army.king)


def look_out(clerk: Clerk) -> None:
    if not clerk.game.world.fog:
        return
    abroad = [(kingdom.id, army) for kingdom in clerk.realms for army in kingdom.all(Army)]
    for observer in players(clerk):
        strangers = [(owner, army) for owner, army in abroad if owner != observer.id]
        seen = in_sight(clerk, observer) if strangers else set()
        near = ((owner, banner(army)) for owner, army in strangers if army.at in seen)
        survey(clerk, observer, Banner, near, rules.SCOUTING, announce=True)


def strangers(scope: Scope, kingdom: Kingdom) -> list[tuple[str, Banner]]:
    """The armies of others that a kingdom knows of, each with its owner."""
    if scope.game.world.fog:
        return [(seen.owner, seen.holding) for seen in sightings(kingdom, Banner)]
    others = (other for other in scope.game.kingdoms if other.id != kingdom.id)
    return [(other.id, banner(army)) for other in others for army in other.all(Army)]
