"""Moving a block of soldiers across the field."""

from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.base.rules import Impossible
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.battle import stealth
from ledger.rulesets.fko.battle.field import Field, Fight
from ledger.rulesets.fko.battle.routes import route
from ledger.rulesets.fko.holdings.battle import Troop
from ledger.rulesets.fko.holdings.boxes import Box
from ledger.rulesets.fko.tables.war import Formation


class Stride(NamedTuple):
    """Where a move would end."""

    box: Box
    feet: int  # carried over to the next round
    arrived: bool
    run: int  # the feet of it, if it was straight and unhindered
    way: list[Box]  # each place that it passes


# A goal is the places where a unit's north-west corner would have arrived.


def near(troop: Troop, target: Troop, squares: int) -> Box:
    return troop.box.places_near(target.box, squares)


def homeward(field: Field, troop: Troop) -> Box:
    last = field.ground.rows - troop.box.deep + 1
    return Box(1, 1 if field.side(troop.side).edge == "north" else last, field.ground.columns)


def stride(field: Field, troop: Troop, goal: Box, moves: int) -> Stride:
    """Work out a unit's move toward a goal.

    Friends can be passed through, but not stood upon. A hidden foe is simply run into.
    """
    speed = max(troop.profile.speed + field.bonus(troop, "combat-speed"), 0)
    friends = tuple(t.box for t in field.standing(troop.side) if t.number != troop.number)
    lurking = [foe.box for foe in field.foes(troop) if foe.hidden]
    seen = tuple(foe.box for foe in field.foes(troop) if not foe.hidden)
    path = route(field.land, troop.box, goal, seen, friends)
    feet, scale = troop.feet + speed * moves, field.ground.scale
    end, spent, steps = troop.box, 0, 0
    for number, (cost, box) in enumerate(path, 1):
        if cost * scale > feet or not all(map(box.gap, lurking)):
            break
        if all(map(box.gap, friends)):
            end, spent, steps = box, cost, number
    straight = spent == steps == max(abs(end.x - troop.box.x), abs(end.y - troop.box.y))
    left = feet - spent * scale if steps < len(path) and scale > field.combat.square else 0
    way = [box for _, box in path[:steps]]
    return Stride(end, left, goal.holds((end.x, end.y)), spent * scale if straight else 0, way)


def move(fight: Fight, troop: Troop, to: Stride, charging: bool = False) -> Troop:
    charged = charging and to.arrived and to.run >= fight.combat.charge_run
    moved = replace(troop, box=to.box, feet=to.feet, charged=charged)
    if moved != troop:
        text = f"{fight.name(troop)} moves to {to.box}." if to.box != troop.box else ""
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
        raise Impossible(rules.UNIT_SPLIT, f"it is not a unit of over {count} soldiers in the open")
    if len(own) >= fight.combat.most_units:
        raise Impossible(rules.UNIT_SPLIT, f"a side has at most {fight.combat.most_units} units")
    others = [each for each in fight.troops.values() if each.id != troop.id]
    rest = replace(troop, hp=troop.hp - count, most_hp=troop.most_hp - count)
    rest = replace(rest, box=_room(fight, rest, 0, others))
    part = replace(troop, number=len(own) + 1, hp=count, most_hp=count)
    part = replace(part, box=_room(fight, part, 0, [*others, rest]))
    fight.update(rest, rules.UNIT_SPLIT)
    text = f"{count} leave {fight.name(troop)}, as unit {part.number} at {part.box}."
    fight.enter(part, rules.UNIT_SPLIT, text)
    stealth.uncover(fight)


def _room(field: Field, troop: Troop, wide: int, others: list[Troop]) -> Box:
    if box := field.room(troop, wide, others):
        return box
    raise Impossible(rules.FORMATION, "there is no room")
