"""Moving a block of soldiers across the field."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.rules import Impossible
from ledger.rulesets.fko.war import rules
from ledger.rulesets.fko.war.battle import stealth
from ledger.rulesets.fko.war.battle.field import Field, Fight
from ledger.rulesets.fko.war.battle.geometry import Box
from ledger.rulesets.fko.war.battle.holdings import Troop
from ledger.rulesets.fko.war.tables import Formation

_STEPS = ((0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1))
_MOST_TRIED = 1_000  # places, before a unit settles for the nearest that it has found

Shortfall = Callable[[Box], int]  # the squares by which a place falls short of the goal


class Stride(NamedTuple):
    """Where a move would end."""

    box: Box
    feet: int  # carried over to the next round
    arrived: bool
    run: int  # the feet of it, if it was straight and unhindered
    way: list[Box]  # each place that it passes


def near(target: Box, squares: int) -> Shortfall:
    return lambda box: max(box.gap(target) - squares, 0)


def onto(goal: Box) -> Shortfall:
    return lambda box: max(abs(box.x - goal.x), abs(box.y - goal.y))


def homeward(field: Field, troop: Troop) -> Shortfall:
    last = field.ground.rows - troop.box.deep + 1
    return lambda box: box.y - 1 if field.side(troop.side).edge == "north" else last - box.y


def stride(field: Field, troop: Troop, short: Shortfall, moves: int) -> Stride:
    """Friends can be passed through, but not stood upon. A hidden foe is simply run into."""
    speed = max(troop.profile.speed + field.bonus(troop, "combat-speed"), 0)
    friends = [each.box for each in field.standing(troop.side) if each.id != troop.id]
    lurking = [foe.box for foe in field.foes(troop) if foe.hidden]
    path = _path(field, troop, short, friends)
    feet, scale = troop.feet + speed * moves, field.ground.scale
    end, spent, steps = troop.box, 0, 0
    for number, (cost, box) in enumerate(path, 1):
        if cost * scale > feet or not all(map(box.gap, lurking)):
            break
        if all(map(box.gap, friends)):
            end, spent, steps = box, cost, number
    straight = spent == steps == onto(end)(troop.box)
    left = feet - spent * scale if steps < len(path) and scale > field.combat.square else 0
    return Stride(
        end, left, not short(end), spent * scale * straight, [box for _, box in path[:steps]]
    )


def _path(
    field: Field, troop: Troop, short: Shortfall, friends: list[Box]
) -> list[tuple[int, Box]]:
    """The cheapest way to the goal, or else toward it, with the cost so far at each step."""
    start, land, bounds, cliff = troop.box, field.land, field.ground.bounds, field.combat.cliff
    cliffs = [box for box, level in land.heights if level >= cliff]
    aloft = land.elevation(start) >= cliff
    walls = [*land.rocks, *(foe.box for foe in field.foes(troop) if not foe.hidden)]
    walls += [] if aloft else [box for box in cliffs if start.gap(box)]
    came: dict[Box, tuple[int, Box]] = {start: (0, start)}
    frontier, best = [(0, short(start), 0, start)], (short(start), start)
    while frontier and best[0] and len(came) < _MOST_TRIED:
        _, left, _, here = heappop(frontier)
        if left < best[0] and all(map(here.gap, friends)):
            best = (left, here)
        for east, south in _STEPS:
            box = here.at(here.x + east, here.y + south)
            if box in came or not (box.within(bounds) and all(map(box.gap, walls))):
                continue
            if not cliffs or (land.elevation(box) >= cliff) == aloft:
                cost, left = came[here][0] + land.going(box), short(box)
                came[box] = (cost, here)
                heappush(frontier, (cost + left, left, len(came), box))
    path, here = [], best[1]
    while here != start:
        path.append((came[here][0], here))
        here = came[here][1]
    return path[::-1]


def move(fight: Fight, troop: Troop, to: Stride, charging: bool = False) -> Troop:
    charged = charging and to.arrived and to.run >= fight.combat.charge_run
    moved = replace(troop, box=to.box, feet=to.feet, charged=charged)
    if moved != troop:
        text = f"{fight.name(troop)} moves to {to.box}." * (to.box != troop.box)
        fight.update(moved, rules.ROUND, text)
        stealth.uncover(fight, moved, to.way)
    return fight.troops[troop.id]


def form(fight: Fight, troop: Troop, formation: Formation, wide: int) -> None:
    if troop.profile.role != "soldiers":
        raise Impossible(rules.FORMATION, "only soldiers have formations")
    others = [each for each in fight.troops.values() if each.id != troop.id]
    box = _room(fight, replace(troop, formation=formation), wide, others)
    text = f"{fight.name(troop)} takes {formation} formation, {box.wide} by {box.deep} squares."
    fight.update(replace(troop, formation=formation, box=box), rules.FORMATION, text)
    stealth.uncover(fight)


def split(fight: Fight, troop: Troop, count: int) -> None:
    own = fight.fielded(troop.side)
    if troop.profile.role != "soldiers" or count >= troop.count or troop.hidden:
        raise Impossible(rules.SPLIT, f"it is not a unit of over {count} soldiers in the open")
    if len(own) >= fight.combat.most_units:
        raise Impossible(rules.SPLIT, f"a side has at most {fight.combat.most_units} units")
    others = [each for each in fight.troops.values() if each.id != troop.id]
    rest = replace(troop, hp=troop.hp - count, most_hp=troop.most_hp - count)
    rest = replace(rest, box=_room(fight, rest, 0, others))
    part = replace(troop, number=len(own) + 1, hp=count, most_hp=count)
    part = replace(part, box=_room(fight, part, 0, [*others, rest]))
    fight.update(rest, rules.SPLIT)
    text = f"{count} leave {fight.name(troop)}, as unit {part.number} at {part.box}."
    fight.enter(part, rules.SPLIT, text)
    stealth.uncover(fight)


def _room(field: Field, troop: Troop, wide: int, others: list[Troop]) -> Box:
    if box := field.room(troop, wide, others):
        return box
    raise Impossible(rules.FORMATION, "there is no room")
