"""Gaining an Omen, being rid of one, and the roll by which some of them strike."""

from itertools import count

from msgspec.structs import replace

from ledger.core.base.names import slug
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.characters import stats
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import Character, omen_name, stat_line
from ledger.rulesets.kingdoms.order_kinds import CharacterDecree


def explained(text: str, omen: str) -> str:
    """The text, followed by what the Omen does. One that the GM has added has no such sentence."""
    rule = rules.omen(omen)
    return text if rule is rules.OMEN else f"{text} {rule.sentence}"


def gain(scene: Scene, who: Character, omen: str) -> None:
    rule = rules.omen(omen)
    if omen in who.omens:
        raise Impossible(rules.OMEN_AGAIN, f"{who.name} bears {omen_name(omen)} already.")
    who = replace(who, omens=who.omens | {omen: scene.now})
    text = explained(f"An Omen comes upon {who.name}: {omen_name(omen)}.", omen)
    if omen == "twin":
        who = replace(who, twin=stats.roll_stats(scene, f"{who.name}'s Twin", {}, rule))
        text += f" The Twin has {stat_line(who.twin)}, and traits that are the GM's to roll."
    if omen == "day-change":
        bonus = scene.tables.omens.day_change_bonus
        raised = {stat: score + bonus for stat, score in who.stats.items()}
        who = replace(who, stage="young-adult", stats=raised)
    scene.change(who, rule, text)


def gain_random(scene: Scene, who: Character) -> None:
    rows = scene.tables.rolls.omens
    if all(omen in who.omens for omen, faces in rows.items() if faces):
        scene.tell(rules.OMEN_AGAIN, f"{who.name} bears every Omen already.")
        return
    for attempt in count(1):
        rule = rules.OMEN if attempt == 1 else rules.OMEN_AGAIN
        omen = scene.roll_on(rows, f"{slug(who.name)}/omen", rule, f"An Omen for {who.name}")
        if omen not in who.omens:
            gain(scene, who, omen)
            return


class GiveOmen(CharacterDecree, frozen=True):
    """Give a character an Omen: the one named, or a rolled one."""

    verb = "kingdoms.omen"
    patterns = ("omen [<omen>] on|for <character>",)
    example = "omen frost on Ada"

    omen: str | None = None

    def carry_out(self, clerk: Clerk) -> None:
        scene = self.scene(clerk)
        who = scene.character(self.character)
        if self.omen is None:
            gain_random(scene, who)
        else:
            gain(scene, who, self.omen)


class Lift(CharacterDecree, frozen=True):
    """Rid a character of an Omen."""

    verb = "kingdoms.lift"
    patterns = ("lift <omen> from <character>",)
    example = "lift frost from Ada"

    omen: str

    def carry_out(self, clerk: Clerk) -> None:
        scene = self.scene(clerk)
        who = scene.character(self.character, in_play=False)
        if self.omen not in who.omens:
            raise Impossible(rules.OMEN, f"{who.name} does not bear {omen_name(self.omen)}.")
        left = {name: since for name, since in who.omens.items() if name != self.omen}
        lifted = replace(who, omens=left, twin=who.twin if "twin" in left else {})
        scene.change(lifted, rules.OMEN, f"{who.name} is free of {omen_name(self.omen)}.")


def strikes(scene: Scene, who: Character, omen: str, occasion: str = "") -> bool:
    """Roll for an Omen that acts only now and then. `occasion` ends the roll's address."""
    die, text = f"d{scene.tables.omens.one_in}", f"{who.name} and {omen_name(omen)}"
    return scene.roll(die, f"{slug(who.name)}/{omen}{occasion}", rules.omen(omen), text) == 1
