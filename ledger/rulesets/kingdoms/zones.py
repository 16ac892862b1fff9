"""Movement in a fight, by zones. The rest of combat is the base game's, and the GM's to run."""

from msgspec.structs import replace

from ledger.core.base.audience import EVERYONE
from ledger.core.base.errors import Refused
from ledger.core.base.names import counted, slug, unknown
from ledger.core.base.rules import Impossible
from ledger.core.maps.grid import Grid, Square
from ledger.core.rulebook.clerk import Clerk
from ledger.rulesets.kingdoms import atlas, rules
from ledger.rulesets.kingdoms.holdings import Arena, Character, Foe
from ledger.rulesets.kingdoms.scene import Scene
from ledger.rulesets.kingdoms.tables import Tables

ENTRANCE = "A1"


def _arena(clerk: Clerk, at: str) -> Arena:
    arena = clerk.game.world.get(Arena, Arena(at, "", 0, 0).id)
    if arena is None:
        raise Impossible(rules.ARENA, f"No fight is mapped at {atlas.name(clerk, at)}.")
    return arena


def _zone(arena: Arena, name: str) -> str:
    try:
        return Grid(arena.columns, arena.rows).square(name)
    except Refused:
        size = f"{arena.columns} x {arena.rows}"
        raise Impossible(rules.ARENA, f"{name} is not among these {size} zones.") from None


def _cross(clerk: Clerk, name: str, spd: int, start: str, end: str) -> str:
    """Check a move, and put it in words."""
    one, other = Square.read(start), Square.read(end)
    steps = abs(one.column - other.column) + abs(one.row - other.row)
    allowed = clerk.tables(Tables).zones_a_turn(spd)
    if steps > allowed:
        far = f"{end} is {counted(steps, 'zone')} from {start}"
        raise Impossible(rules.ZONES, f"{far}, and at SPD {spd} {name} can cross {allowed}.")
    return f"{name} moves from {start} to {end}."


def open_fight(clerk: Clerk, at: str, size: str) -> None:
    (columns, rows), most = Grid.read(size), clerk.tables(Tables).zones.most_across
    arena = Arena(at, atlas.location(clerk, at).name, columns, rows)
    if max(columns, rows) > most:
        raise Impossible(rules.ARENA, f"A fight has {most} x {most} zones at most.")
    if arena.id in clerk.game.world.holdings:
        raise Impossible(rules.ARENA, f"A fight is mapped at {arena.place} already.")
    text = f"{arena}. Characters enter at {ENTRANCE}."
    clerk.add(clerk.game.world, arena, rules.ARENA, text, to=EVERYONE)


def close_fight(clerk: Clerk, at: str) -> None:
    arena = _arena(clerk, at)
    clerk.remove(clerk.game.world, arena, rules.ARENA, f"The fight at {arena.place} is over.")
    for kingdom in clerk.game.kingdoms:
        for who in kingdom.all(Character):
            if who.at == at and who.zone:
                clerk.change(kingdom, replace(who, zone=""), rules.ARENA)


def add_foe(clerk: Clerk, at: str, name: str, spd: int, zone: str) -> None:
    arena = _arena(clerk, at)
    if any(slug(foe.name) == slug(name) for foe in arena.foes):
        raise Impossible(rules.ARENA, f"{name} is in this fight already.")
    foe = Foe(name, spd, _zone(arena, zone))
    text = f"{name} enters in {foe.zone}, at SPD {spd}."
    clerk.change(clerk.game.world, replace(arena, foes=(*arena.foes, foe)), rules.ARENA, text)


def _foe(arena: Arena, name: str) -> Foe:
    foe = next((each for each in arena.foes if slug(each.name) == slug(name)), None)
    if foe is None:
        raise Refused(unknown("foe", name, (each.name for each in arena.foes)))
    return foe


def fell_foe(clerk: Clerk, at: str, name: str) -> None:
    arena = _arena(clerk, at)
    foe = _foe(arena, name)
    left = replace(arena, foes=tuple(each for each in arena.foes if each is not foe))
    clerk.change(clerk.game.world, left, rules.ARENA, f"{foe.name} is out of the fight.")


def move_foe(clerk: Clerk, at: str, name: str, zone: str) -> None:
    arena = _arena(clerk, at)
    foe = _foe(arena, name)
    moved = replace(foe, zone=_zone(arena, zone))
    text = _cross(clerk, foe.name, foe.spd, foe.zone, moved.zone)
    foes = tuple(moved if each is foe else each for each in arena.foes)
    clerk.change(clerk.game.world, replace(arena, foes=foes), rules.ZONES, text)


def _zone_around(scene: Scene, who: Character, zone: str) -> str:
    if who.under_way:
        raise Impossible(rules.ARENA, f"{who.name} is {who.where}.")
    return _zone(_arena(scene.clerk, who.at), zone)


def stand(scene: Scene, who: Character, zone: str) -> None:
    placed = replace(who, zone=_zone_around(scene, who, zone))
    scene.change(placed, rules.ARENA, f"{who.name} stands in {placed.zone}.")


def dash(scene: Scene, who: Character, zone: str) -> None:
    end = _zone_around(scene, who, zone)
    if who.spd is None:
        raise Impossible(rules.ZONES, f"The GM has not entered a SPD for {who.name}.")
    text = _cross(scene.clerk, who.name, who.spd, who.zone or ENTRANCE, end)
    if not scene.is_first(f"dash/{who.id}"):
        raise Impossible(rules.ZONE_STEPS, f"{who.name} has moved in this turn already.")
    scene.change(replace(who, zone=end), rules.ZONES, text)
