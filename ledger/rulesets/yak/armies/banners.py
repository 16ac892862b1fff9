"""Banners, which are all that a kingdom sees of the armies of others."""

from ledger.core.base.audience import GM
from ledger.core.kit.sightings import sightings, survey
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.armies.line import Line, draw_up
from ledger.rulesets.yak.holdings import Army, Banner
from ledger.rulesets.yak.realm.theatre import armies, strongholds, theatre

_Banners = list[tuple[str, Banner]]  # each with its owner


def battle_lines(scope: Scope) -> list[tuple[Kingdom, Line]]:
    """Each kingdom's armies in each place, drawn up together."""
    camps: dict[tuple[str, str], list[Army]] = {}
    for kingdom, army in armies(scope):
        camps.setdefault((kingdom.id, army.at), []).append(army)
    owned = ((scope.game.kingdom(owner), camp) for (owner, _), camp in camps.items())
    return [(kingdom, draw_up(kingdom, camp)) for kingdom, camp in owned]


def _afield(scope: Scope) -> _Banners:
    """The banners of the armies in the field.

    A garrison shows none, so a turn with no army in the field can be checked by anyone. Nor does a
    wing, or the enemy would look for it in the line of battle.
    """
    homes = {(town.owner, at) for at, town in strongholds(scope).items()}
    leaders = ((kingdom, line.armies[0]) for kingdom, line in battle_lines(scope))
    return [
        (kingdom.id, Banner(army.name, army.at, army.place))
        for kingdom, army in leaders
        if (kingdom.id, army.at) not in homes
    ]


def known_banners(scope: Scope, kingdom: Kingdom) -> _Banners:
    """Others' armies, as a kingdom knows them. An NPC knows of all."""
    if scope.game.world.fog and not kingdom.npc:
        return [(seen.owner, seen.holding) for seen in sightings(kingdom, Banner)]
    if scope.game.world.fog:
        return [(owner, banner) for owner, banner in _afield(scope) if owner != kingdom.id]
    others = (realm for realm in scope.game.kingdoms if realm is not kingdom)
    return [(realm.id, banner) for realm in others for banner in realm.all(Banner)]


def show_banners(clerk: Clerk) -> None:
    """Bring the banners up to date, except in a trial turn, which lacks what there is to see."""
    if clerk.viewer != GM:
        return
    afield = _afield(clerk)
    for kingdom in clerk.game.kingdoms:
        if not clerk.game.world.fog:
            _fly(clerk, kingdom, afield)
        elif not (kingdom.npc or kingdom.retired):
            seen = _in_sight(clerk, kingdom, afield)
            survey(clerk, kingdom, Banner, seen, rules.SIGHT, announce=True)


def _fly(clerk: Clerk, kingdom: Kingdom, afield: _Banners) -> None:
    now = {banner.id: banner for owner, banner in afield if owner == kingdom.id}
    for banner in kingdom.all(Banner):
        if banner.id not in now:
            clerk.remove(kingdom, banner, rules.SIGHT, f"The banner of {banner.name} is furled.")
    for id_, banner in sorted(now.items()):
        if (old := kingdom.get(Banner, id_)) is None or old.at != banner.at:
            text = (
                f"The banner of {banner.name} {'moves to' if old else 'flies at'} {banner.place}."
            )
            clerk.put(kingdom, banner, rules.SIGHT, text)


def _in_sight(scope: Scope, kingdom: Kingdom, afield: _Banners) -> _Banners:
    land, camps = theatre(scope), {army.at for army in kingdom.all(Army)}

    def is_watched(at: str) -> bool:
        near = (at, *(onward for onward, _ in land.ways(scope, at)))
        return any(each in camps or land.owner(scope, each) == kingdom.id for each in near)

    return [(owner, each) for owner, each in afield if owner != kingdom.id and is_watched(each.at)]
