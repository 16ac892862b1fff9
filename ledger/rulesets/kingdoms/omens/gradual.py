"""The Omens that take their time: the Frost, the Prowling Swamp and the Tree.

Each says when it is next due, so a skip need not count its days.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.base.names import slug
from ledger.core.base.rules import Rule
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.characters import fates
from ledger.rulesets.kingdoms.common.almanac import A_DAY
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import Character, Member
from ledger.rulesets.kingdoms.world import atlas


def in_the_mountains(scene: Scene, who: Member) -> bool:
    """Whether the Frost is held off. On the way over land, the location last left counts."""
    biome = atlas.location(scene.clerk, who.at).biome
    return not who.voyage and biome == slug(scene.tables.omens.mountains)


def note_time_in_the_mountains(scene: Scene, at: str) -> None:
    """Start the Frost's week afresh for those at a location whose mountains are about to change."""
    for who in scene.kingdom.all(Character):
        if who.at == at and "frost" in who.omens and in_the_mountains(scene, who):
            scene.change(replace(who, left_mountains=scene.now), rules.omen("frost"))


def _frost_due(scene: Scene, who: Character) -> int | None:
    if in_the_mountains(scene, who):
        return None
    return max(who.omens["frost"], who.left_mountains) + scene.almanac.week


def _freeze(scene: Scene, who: Character, rule: Rule) -> None:
    text = f"A week from the mountains, on {scene.almanac.day(scene.now)}, {who.name} turns to ice."
    fates.meet_fate(scene, who, rule, "turned to ice", text)


def _swamp_due(scene: Scene, who: Character) -> int | None:
    """The time at which a swamp rises, which it does once in each stay."""
    due = max(who.omens["prowling-swamp"], who.since) + A_DAY + 1
    return None if who.under_way or who.mired >= due else due


def _sink(scene: Scene, who: Character, rule: Rule) -> None:
    place, world = atlas.location(scene.clerk, who.at), scene.clerk.game.world
    if not place.swamp:
        text = f"{place.name} is turning to swamp."
        scene.clerk.change(world, replace(place, swamp=True), rule, text)
    scene.change(replace(who, mired=scene.now), rule)
    text = f"{who.name} has stayed over a day at {place.name}, and a swamp rises to swallow them."
    scene.ask(f"swamp {who.name} {place.name}", rule, f"{text} What comes of it?")


def _growth_due(scene: Scene, who: Character) -> int | None:
    if who.stats["str"] >= scene.tables.omens.tree_str:
        return None
    came, month = who.omens["tree"], scene.almanac.month
    months = -((came - scene.now) // month)  # since it came, rounded up
    return came + month * max(1, months)


def _grow(scene: Scene, who: Character, rule: Rule) -> None:
    stats = who.stats | {"str": who.stats["str"] + 1, "dex": max(0, who.stats["dex"] - 1)}
    who = replace(who, stats=stats)
    text = f"{who.name} grows to STR {stats['str']} and stiffens to DEX {stats['dex']}"
    if stats["str"] >= scene.tables.omens.tree_str:
        scene.change(who, rule, f"{text}, and there the growth ends.")
    elif stats["dex"]:
        scene.change(who, rule, f"{text}.")
    else:
        fates.meet_fate(scene, who, rule, "turned into a tree", f"{text}, and takes root.")


class _Course(NamedTuple):
    due: Callable[[Scene, Character], int | None]
    act: Callable[[Scene, Character, Rule], None]


_COURSES = {
    "frost": _Course(_frost_due, _freeze),
    "prowling-swamp": _Course(_swamp_due, _sink),
    "tree": _Course(_growth_due, _grow),
}


def times_due(scene: Scene) -> Iterator[int]:
    """The times at which the slow Omens of a kingdom next act, from this moment on."""
    for who in scene.kingdom.all(Character):
        for omen, (due, _) in _COURSES.items():
            if omen in who.omens and not who.fate and (time := due(scene, who)) is not None:
                yield time


def run_their_course(scene: Scene) -> None:
    for id_ in [who.id for who in scene.kingdom.all(Character) if who.omens]:
        for omen, (due, act) in _COURSES.items():
            who = scene.bearer(id_, omen)
            if who and (time := due(scene, who)) is not None and time <= scene.now:
                with scene.because_of(who, "omens"):
                    act(scene, who, rules.omen(omen))
