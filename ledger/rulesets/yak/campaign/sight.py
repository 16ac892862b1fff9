"""What is known of others' armies, and the armies and forts on the map."""

from msgspec.structs import replace

from ledger.core.base.amounts import term
from ledger.core.base.audience import GM
from ledger.core.base.names import counted
from ledger.core.base.rules import Impossible
from ledger.core.kit.sightings import sightings, survey
from ledger.core.maps import paths
from ledger.core.maps.charts import Chart, Mark, Place
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import difficulty, rules
from ledger.rulesets.yak.campaign import orders
from ledger.rulesets.yak.campaign.forces import Army, Banner, Walls, leader
from ledger.rulesets.yak.campaign.line import Line, draw_up
from ledger.rulesets.yak.campaign.roster import find, roll_logistics
from ledger.rulesets.yak.campaign.theatre import armies, commanded, strongholds, theatre, ways
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import profile, roster

_Banners = list[tuple[str, Banner]]  # each with its owner


def _lines(scope: Scope) -> list[tuple[Kingdom, Line]]:
    camps: dict[tuple[str, str], list[Army]] = {}
    for kingdom, army in armies(scope):
        camps.setdefault((kingdom.id, army.at), []).append(army)
    owned = ((scope.game.kingdom(owner), camp) for (owner, _), camp in camps.items())
    return [(kingdom, draw_up(kingdom, camp)) for kingdom, camp in owned]


def _afield(scope: Scope) -> _Banners:
    """A garrison shows none, so a turn with no army in the field can be checked by anyone.

    Nor does a wing, or the enemy would look for it in the line of battle.
    """
    homes = {(town.owner, at) for at, town in strongholds(scope).items()}
    leaders = ((kingdom, line.armies[0]) for kingdom, line in _lines(scope))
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
    """A trial turn lacks what there is to see."""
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


def scouting(scope: Scope, army: Army) -> int:
    """Scouts do not add up."""
    tables = scope.tables(Tables)
    return max((profile(tables, stack.unit).scouting for stack in army.stacks), default=0)


def scout(clerk: Clerk, kingdom: Kingdom, order: orders.Scout) -> None:
    """Units that their plan would hide are not counted: only a search in battle finds those."""
    tables, army = clerk.tables(Tables), find(clerk, kingdom, order.army)
    if army.scouted == clerk.turn:
        raise Impossible(rules.SCOUTING, f"{army.name} has scouted this turn already.")
    clerk.change(kingdom, replace(army, scouted=clerk.turn), rules.SCOUTING)
    skill = difficulty.logistics(tables, leader(kingdom, army, "march"))
    terms = skill, term("scouts", scouting(clerk, army))
    roll = roll_logistics(clerk, kingdom, army, "scouting", rules.SCOUTING, terms)
    if roll < tables.logistics.scouting_target:
        clerk.tell(kingdom, rules.SCOUTING, "The riders come back with nothing sure.")
        return
    days = theatre(clerk).days(clerk)
    reach = {r.places[-1] for r in paths.routes(army.at, lambda at: ways(clerk, kingdom, at), days)}
    news = []
    for owner, line in _lines(clerk):
        for other in line.armies if owner is not kingdom and line.armies[0].at in reach else ():
            seen = line.part_of(other, line.in_sight)
            if seen or other.ships:
                has = f"{counted(other.ships, 'ship')} and " * bool(other.ships) + roster(seen)
                news.append(f"{owner.name}'s {other.name} is at {other.place}, with {has}.")
    clerk.tell(kingdom, rules.SCOUTING, " ".join(news) or "No other army is within a march.")


def draw(scope: Scope, chart: Chart | None) -> Chart | None:
    if chart is None:
        return None
    marks: dict[str, list[Mark]] = {}
    own = commanded(scope)
    for kingdom, army in armies(scope):
        mark = Mark("fleet" if army.ships else "army", f"{army.name}: {roster(army.stacks)}")
        marks.setdefault(army.at, []).append(replace(mark, owner=kingdom.id))
    others = (realm for realm in scope.game.kingdoms if realm not in own)
    banners = [(realm.id, banner) for realm in others for banner in realm.all(Banner)]
    if scope.game.world.fog and scope.viewer != GM:
        banners = [pair for kingdom in own for pair in known_banners(scope, kingdom)]
    for owner, banner in banners:
        marks.setdefault(banner.at, []).append(Mark("army", banner.name, owner))
    for kingdom in scope.game.kingdoms:
        for walls in kingdom.all(Walls):
            marks.setdefault(walls.at, []).append(Mark("fort", str(walls), kingdom.id))
    places = [replace(p, marks=(*p.marks, *marks.pop(p.id, ()))) for p in chart.places]
    places += [Place(at, tint=chart.elsewhere, marks=tuple(own)) for at, own in marks.items()]
    return replace(chart, places=tuple(places))
