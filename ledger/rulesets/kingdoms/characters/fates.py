"""How a character leaves play: by death, or by a fate that the GM can undo."""

from msgspec.structs import replace

from ledger.core.base.rules import Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import Character
from ledger.rulesets.kingdoms.order_kinds import CharacterDecree
from ledger.rulesets.kingdoms.world import atlas


def die(scene: Scene, who: Character, rule: Rule, how: str) -> None:
    scene.clerk.remove(scene.kingdom, who, rule, f"{who.name} {how}.")
    if who.spawn:
        scene.tell(rules.omen("spawn"), f"The body of {who.name} goes to moss and toadstools.")
    orphan(scene, who, rule)


def orphan(scene: Scene, parent: Character, rule: Rule) -> None:
    """Clear the children's `parent`, so that a namesake to come is not taken for it."""
    for child in scene.kingdom.all(Character):
        if child.parent == parent.id:
            scene.change(replace(child, parent=""), rule)


class Bury(CharacterDecree, frozen=True):
    """Say that a character is dead."""

    verb = "kingdoms.bury"
    patterns = ("bury <character>",)
    example = "bury Ada"

    def carry_out(self, clerk: Clerk) -> None:
        scene = self.scene(clerk)
        die(scene, scene.character(self.character, in_play=False), rules.CHARACTER, "is dead")


def meet_fate(scene: Scene, who: Character, rule: Rule, fate: str, text: str) -> None:
    """Put a character out of play, until the GM restores them to the last land they stood on."""
    place = atlas.name(scene.clerk, who.at)
    where = f"last seen leaving {place}" if who.under_way else who.where
    scene.change(replace(who, fate=fate, where=where, bound_for="", due=0, voyage=""), rule, text)


class Restore(CharacterDecree, frozen=True):
    """Undo ice, wood, deep water, stone limbs and disease. Omens stay."""

    verb = "kingdoms.restore"
    patterns = ("restore <character>",)
    example = "restore Ada"

    def carry_out(self, clerk: Clerk) -> None:
        scene = self.scene(clerk)
        who = scene.character(self.character, in_play=False)
        whole = replace(who, fate="", stone_limbs=0, diseases=(), left_mountains=scene.now)
        if who.fate:
            whole = replace(whole, where=f"at {atlas.name(clerk, who.at)}", since=scene.now)
        scene.change(whole, rules.CHARACTER, f"{who.name} is whole again.")
