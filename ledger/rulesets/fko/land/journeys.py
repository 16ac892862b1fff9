"""The settlers' month: their travel, its dangers, and the cities that they found."""

from msgspec.structs import replace

from ledger.core.base.names import listed
from ledger.core.base.rules import Impossible
from ledger.core.kit.phases import players, separately
from ledger.core.kit.wars import wars_of
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import forces
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.land import Settler, domain_of
from ledger.rulesets.fko.land import borders, quest, settlers, sight, travel
from ledger.rulesets.fko.land.atlas import Atlas
from ledger.rulesets.fko.land.rivals import by_precedence
from ledger.rulesets.fko.tables import Tables


def settle(clerk: Clerk) -> None:
    """Move the settlers, note where everyone has been, found cities, and search for Seeds."""
    atlas, walked = Atlas.of(clerk), dict[str, list[str]]()
    marched = {kingdom.id: forces.trails(clerk, kingdom) for kingdom in clerk.realms}
    for kingdom in separately(clerk, players(clerk)):
        waylay(clerk, kingdom)
        walked[kingdom.id] = []
        for settler in kingdom.all(Settler):
            with clerk.because(kingdom.origin(settler, "goal")):
                walked[kingdom.id] += _journey(clerk, atlas, kingdom, settler)
        waylay(clerk, kingdom)
        trodden = (*walked[kingdom.id], *marched[kingdom.id])
        sight.reveal(clerk, atlas, kingdom, sight.with_neighbours(clerk, trodden))
    sight.keep_watch(clerk, marched, walked)
    founders = filter(_arrived, clerk.realms)
    sites = {kingdom.id: _claims(clerk, atlas, kingdom) for kingdom in founders}
    for kingdom in by_precedence(clerk, sites, "cities"):
        for settler in _arrived(kingdom):
            with clerk.because(kingdom.origin(settler, "goal")):
                _found(clerk, kingdom, settler)
    searched = {
        id_: {*walked[id_], *marched[id_], *domain_of(clerk.game.kingdom(id_)).squares}
        for id_ in walked
    }
    quest.search(clerk, searched)


def _journey(clerk: Clerk, atlas: Atlas, kingdom: Kingdom, settler: Settler) -> list[str]:
    """Travel for a turn, by sea and then by land. Return the squares entered on foot."""
    if settler.aboard and not _sail(clerk, atlas, kingdom, settler):
        return []
    settler = settlers.named(kingdom, settler.name)
    if not settler.goal:
        return []
    tables, modifiers = clerk.tables(Tables), Modifiers.of(clerk, kingdom)
    speed = modifiers.value("settler-speed", tables.cities.settler_speed)
    known, goal = Atlas.known_to(clerk, kingdom), settler.goal
    way = travel.march(atlas, known, tables, modifiers, settler.at, goal, speed)
    at = way[-1] if way else settler.at
    if at == goal:
        text, onward = f"reach {at}", goal if settler.founds else None
    elif way or settler.aboard:
        text, onward = f"are at {at}, on their way to {goal}", goal
    else:
        text, onward = f"can find no way from {at} to {goal}, and await orders", None
    moved = replace(
        settler,
        at=at,
        goal=onward,
        founds=settler.founds and bool(onward),
        aboard=None if way or at == goal else settler.aboard,
    )
    if moved != settler:
        clerk.change(kingdom, moved, rules.SETTLER_WAY, f"The {settler.name} settlers {text}.")
    return way


def _sail(clerk: Clerk, atlas: Atlas, kingdom: Kingdom, settler: Settler) -> bool:
    """Keep settlers with their fleet, and return whether they are still alive."""
    fleet = next((f for f in forces.fleets(kingdom) if f.id == settler.aboard), None)
    square = atlas.get(settler.at)
    if fleet is None and square and not travel.passable(clerk.tables(Tables), square):
        text = f"The {settler.name} settlers are lost with their ships."
        clerk.remove(kingdom, settler, rules.SETTLER_LOST, text)
        return False
    now = replace(settler, at=fleet.at if fleet else settler.at, aboard=fleet and fleet.id)
    if now != settler:
        text = f"The {now.name} settlers are {'aboard ship' if fleet else 'ashore'} at {now.at}."
        clerk.change(kingdom, now, rules.SETTLER_WAY, text)
    return True


def waylay(clerk: Clerk, kingdom: Kingdom) -> None:
    """Destroy any settlers on land who have no guard and share their square with an enemy."""
    for settler in kingdom.all(Settler):
        if settler.aboard or forces.soldiers_at(kingdom, settler.at):
            continue
        sides = {side for war in wars_of(clerk.game, kingdom.id) for side in war.parties}
        for enemy in map(clerk.game.kingdom, sorted(sides - {kingdom.id})):
            if forces.soldiers_at(enemy, settler.at):
                text = f"{enemy.name} destroys {kingdom.name}'s settlers at {settler.at}."
                clerk.remove(kingdom, settler, rules.SETTLER_LOST, text)
                if clerk.game.world.fog:
                    clerk.tell(enemy, rules.SETTLER_LOST, text)
                break


def _arrived(kingdom: Kingdom) -> list[Settler]:
    return [each for each in kingdom.all(Settler) if each.founds and each.at == each.goal]


def _claims(clerk: Clerk, atlas: Atlas, kingdom: Kingdom) -> set[str]:
    """The squares that a kingdom's new cities would take, if nobody else founded one."""
    tables, known = clerk.tables(Tables), Atlas.known_to(clerk, kingdom)
    return {
        at
        for settler in _arrived(kingdom)
        for at in borders.claim_around(tables, atlas, known, settler.at, settler.claims)
    }


def _found(clerk: Clerk, kingdom: Kingdom, settler: Settler) -> None:
    tables, atlas = clerk.tables(Tables), Atlas.of(clerk)
    try:
        borders.check_site(tables, atlas, kingdom, settler.at)
    except Impossible as failure:
        idle = Settler(settler.name, settler.at, settler.people)
        clerk.change(kingdom, idle, failure.rule, f"{settler.name} is not founded. {failure}")
        return
    known = Atlas.known_to(clerk, kingdom)
    squares = borders.claim_around(tables, atlas, known, settler.at, settler.claims)
    clerk.remove(kingdom, settler, rules.CITY, f"The {settler.name} settlers unpack for good.")
    borders.found_city(clerk, kingdom, settler.name, squares)
    if missed := [at for at in settler.claims if at not in domain_of(kingdom).squares]:
        why = f"a city takes {tables.cities.squares} free squares that join it side to side"
        clerk.tell(kingdom, rules.CITY, f"{listed(missed)} could not be had: {why}.")
    sight.reveal(clerk, Atlas.of(clerk), kingdom, sight.with_neighbours(clerk, squares))
