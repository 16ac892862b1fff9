"""Crossing the map, for settlers and armies alike.

The search is not that of `maps.paths`: it chooses differently between ways that cost the same,
and the way that is chosen is an outcome.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from heapq import heappop, heappush

from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.land import Square
from ledger.rulesets.fko.land.atlas import Atlas, place
from ledger.rulesets.fko.tables import Tables

FULL = 100  # percent
_MOST_SEARCHED = 4_000  # squares, so that a goal beyond the sea does not cost a search of the world
_USUAL_PACE = 3
_OPEN_LAND = Square("plains")
_BEST_ROAD = Square("plains", works=("road", "stone-road"))

Admits = Callable[[Square], bool]


def speed(tables: Tables, modifiers: Modifiers, terrain: str) -> Fraction:
    """How fast a terrain is crossed, as a percentage."""
    pace = modifiers.value(f"{terrain}-speed", tables.terrain[terrain].speed)
    if pace < FULL:
        pace = min(modifiers.value("slow-terrain-speed", pace), Fraction(FULL))
    return max(pace, Fraction(1))


def morale(tables: Tables, modifiers: Modifiers, terrain: str) -> Fraction:
    """How fast morale falls on a terrain, as a percentage."""
    rate = modifiers.value(f"{terrain}-morale", tables.terrain[terrain].morale)
    return modifiers.value("terrain-morale", rate)


def road_bonus(tables: Tables, modifiers: Modifiers, square: Square) -> Fraction:
    if "stone-road" in square.works:
        return modifiers.value("stone-road-bonus", tables.roads.stone_road_bonus)
    return Fraction(tables.roads.road_bonus if "road" in square.works else 0)


def passable(tables: Tables, square: Square) -> bool:
    """Whether a square can be crossed on foot."""
    return not tables.terrain[square.terrain].water or "bridge" in square.works


def plan(
    known: Atlas,
    tables: Tables,
    modifiers: Modifiers,
    start: str,
    goal: str,
    admits: Admits,
    points: Fraction | int = _USUAL_PACE,
) -> list[str]:
    """The quickest way that is known, less its start. Unexplored land is taken to be open.

    A road's bonus needs a whole turn's march on roads, which no toll for a square can say. So a
    way that keeps to them is sought apart, and taken if it arrives in an earlier turn.
    """

    @cache
    def crossing(terrain: str) -> int:
        return FULL * FULL // speed(tables, modifiers, terrain)

    def by_land(square: Square) -> int:
        return crossing(square.terrain)

    def by_road(square: Square) -> int:
        return by_land(square) * points // (points + road_bonus(tables, modifiers, square))

    def turns(way: list[str]) -> int:
        hopeful, count = Atlas(known.grid, lambda at: known.get(at) or _OPEN_LAND), 0
        while way:
            way = way[len(walk(hopeful, tables, modifiers, way, points, lambda _: True)) :]
            count += 1
        return count

    direct = search(known, start, goal, admits, by_land)
    paved = any("road" in known.works(near) for near in known.around(start))
    if not (paved and points > 0 and len(direct) > 1):
        return direct
    highway = search(known, start, goal, admits, by_road, by_road(_BEST_ROAD))
    return direct if highway in ([], direct) else min(direct, highway, key=turns)


def search(
    known: Atlas,
    start: str,
    goal: str,
    admits: Admits,
    toll: Callable[[Square], int],
    least_toll: int = FULL,
) -> list[str]:
    """The cheapest way. Tolls are in hundredths of a square, since whole numbers search faster."""
    if (square := known.get(goal)) and not admits(square):
        return []
    end, tolls = place(goal), dict[tuple[str, tuple[str, ...]], int]()

    @cache
    def entering(at: str) -> tuple[int, int, int] | None:
        """A square's toll, the least then left to pay, and how far it is off the straight way."""
        square, price = known.get(at), FULL
        if square:
            if not admits(square):
                return None
            kind = square.terrain, square.works
            price = tolls.get(kind) or tolls.setdefault(kind, toll(square))
        column, row = place(at)
        across, down = abs(column - end.column), abs(row - end.row)
        return price, least_toll * max(across, down), across + down

    frontier, before = [(0, 0, 0, start, start)], dict[str, str]()
    while frontier and goal not in before and len(before) < _MOST_SEARCHED:
        _, _, spent, here, last = heappop(frontier)
        if here in before:
            continue
        before[here] = last
        for onward in known.around(here):
            if onward not in before and (step := entering(onward)):
                price, left, straightness = step
                heappush(
                    frontier, (spent + price + left, straightness, spent + price, onward, here)
                )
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
    way = plan(known, tables, modifiers, start, goal, admits, points)
    return walk(atlas, tables, modifiers, way, points, admits)


def walk(
    atlas: Atlas,
    tables: Tables,
    modifiers: Modifiers,
    way: Sequence[str],
    points: Fraction | int,
    admits: Admits,
) -> list[str]:
    """The part of a way that one turn allows: always its first square, if that can be entered."""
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
