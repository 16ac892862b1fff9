"""Movement in a fight, by zones. The rest of combat is the base game's, and the GM's to run."""

from msgspec.structs import replace

from ledger.core.base.audience import EVERYONE
from ledger.core.base.errors import Refused
from ledger.core.base.names import counted, slug, unknown
from ledger.core.base.rules import Impossible
from ledger.core.maps.grid import Grid, distance
from ledger.core.rulebook.actions import Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import Arena, Character, Foe
from ledger.rulesets.kingdoms.order_kinds import Act, CharacterDecree
from ledger.rulesets.kingdoms.tables import Tables
from ledger.rulesets.kingdoms.world import atlas

ENTRANCE = "A1"


def open_fight(clerk: Clerk, at: str, size: str) -> None:
    (columns, rows), most = Grid.read(size), clerk.tables(Tables).zones.most_across
    arena = Arena(at, atlas.location(clerk, at).name, columns, rows)
    if max(columns, rows) > most:
        raise Impossible(rules.ARENA, f"A fight has {most} x {most} zones at most.")
    if arena.id in clerk.game.world.holdings:
        raise Impossible(rules.ARENA, f"A fight is mapped at {arena.place} already.")
    text = f"{arena}. Characters enter at {ENTRANCE}."
    clerk.add(clerk.game.world, arena, rules.ARENA, text, to=EVERYONE)


class OpenFight(Decree, frozen=True):
    """Map a fight at a location, in zones."""

    verb = "kingdoms.zones"
    patterns = ("zones <size> at <location>",)
    example = "zones 4x4 at Greyvale 2"

    size: str
    location: str

    def carry_out(self, clerk: Clerk) -> None:
        open_fight(clerk, self.location, self.size)


class CloseFight(Decree, frozen=True):
    """Put away the zones of a fight."""

    verb = "kingdoms.clear"
    patterns = ("clear [the] zones at <location>",)
    example = "clear zones at Greyvale 2"

    location: str

    def carry_out(self, clerk: Clerk) -> None:
        arena = _arena(clerk, self.location)
        clerk.remove(clerk.game.world, arena, rules.ARENA, f"The fight at {arena.place} is over.")
        for kingdom in clerk.game.kingdoms:
            for who in kingdom.all(Character):
                if who.at == self.location and who.zone:
                    clerk.change(kingdom, replace(who, zone=""), rules.ARENA)


class AddFoe(Decree, frozen=True):
    """Put a beast or an enemy in a zone."""

    verb = "kingdoms.foe"
    patterns = ("foe <name> spd <score> in <zone> at <location>",)
    example = 'foe "Ash Wyrm" spd 15 in D4 at Greyvale 2'

    name: str
    score: int
    zone: str
    location: str

    def carry_out(self, clerk: Clerk) -> None:
        arena = _arena(clerk, self.location)
        if any(slug(foe.name) == slug(self.name) for foe in arena.foes):
            raise Impossible(rules.ARENA, f"{self.name} is in this fight already.")
        foe = Foe(self.name, self.score, _zone(arena, self.zone))
        text = f"{foe.name} enters in {foe.zone}, at SPD {foe.spd}."
        clerk.change(clerk.game.world, replace(arena, foes=(*arena.foes, foe)), rules.ARENA, text)


class MoveFoe(Decree, frozen=True):
    """Move a foe as far as its SPD allows."""

    verb = "kingdoms.shift"
    patterns = ("shift <name> to <zone> at <location>",)
    example = 'shift "Ash Wyrm" to B2 at Greyvale 2'

    name: str
    zone: str
    location: str

    def carry_out(self, clerk: Clerk) -> None:
        arena = _arena(clerk, self.location)
        foe = _foe(arena, self.name)
        moved = replace(foe, zone=_zone(arena, self.zone))
        text = _cross(clerk, foe.name, foe.spd, foe.zone, moved.zone)
        foes = tuple(moved if each is foe else each for each in arena.foes)
        clerk.change(clerk.game.world, replace(arena, foes=foes), rules.ZONES, text)


class FellFoe(Decree, frozen=True):
    """Take a foe out of a fight."""

    verb = "kingdoms.fell"
    patterns = ("fell <name> at <location>",)
    example = 'fell "Ash Wyrm" at Greyvale 2'

    name: str
    location: str

    def carry_out(self, clerk: Clerk) -> None:
        arena = _arena(clerk, self.location)
        foe = _foe(arena, self.name)
        left = replace(arena, foes=tuple(each for each in arena.foes if each is not foe))
        clerk.change(clerk.game.world, left, rules.ARENA, f"{foe.name} is out of the fight.")


class Stand(CharacterDecree, frozen=True):
    """Put a character in any zone of the fight where they are."""

    verb = "kingdoms.stand"
    patterns = ("stand <character> in <zone>",)
    example = "stand Ada in C1"

    zone: str

    def carry_out(self, clerk: Clerk) -> None:
        scene = self.scene(clerk)
        who = scene.character(self.character)
        placed = replace(who, zone=_zone_around(scene, who, self.zone))
        scene.change(placed, rules.ARENA, f"{who.name} stands in {placed.zone}.")


class Dash(Act, frozen=True):
    """Move to a zone of the fight where the character stands."""

    verb = "kingdoms.dash"
    patterns = ("dash <character> to <zone>",)
    example = "dash Ada to B2"

    zone: str

    def carry_out(self, scene: Scene, _: Kingdom) -> None:
        who = scene.character(self.character)
        end = _zone_around(scene, who, self.zone)
        if who.spd is None:
            raise Impossible(rules.ZONES, f"The GM has not entered a SPD for {who.name}.")
        text = _cross(scene.clerk, who.name, who.spd, who.zone or ENTRANCE, end)
        if scene.count(f"dash/{who.id}") > 1:
            raise Impossible(rules.ZONE_STEPS, f"{who.name} has moved in this turn already.")
        scene.change(replace(who, zone=end), rules.ZONES, text)


def _arena(clerk: Clerk, at: str) -> Arena:
    arena = clerk.game.world.get(Arena, Arena(at, "", 0, 0).id)
    if arena is None:
        raise Impossible(rules.ARENA, f"No fight is mapped at {atlas.name(clerk, at)}.")
    return arena


def _foe(arena: Arena, name: str) -> Foe:
    foe = next((each for each in arena.foes if slug(each.name) == slug(name)), None)
    if foe is None:
        raise Refused(unknown("foe", name, (each.name for each in arena.foes)))
    return foe


def _zone(arena: Arena, name: str) -> str:
    try:
        return Grid(arena.columns, arena.rows).square(name)
    except Refused:
        size = f"{arena.columns} x {arena.rows}"
        raise Impossible(rules.ARENA, f"{name} is not among these {size} zones.") from None


def _zone_around(scene: Scene, who: Character, zone: str) -> str:
    if who.under_way:
        raise Impossible(rules.ARENA, f"{who.name} is {who.where}.")
    return _zone(_arena(scene.clerk, who.at), zone)


def _cross(clerk: Clerk, name: str, spd: int, start: str, end: str) -> str:
    """Check a move, and put it in words."""
    steps = distance(start, end, corners=False)
    allowed = clerk.tables(Tables).zones_a_turn(spd)
    if steps > allowed:
        far = f"{end} is {counted(steps, 'zone')} from {start}"
        raise Impossible(rules.ZONES, f"{far}, and at SPD {spd} {name} can cross {allowed}.")
    return f"{name} moves from {start} to {end}."
