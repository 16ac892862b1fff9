"""Characters: their making, their saves, their children and their deaths."""

from collections.abc import Mapping

from msgspec.structs import replace

from ledger.core.base.names import counted, slug
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.questions import NO, YES, Takes
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import atlas, rules
from ledger.rulesets.kingdoms.almanac import is_night
from ledger.rulesets.kingdoms.holdings import STAGES, STATS, Character, Company, Stage
from ledger.rulesets.kingdoms.scene import Scene

YES_UNLESS_NO = Takes("choice", YES, (YES, NO))


def is_taken(kingdom: Kingdom, name: str) -> bool:
    return any(f"{kind}-{slug(name)}" in kingdom.holdings for kind in ("character", "company"))


def check_unused(scene: Scene, name: str, rule: Rule) -> None:
    if is_taken(scene.kingdom, name):
        raise Impossible(rule, f"The name {name} is taken in {scene.kingdom.name}.")


def roll_stats(scene: Scene, name: str, given: Mapping[str, int], rule: Rule) -> dict[str, int]:
    dice = scene.tables.characters.stats
    return {
        stat: given[stat]
        if stat in given
        else scene.roll(dice, f"{slug(name)}/{stat}", rule, f"{stat.upper()} of {name}")
        for stat in STATS
    }


def make(scene: Scene, name: str, stage: Stage, at: str, stats: Mapping[str, int]) -> Character:
    """One who is yet to be added to the sheet."""
    check_unused(scene, name, rules.CHARACTER)
    where = f"at {atlas.name(scene.clerk, at)}"
    rolled = roll_stats(scene, name, stats, rules.CHARACTER)
    return Character(name=name, at=at, where=where, since=scene.now, stage=stage, stats=rolled)


def in_a_crowd(scene: Scene, who: Character, others: int | None = None) -> bool:
    """With no number given, a settlement or a company is a crowd, and characters are counted."""
    crowd, game = scene.tables.omens.crowd, scene.clerk.game
    if others is not None:
        return others >= crowd
    if who.under_way:
        way = (who.at, who.bound_for, who.due, who.voyage)
        own = atlas.members(scene.kingdom)
        near = [each for each in own if (each.at, each.bound_for, each.due, each.voyage) == way]
    elif atlas.is_settled(scene.clerk, who.at):
        return True
    else:
        near = [each for kingdom in game.kingdoms for each in atlas.present(kingdom, who.at)]
    return len(near) - 1 >= crowd or any(isinstance(each, Company) for each in near)


def at_disadvantage(scene: Scene, who: Character, others: int | None = None) -> bool:
    return who.bears("listening", scene.now) and in_a_crowd(scene, who, others)


def save(scene: Scene, who: Character, stat: str, others: int | None = None) -> bool:
    twin = who.bears("twin", scene.now) and is_night(scene.now)
    score, rule = (who.twin if twin else who.stats)[stat], rules.SAVE
    die, address = scene.tables.characters.save, f"{slug(who.name)}/save/{stat}"
    text = f"{who.name}'s {stat.upper()} save"
    rolled = scene.roll(die, address, rule, text)
    if at_disadvantage(scene, who, others):
        again = f"{text} again, at disadvantage among so many thoughts"
        rolled = max(rolled, scene.roll(die, f"{address}/again", rules.omen("listening"), again))
    verdict = "makes" if rolled <= score else "fails"
    against = f"the Twin's {score}" if twin else str(score)
    scene.tell(rule, f"{who.name} {verdict} a {stat.upper()} save: {rolled} against {against}.")
    return rolled <= score


def bear_child(scene: Scene, ref: str, name: str, by_night: bool) -> None:
    parent = scene.character(ref)
    check_unused(scene, name, rules.BIRTH)
    if STAGES.index(parent.stage) < STAGES.index("young-adult"):
        raise Impossible(rules.BIRTH, f"{parent.name} is not grown.")
    if by_night and "twin" not in parent.omens:
        raise Impossible(rules.omen("twin"), f"{parent.name} has no other self by night.")
    if parent.under_way:
        raise Impossible(rules.BIRTH, f"{parent.name} is {parent.where}.")
    question = f"Is a child, {name}, born to {parent.name}?"
    if scene.ask(f"birth {name}", rules.BIRTH, question, YES_UNLESS_NO, on=parent.id) == NO:
        raise Impossible(rules.BIRTH, f"No child is born to {parent.name}.")
    child = make(scene, name, "infant", parent.at, parent.twin if by_night else parent.stats)
    child = replace(child, parent=parent.id, spawn="spawn" in parent.omens)
    text = f"{name} is born to {parent.name}"
    text += (
        ", and takes after the Twin" * by_night + ", with the one face of the Spawn" * child.spawn
    )
    scene.clerk.add(scene.kingdom, child, rules.BIRTH, f"{text}.")


def die(scene: Scene, who: Character, rule: Rule, how: str) -> None:
    scene.clerk.remove(scene.kingdom, who, rule, f"{who.name} {how}.")
    if who.spawn:
        scene.tell(rules.omen("spawn"), f"The body of {who.name} goes to moss and toadstools.")
    orphan(scene, who, rule)


def orphan(scene: Scene, parent: Character, rule: Rule) -> None:
    """A namesake to come must not be taken for the parent."""
    for child in scene.kingdom.all(Character):
        if child.parent == parent.id:
            scene.change(replace(child, parent=""), rule)


def meet_fate(scene: Scene, who: Character, rule: Rule, fate: str, text: str) -> None:
    """Out of play until the GM restores them, to the last land that they stood on."""
    place = atlas.name(scene.clerk, who.at)
    where = f"last seen leaving {place}" if who.under_way else who.where
    scene.change(replace(who, fate=fate, where=where, bound_for="", due=0, voyage=""), rule, text)


def petrify_limb(scene: Scene, who: Character) -> None:
    if who.stone_limbs < scene.tables.omens.limbs:
        limbs = who.stone_limbs + 1
        text = f"{who.name} leaves a day unwritten, and has {counted(limbs, 'limb')} of stone."
        scene.change(replace(who, stone_limbs=limbs), rules.omen("stone-ink"), text)
