"""Settlers: raising them, their journey, and the cities that they found."""

from msgspec import structs

from ledger.core.base.amounts import Term, total
from ledger.core.base.names import listed, slug, unknown
from ledger.core.base.rules import Impossible
from ledger.core.kit.wars import wars_of
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import forces
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.realm import land, orders, rules, sight, tracks, travel
from ledger.rulesets.fko.realm.atlas import Atlas, distance, nearest_city
from ledger.rulesets.fko.realm.holdings import City, Settler, capital_of, domain_of
from ledger.rulesets.fko.tables import Tables


def price(tables: Tables, modifiers: Modifiers) -> tuple[Term, ...]:
    terms = modifiers.terms("settler-cost", tables.cities.settler, "settlers")
    return (*terms, Term("rounding", max(int(total(terms)), 0) - total(terms)))


def _find(kingdom: Kingdom, name: str) -> Settler | None:
    return kingdom.get(Settler, Settler(name, "").id)


def _named(kingdom: Kingdom, name: str) -> Settler:
    if settler := _find(kingdom, name):
        return settler
    fault = unknown("band of settlers called", name, (each.name for each in kingdom.all(Settler)))
    raise Impossible(rules.SETTLER, fault[0].upper() + fault[1:])


def gather(clerk: Clerk, kingdom: Kingdom, name: str, at: str | None) -> Settler:
    city = kingdom.get(City, City("", at).id) if at else capital_of(kingdom)
    if city is None:
        raise Impossible(rules.SETTLER, f"{kingdom.name} has no city{f' at {at}' if at else ''}.")
    if _find(kingdom, name) or any(slug(each.name) == slug(name) for each in kingdom.all(City)):
        raise Impossible(rules.SETTLER, f"{kingdom.name} uses the name {name} already.")
    cost = price(clerk.tables(Tables), Modifiers.of(clerk, kingdom))
    tracks.pay(clerk, kingdom, tracks.POPULATION, rules.SETTLER, f"The {name} settlers", *cost)
    settler = Settler(name, city.at, int(total(cost)))
    clerk.add(kingdom, settler, rules.SETTLER, f"The {name} settlers gather in {city.name}.")
    return settler


def send(clerk: Clerk, kingdom: Kingdom, name: str, goal: str) -> None:
    settler, square = _named(kingdom, name), Atlas.known_to(clerk, kingdom).get(goal)
    if square and not travel.passable(clerk.tables(Tables), square):
        raise Impossible(rules.SETTLER_WAY, f"{goal} is {square.terrain}, and has no bridge.")
    bound = structs.replace(settler, goal=goal, founds=False, claims=())
    clerk.change(kingdom, bound, rules.SETTLER, f"The {settler.name} settlers make for {goal}.")


def charter(clerk: Clerk, kingdom: Kingdom, deed: orders.Found) -> None:
    land.check_site(clerk.tables(Tables), Atlas.known_to(clerk, kingdom), kingdom, deed.square)
    nearest = nearest_city(kingdom, deed.square)
    home = nearest.at if nearest else None
    settler = _find(kingdom, deed.name) or gather(clerk, kingdom, deed.name, home)
    bound = structs.replace(settler, goal=deed.square, founds=True, claims=deed.squares)
    text = f"The {settler.name} settlers will found their city at {deed.square}."
    clerk.change(kingdom, bound, rules.SETTLER, text)


def embark(clerk: Clerk, kingdom: Kingdom, name: str) -> None:
    settler = _named(kingdom, name)
    for fleet in forces.fleets(clerk, kingdom):
        others = (each for each in kingdom.all(Settler) if each.id != settler.id)
        room = fleet.room - sum(each.people for each in others if each.aboard == fleet.id)
        if distance(fleet.at, settler.at) <= 1 and room >= settler.people:
            aboard = Settler(settler.name, fleet.at, settler.people, aboard=fleet.id)
            text = f"The {settler.name} settlers board {fleet.name}."
            clerk.change(kingdom, aboard, rules.SETTLER_WAY, text)
            return
    lack = f"No fleet with room for {settler.people} lies at or beside {settler.at}."
    raise Impossible(rules.SETTLER_WAY, lack)


def recall(clerk: Clerk, kingdom: Kingdom, name: str) -> None:
    settler, rule = _named(kingdom, name), rules.SETTLER_WAY
    if settler.at not in domain_of(kingdom).squares:
        raise Impossible(rule, f"The {settler.name} settlers are abroad, at {settler.at}.")
    clerk.remove(kingdom, settler, rule, f"The {settler.name} settlers go home.")
    tracks.gain(clerk, kingdom, tracks.POPULATION, rule, "Settlers return", settler.people)


def journey(clerk: Clerk, atlas: Atlas, kingdom: Kingdom, settler: Settler) -> list[str]:
    """A turn's travel, by sea and then by land. Gives the squares entered on foot."""
    if settler.aboard and not _sail(clerk, atlas, kingdom, settler):
        return []
    settler = _named(kingdom, settler.name)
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
    moved = structs.replace(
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
    """Whether they are still alive."""
    fleet = next((f for f in forces.fleets(clerk, kingdom) if f.id == settler.aboard), None)
    square = atlas.get(settler.at)
    if fleet is None and square and not travel.passable(clerk.tables(Tables), square):
        text = f"The {settler.name} settlers are lost with their ships."
        clerk.remove(kingdom, settler, rules.SETTLER_LOST, text)
        return False
    now = structs.replace(settler, at=fleet.at if fleet else settler.at, aboard=fleet and fleet.id)
    if now != settler:
        text = f"The {now.name} settlers are {'aboard ship' if fleet else 'ashore'} at {now.at}."
        clerk.change(kingdom, now, rules.SETTLER_WAY, text)
    return True


def waylay(clerk: Clerk, kingdom: Kingdom) -> None:
    """Settlers on land with no guard are lost to any enemy who stands in their square."""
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


def arrived(kingdom: Kingdom) -> list[Settler]:
    return [each for each in kingdom.all(Settler) if each.founds and each.at == each.goal]


def claims(clerk: Clerk, atlas: Atlas, kingdom: Kingdom) -> set[str]:
    """The squares that its new cities would take, if nobody else founded one."""
    tables, known = clerk.tables(Tables), Atlas.known_to(clerk, kingdom)
    return {
        at
        for settler in arrived(kingdom)
        for at in land.claim_around(tables, atlas, known, settler.at, settler.claims)
    }


def found(clerk: Clerk, kingdom: Kingdom, settler: Settler) -> None:
    tables, atlas = clerk.tables(Tables), Atlas.of(clerk)
    try:
        land.check_site(tables, atlas, kingdom, settler.at)
    except Impossible as failure:
        idle = Settler(settler.name, settler.at, settler.people)
        clerk.change(kingdom, idle, failure.rule, f"{settler.name} is not founded. {failure}")
        return
    known = Atlas.known_to(clerk, kingdom)
    squares = land.claim_around(tables, atlas, known, settler.at, settler.claims)
    clerk.remove(kingdom, settler, rules.CITY, f"The {settler.name} settlers unpack for good.")
    land.found_city(clerk, kingdom, settler.name, squares)
    if missed := [at for at in settler.claims if at not in domain_of(kingdom).squares]:
        why = f"a city takes {tables.cities.squares} free squares that join it side to side"
        clerk.tell(kingdom, rules.CITY, f"{listed(missed)} could not be had: {why}.")
    sight.reveal(clerk, Atlas.of(clerk), kingdom, sight.with_neighbours(clerk, squares))
