"""Finding armies, and changing what is in them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from ledger.core.base.names import match, slug, unknown
from ledger.core.base.rules import Impossible, Rule
from ledger.core.kit.wars import wars_of
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.holdings.land import Square
from ledger.rulesets.fko.holdings.profiles import Profile, Unit
from ledger.rulesets.fko.holdings.war import Army, Errand, King
from ledger.rulesets.fko.land import travel
from ledger.rulesets.fko.land.atlas import Atlas
from ledger.rulesets.fko.tables import Tables

T = TypeVar("T")
Units = tuple[Unit, ...]


def pick(what: str, name: str, known: Mapping[str, T], rule: Rule) -> T:
    """One of some things by its name. An order may name what the order before it has made."""
    by_id = {slug(each): thing for each, thing in known.items()}
    if found := match(name, by_id) or match(slug(name).removeprefix("the-"), by_id):
        return by_id[found]
    reason = unknown(what, name, known)
    stop = "" if reason.endswith("?") else "."
    raise Impossible(rule, reason[0].upper() + reason[1:] + stop)


def named(kingdom: Kingdom, name: str) -> Army:
    return pick("army", name, {army.name: army for army in kingdom.all(Army)}, rules.ARMY)


def obedient(kingdom: Kingdom, name: str) -> Army:
    army = named(kingdom, name)
    if army.routed:
        raise Impossible(rules.ROUT, f"{army.name} is in flight, and heeds no orders.")
    return army


def unspent(kingdom: Kingdom, name: str, turn: int) -> Army:
    """The army of that name, if it has not yet had its move by landing or by battering."""
    army = obedient(kingdom, name)
    if army.marched == turn:
        raise Impossible(rules.MARCH, f"{army.name} has had its move in this turn.")
    return army


def find(kingdom: Kingdom, name: str) -> Army | None:
    return kingdom.get(Army, Army(name, "", 0).id)


def at(kingdom: Kingdom, square: str) -> list[Army]:
    return [army for army in kingdom.all(Army) if army.at == square]


def enemies(scope: Scope, kingdom: Kingdom) -> list[Kingdom]:
    parties = (id_ for war in wars_of(scope.game, kingdom.id) for id_ in war.parties)
    return [scope.game.kingdom(id_) for id_ in sorted(parties) if id_ != kingdom.id]


def hostile_squares(scope: Scope, kingdom: Kingdom) -> set[str]:
    return {army.at for enemy in enemies(scope, kingdom) for army in enemy.all(Army)}


def admits(tables: Tables, army: Army) -> Callable[[Square], bool]:
    """The test of whether an army can enter a square."""
    if army.ships:
        return lambda square: tables.terrain[square.terrain].water or "harbor" in square.works
    wheeled = bool(army.engines)

    def on_land(square: Square) -> bool:
        roadless = not {"road", "stone-road"}.intersection(square.works)
        barred = wheeled and roadless and tables.terrain[square.terrain].bars_siege
        return travel.passable(tables, square) and not barred

    return on_land


def errand_of(kingdom: Kingdom, army: Army) -> Errand:
    return kingdom.get(Errand, Errand(army.name).id) or Errand(army.name)


def entrust(clerk: Clerk, kingdom: Kingdom, errand: Errand, rule: Rule, text: str = "") -> None:
    """Record an army's errand in secret. One with nothing in it is not kept."""
    empty = errand == Errand(errand.army)
    if errand.id in kingdom.holdings:
        (clerk.remove if empty else clerk.change)(kingdom, errand, rule, text)
    elif not empty:
        clerk.add(kingdom, errand, rule, text, to=kingdom.keepers)
    elif text:
        clerk.inform(kingdom, kingdom.keepers, rule, text)


def tallied(units: Iterable[Unit]) -> Units:
    """The units with those that are alike made one, and without any that come to nothing."""
    counts: Counter[Profile] = Counter()
    for unit in units:
        counts[unit.profile] += unit.count
    return tuple(Unit(profile, count) for profile, count in counts.items() if count > 0)


def less(units: Units, taken: Iterable[Unit]) -> Units:
    return tallied([*units, *(Unit(unit.profile, -unit.count) for unit in taken)])


def drafted(units: Iterable[Unit], people: int) -> Units:
    """The units that make up so many people: soldiers before wizards and crews."""
    taken = []
    for unit in sorted(units, key=lambda unit: (unit.profile.role != "soldiers", -unit.count)):
        if people > 0 and unit.people:
            taken.append(Unit(unit.profile, min(unit.count, -(-people // unit.profile.people))))
            people -= taken[-1].people
    return tuple(taken)


def reinforced(army: Army, units: Units, morale: int) -> Army:
    """The army with more units, and with its morale at the average by heads."""
    come = sum(unit.people for unit in units)
    if heads := army.people + come:
        army = replace(army, morale=(army.morale * army.people + morale * come) // heads)
    return replace(army, units=tallied([*army.units, *units]))


def store(clerk: Clerk, kingdom: Kingdom, army: Army, rule: Rule, text: str = "") -> None:
    if army.units or army.king:
        clerk.put(kingdom, army, rule, text)
    else:
        dissolve(clerk, kingdom, army, rule, text)


def dissolve(clerk: Clerk, kingdom: Kingdom, army: Army, rule: Rule, text: str = "") -> None:
    """Remove an army. Its leaders go home, and any body that it carried is left where it stood."""
    clerk.remove(kingdom, army, rule, text)
    entrust(clerk, kingdom, Errand(army.name), rule)
    for owner in map(clerk.game.kingdom, army.bodies):
        if (king := owner.get(King, "king")) and king.bearer == kingdom.id:
            clerk.change(owner, replace(king, lies=army.at, bearer=""), rules.FALLEN)


def garrison(scope: Scope, kingdom: Kingdom, at: str, name: str) -> Army:
    """The army of that name in a square, or a new one, numbered if the name is in use elsewhere."""
    for candidate in (name, *(f"{name} {n}" for n in range(2, len(kingdom.holdings) + 3))):
        army = find(kingdom, candidate)
        if army is None or (army.at == at and not army.routed):
            break
    return army or Army(candidate, at, scope.tables(Tables).morale.most)


def check_holds(army: Army) -> None:
    if army.ships and army.room < 0:
        reason = f"The holds of {army.name} would be overfull by {-army.room}."
        raise Impossible(rules.FLEET, reason)


def check_footing(clerk: Clerk, army: Army) -> None:
    square = Atlas.of(clerk).get(army.at)
    if square and not admits(clerk.tables(Tables), army)(square):
        raise Impossible(
            rules.MARCH, f"{army.name} cannot stand on the {square.terrain} at {army.at}."
        )
    check_holds(army)
