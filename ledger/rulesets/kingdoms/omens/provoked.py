"""The Omens that answer something that their bearer does: the Call, the Croaking, the Phoenix."""

from msgspec.structs import replace

from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.characters import fates, stats
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import STAGES
from ledger.rulesets.kingdoms.omens import bearing, reminders
from ledger.rulesets.kingdoms.order_kinds import Act, CharacterDecree


def cross_water(scene: Scene, id_: str, how: str = "") -> None:
    """Let the Call tempt its bearer. `how` they cross is left out if the GM has told of it."""
    if not (who := scene.bearer(id_, "call")):
        return
    with scene.because_of(who, "omens"):
        if how:
            scene.tell(rules.FORDS, f"{who.name} {how}, and the Call rises from the water.")
        if not stats.save(scene, who, "wil"):
            text = f"{who.name} hears the singing, and dives."
            fates.meet_fate(scene, who, rules.omen("call"), "gone under the water", text)


class Crossed(CharacterDecree, frozen=True):
    """Say that a character has crossed water, for the Call."""

    verb = "kingdoms.crossed"
    patterns = ("crossing by <character>",)
    example = "crossing by Ada"

    def carry_out(self, clerk: Clerk) -> None:
        scene = self.scene(clerk)
        who = scene.character(self.character)
        scene.tell(rules.DEED, f"{who.name} crosses water.")
        cross_water(scene, who.id)


class Speak(Act, frozen=True):
    """Speak near something of metal."""

    verb = "kingdoms.speak"
    patterns = ("have <character> speak near <text>",)
    example = "have Ada speak near the iron gate"

    text: str

    def carry_out(self, scene: Scene, _: Kingdom) -> None:
        who = scene.character(self.character)
        speech = f"{who.name} speaks near {self.text}"
        if not who.bears("croaking", scene.now):
            scene.tell(rules.DEED, f"{speech}.")
        elif bearing.strikes(scene, who, "croaking"):
            scene.tell(rules.omen("croaking"), f"{speech}, and it rusts away.")
        else:
            scene.tell(rules.omen("croaking"), f"{speech}, and it takes no harm.")
        reminders.notice(scene, who, "speech")


class Burn(Act, frozen=True):
    """Take the Phoenix's bargain, and the place of a child."""

    verb = "kingdoms.burn"
    patterns = ("burn <character> into <child>",)
    example = "burn Ada into Wren"

    child: str

    def carry_out(self, scene: Scene, kingdom: Kingdom) -> None:
        who, child = scene.character(self.character), scene.character(self.child)
        rule = rules.omen("phoenix")
        if not who.bears("phoenix", scene.now):
            raise Impossible(rule, f"{who.name} does not bear the Phoenix.")
        if child.parent != who.id:
            raise Impossible(rule, f"{child.name} is no child of {who.name}'s.")
        if STAGES.index(child.stage) > STAGES.index(who.stage):
            older = f"{child.name} is older than {who.name}, who would be no younger."
            raise Impossible(rule, older)
        reborn = replace(
            child,
            name=who.name,
            parent=who.parent,
            stats=who.stats,
            spd=who.spd,
            omens=dict.fromkeys(who.omens, scene.now),
            twin=who.twin,
            spawn=who.spawn,
            stone_limbs=0,
            diseases=(),
        )
        scene.clerk.remove(kingdom, child, rule, f"{who.name} burns, and {child.name} is no more.")
        scene.change(reborn, rule, f"In the child's place stands {reborn}.")
        fates.orphan(scene, child, rule)
