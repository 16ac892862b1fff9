"""Which armies a kingdom can see, and how they are drawn on its map."""

from msgspec.structs import replace

from ledger.core.base.audience import GM
from ledger.core.kit.sightings import sightings, survey
from ledger.core.maps.charts import Chart, Mark, Place
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.realm.sight import in_sight
from ledger.rulesets.fko.war import rules
from ledger.rulesets.fko.war.holdings import Army, Banner


def banner(army: Army) -> Banner:
    return Banner(army.name, army.at, army.people, sum(u.count for u in army.ships), army.king)


def look_out(clerk: Clerk) -> None:
    if not clerk.game.world.fog:
        return
    abroad = [(kingdom.id, army) for kingdom in clerk.realms for army in kingdom.all(Army)]
    for observer in (kingdom for kingdom in clerk.realms if not kingdom.npc):
        strangers = [(owner, army) for owner, army in abroad if owner != observer.id]
        seen = in_sight(clerk, observer) if strangers else set()
        near = ((owner, banner(army)) for owner, army in strangers if army.at in seen)
        survey(clerk, observer, Banner, near, rules.SCOUTING, announce=True)


def strangers(scope: Scope, kingdom: Kingdom) -> list[tuple[str, Banner]]:
    """The armies of others that it knows of, each with its owner."""
    if scope.game.world.fog:
        return [(seen.owner, seen.holding) for seen in sightings(kingdom, Banner)]
    others = (other for other in scope.game.kingdoms if other.id != kingdom.id)
    return [(other.id, banner(army)) for other in others for army in other.all(Army)]


def chart(scope: Scope, drawn: Chart | None) -> Chart | None:
    if drawn is None:
        return None
    known = [(kingdom.id, banner(army)) for kingdom in scope.realms for army in kingdom.all(Army)]
    if scope.game.world.fog and scope.viewer != GM:
        known += (seen for kingdom in scope.realms for seen in strangers(scope, kingdom))
    places = {place.id: place for place in drawn.places}
    for owner, each in known:
        place = places.get(each.at) or Place(each.at, tint=drawn.elsewhere)
        mark = Mark("fleet" if each.ships else "army", str(each), owner)
        places[each.at] = replace(place, marks=(*place.marks, mark))
    return replace(drawn, places=tuple(places.values()))
