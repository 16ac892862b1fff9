"""Crossing the map, for settlers and armies alike."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from heapq import heappop, heappush

from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.realm.atlas import Atlas, distance, place
from ledger.rulesets.fko.realm.holdings import Square
from ledger.rulesets.fko.tables import Tables

FULL = 100  # percent
_MOST_SEARCHED = 4_000  # squares, so that a goal beyond the sea does not cost a search of the world

Admits = Callable[[Square], bool]


def speed(tables: Tables, modifiers: Modifiers, terrain: str) -> Fraction:
    """As a percentage."""
    pace = modifiers.value(f"{terrain}-speed", tables.terrain[terrain].speed)
    if pace < FULL:
        pace = min(modifiers.value("slow-terrain-speed", pace), Fraction(FULL))
    return max(pace, Fraction(1))


def morale(tables: Tables, modifiers: Modifiers, terrain: str) -> Fraction:
    """How fast morale falls there, as a percentage."""
    rate = modifiers.value(f"{terrain}-morale", tables.terrain[terrain].morale)
    return modifiers.value("terrain-morale", rate)


def road_bonus(tables: Tables, modifiers: Modifiers, square: Square) -> Fraction:
    if "stone-road" in square.works:
        return modifiers.value("stone-road-bonus", tables.roads.stone_road_bonus)
    return Fraction(tables.roads.road_bonus if "road" in square.works else 0)


def passable(tables: Tables, square: Square) -> bool:
    """On foot."""
    return not tables.terrain[square.terrain].water or "bridge" in square.works


def plan(
    known: Atlas, tables: Tables, modifiers: Modifiers, start: str, goal: str, admits: Admits
) -> list[str]:
    """The quickest way that is known, less its start. Unexplored land is taken to be open."""
    tolls: dict[str, int] = {}  # in hundredths of a square, since whole numbers search faster
    frontier, before = [(0, 0, 0, start, start)], dict[str, str]()
    end = place(goal)
    while frontier and goal not in before and len(before) < _MOST_SEARCHED:
        _, _, spent, here, last = heappop(frontier)
        if here in before:
            continue
        before[here] = last
        for onward in known.around(here):
            square = known.get(onward)
            if onward in before or (square and not admits(square)):
                continue
            if square and square.terrain not in tolls:
                tolls[square.terrain] = FULL * FULL // speed(tables, modifiers, square.terrain)
            cost = spent + (tolls[square.terrain] if square else FULL)
            column, row = place(onward)
            straightness = abs(column - end.column) + abs(row - end.row)
            guess = cost + FULL * distance(onward, goal)
            heappush(frontier, (guess, straightness, cost, onward, here))
    way = [goal] if goal in before else [start]
    while way[-1] != start:
        way.append(before[way[-1]])
    return way[-2::-1]


def march(
    atlas: Atlas,
    known: Atlas,
    tables: Tables,
    modifiers: Modifiers,
    start: str,
    goal: str,
    points: Fraction | int,
    admits: Admits | None = None,
) -> list[str]:
    """The squares entered in one turn. The way is planned on `known` and walked on `atlas`."""
    admits = admits or (lambda square: passable(tables, square))
    way = plan(known, tables, modifiers, start, goal, admits)
    return walk(atlas, tables, modifiers, way, points, admits)


def walk(
    atlas: Atlas,
    tables: Tables,
    modifiers: Modifiers,
    way: Sequence[str],
    points: Fraction | int,
    admits: Admits,
) -> list[str]:
    """As much of a way as one turn allows: always its first square, if that can be entered."""
    entered: list[str] = []
    spent, bonuses = Fraction(0), []
    for at in way:
        square = atlas.get(at)
        if square is None or not admits(square):
            break
        spent += FULL / speed(tables, modifiers, square.terrain)
        bonuses.append(road_bonus(tables, modifiers, square))
        if entered and spent > points + min(bonuses):
            break
        entered.append(at)
    return entered
