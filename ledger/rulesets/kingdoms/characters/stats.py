"""A character's stats, and the saves that are rolled against them."""

from collections.abc import Mapping

from msgspec.structs import replace

from ledger.core.base.names import slug
from ledger.core.base.rules import Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common.almanac import is_night
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import STATS, Character, Company
from ledger.rulesets.kingdoms.order_kinds import Act, CharacterDecree
from ledger.rulesets.kingdoms.world import atlas


def roll_stats(scene: Scene, name: str, given: Mapping[str, int], rule: Rule) -> dict[str, int]:
    dice = scene.tables.characters.stats
    return {
        stat: given[stat]
        if stat in given
        else scene.roll(dice, f"{slug(name)}/{stat}", rule, f"{stat.upper()} of {name}")
        for stat in STATS
    }


class SetStat(CharacterDecree, frozen=True):
    """Set a character's STR, DEX, WIL or SPD."""

    verb = "kingdoms.stat"
    patterns = ("stat <character> <trait> <score>",)
    example = "stat Ada spd 7"

    trait: str
    score: int

    def carry_out(self, clerk: Clerk) -> None:
        scene = self.scene(clerk)
        who = scene.character(self.character)
        if self.trait == "spd":
            who = replace(who, spd=self.score)
        else:
            who = replace(who, stats=who.stats | {self.trait: self.score})
        scene.change(who, rules.CHARACTER, f"{who.name} has {self.trait.upper()} {self.score}.")


def _in_a_crowd(scene: Scene, who: Character, others: int | None = None) -> bool:
    """Whether a crowd is near. Unless `others` is given, a settlement or a company is one."""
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
    return who.bears("listening", scene.now) and _in_a_crowd(scene, who, others)


def save(scene: Scene, who: Character, stat: str, others: int | None = None) -> bool:
    """Roll a save, tell how it went, and give whether it was made."""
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


class Save(Act, frozen=True):
    """Make a save. For the Listening, say how many others are near if the map does not."""

    verb = "kingdoms.save"
    patterns = ("save <character> <stat> [among <others>]",)
    example = "save Ada wil"

    stat: str
    others: int | None = None

    def carry_out(self, scene: Scene, _: Kingdom) -> None:
        save(scene, scene.character(self.character), self.stat, self.others)
