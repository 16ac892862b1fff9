"""Armies on the move. All march at once, a square at a time, until they meet an enemy."""

from itertools import combinations, count

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.base.names import listed
from ledger.core.kit.wars import War, war_between
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.land import City, Works, domain_of
from ledger.rulesets.fko.holdings.profiles import roll_call
from ledger.rulesets.fko.holdings.war import Army
from ledger.rulesets.fko.kings import rulers
from ledger.rulesets.fko.land import travel
from ledger.rulesets.fko.land.atlas import Atlas, distance, place
from ledger.rulesets.fko.military import armies
from ledger.rulesets.fko.tables import Tables


class _Column(Struct):
    kingdom: Kingdom
    army: Army
    trail: list[str]  # from where it set out to where it stands
    ahead: list[str]
    met: bool = False


def pace(scope: Scope, kingdom: Kingdom, army: Army) -> int:
    """An army's squares in a turn: those of its slowest unit, or of its slowest ship."""
    if army.ships:
        return min(unit.profile.march for unit in army.ships)
    paces = [unit.profile.march for unit in army.units]
    if army.king and (king := rulers.ruler(kingdom)) and king.profile:
        paces.append(king.profile.march)
    return int(Modifiers.of(scope, kingdom).value("march", min(paces, default=1)))


def refuges(scope: Scope, kingdom: Kingdom, army: Army) -> list[str]:
    """Where an army could flee to, nearest first: safe cities or harbors, or else its own land."""
    danger = armies.hostile_squares(scope, kingdom)
    if army.ships:
        havens = [[works.at for works in kingdom.all(Works) if "harbor" in works.built]]
    else:
        havens = [[city.at for city in kingdom.all(City)], list(domain_of(kingdom).squares)]
    safe = next(filter(None, ([at for at in each if at not in danger] for each in havens)), [])
    return sorted(safe, key=lambda at: (distance(army.at, at), place(at)))


def march_all(clerk: Clerk) -> None:
    atlas = Atlas.of(clerk)
    columns = [
        _Column(kingdom, army, [army.at], _way(clerk, atlas, kingdom, army))
        for kingdom in clerk.realms
        for army in kingdom.all(Army)
    ]
    embattled = {id_ for war in clerk.game.world.all(War) for id_ in war.parties}
    foes = [
        (one, other)
        for one, other in combinations((c for c in columns if c.kingdom.id in embattled), 2)
        if (one.ahead or other.ahead) and war_between(clerk.game, one.kingdom.id, other.kingdom.id)
    ]
    setting_out = [column for column in columns if column.ahead]
    for step in count(1):
        for pair in (pair for pair in foes if pair[0].trail[-1] == pair[1].trail[-1]):
            _halt(*pair)
        for number, (one, other) in enumerate(foes):
            if one.ahead[:1] == other.trail[-1:] and other.ahead[:1] == one.trail[-1:]:
                _halt(min(one, other, key=lambda c: _haste(clerk, c, foes[number], step)))
        if not (moving := [column for column in columns if column.ahead]):
            break
        for column in moving:
            column.trail.append(column.ahead.pop(0))
    for column in setting_out:
        with clerk.because():
            _arrive(clerk, atlas, column)


def _halt(*columns: _Column) -> None:
    for column in columns:
        column.ahead, column.met = [], True


def _haste(clerk: Clerk, column: _Column, pair: tuple[_Column, _Column], step: int) -> int:
    """Roll for one of two that would pass through each other. The slower is caught where it is."""
    foe = next(each for each in pair if each is not column)
    address = f"march/{column.kingdom.id}/{column.army.id}/{step}/{foe.kingdom.id}/{foe.army.id}"
    with clerk.because():
        text = f"{column.army.name} races to meet the enemy"
        return clerk.roll("1d20", address, rules.MEETING, text, column.kingdom).total


def _way(clerk: Clerk, atlas: Atlas, kingdom: Kingdom, army: Army) -> list[str]:
    """The squares that an army would enter in this turn, if it met nobody."""
    errand = armies.errand_of(kingdom, army)
    goals = refuges(clerk, kingdom, army)[:1] if army.routed else list(errand.goals)
    if not goals or clerk.turn in (army.marched, army.policed):
        return []
    tables, modifiers = clerk.tables(Tables), Modifiers.of(clerk, kingdom)
    known, admits = (
        atlas if kingdom.npc else Atlas.known_to(clerk, kingdom),
        armies.admits(tables, army),
    )
    route = [army.at]
    for goal in goals:
        route += travel.plan(known, tables, modifiers, route[-1], goal, admits)
        if route[-1] != goal:
            break
    way = travel.walk(atlas, tables, modifiers, route[1:], pace(clerk, kingdom, army), admits)
    if not (way or army.routed):
        text = f"{army.name} finds no way on from {army.at} to {goals[-1]}."
        armies.entrust(clerk, kingdom, replace(errand, goals=()), rules.MARCH, text)
    return way


def _arrive(clerk: Clerk, atlas: Atlas, column: _Column) -> None:
    kingdom, army, entered = column.kingdom, column.army, column.trail[1:]
    errand = armies.errand_of(kingdom, army)
    causes = [kingdom.origin(errand, "goals")] if errand.goals else []
    with clerk.because(*causes):
        if not entered:
            clerk.tell(kingdom, rules.MEETING, f"The enemy holds {army.name} at {army.at}.")
            return
        verb = "flees" if army.routed else "sails" if army.ships else "marches"
        through = f" by {listed(entered[:-1])}" if len(entered) > 1 else ""
        text = f"{army.name} {verb} from {army.at}{through} to {entered[-1]}"
        met = ", and meets the enemy" if column.met else ""
        army = replace(army, at=entered[-1], marched=clerk.turn, trail=tuple(column.trail))
        clerk.change(kingdom, army, rules.MARCH, f"{text}{met}.")
        goals = errand.goals
        for at in column.trail:
            if goals[:1] == (at,):
                goals = goals[1:]
        if goals != errand.goals:
            armies.entrust(clerk, kingdom, replace(errand, goals=goals), rules.MARCH)
    _brave_beasts(clerk, atlas, kingdom, army)


def _brave_beasts(clerk: Clerk, atlas: Atlas, kingdom: Kingdom, army: Army) -> None:
    """Roll for an attack by the first wild herd that an army has passed on its march."""
    tables = clerk.tables(Tables)
    goods = ((at, good) for at in army.trail[1:] if (sq := atlas.get(at)) for good in sq.goods)
    herds = [(at, good) for at, good in goods if good in tables.exotics]
    wild = [each for each in herds if not Modifiers.of(clerk, kingdom).has(f"{each[1]}-tamed")]
    if not wild or not army.people:
        return
    (at, beast), table = wild[0], tables.campaigning
    text = f"Whether the wild {beast} at {at} attacks {army.name}, on {table.beast_attack} or less"
    roll = clerk.roll("1d100", f"beasts/{kingdom.id}/{army.id}", rules.BEASTS, text, kingdom)
    soldiers = (unit for unit in army.units if unit.profile.role == "soldiers")
    lost = armies.drafted(
        soldiers, tables.exotics[beast].hit_dice * table.beast_victims_per_hit_die
    )
    if roll.total <= table.beast_attack and lost:
        text = f"The {beast} kills {roll_call(lost)} of {army.name}."
        mauled = replace(army, units=armies.less(army.units, lost))
        armies.store(clerk, kingdom, mauled, rules.BEASTS, text)
