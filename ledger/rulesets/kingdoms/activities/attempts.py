"""Deeds that the GM judges, and the Coiling Paths that follow a kill."""

from typing import NamedTuple

from ledger.core.base.names import slug
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import YES, YES_OR_NO
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.characters import stats
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import Character
from ledger.rulesets.kingdoms.omens import reminders
from ledger.rulesets.kingdoms.order_kinds import Act, CharacterDecree
from ledger.rulesets.kingdoms.travel import parties
from ledger.rulesets.kingdoms.world import atlas

_MADE, _FAILED = "made", "failed"  # stored with the GM's answers


class Venture(NamedTuple):
    """A deed as it is put to the GM."""

    notes: str  # how its save went, and the Omens of whoever tries it
    basis: str  # what the answer rests on


def venture(scene: Scene, who: Character, deed: str, stat: str) -> Venture:
    """Roll a save for a deed, if it names a stat, and gather all that the GM should know."""
    verdict = save_note = ""
    if stat:
        verdict = _MADE if stats.save(scene, who, stat) else _FAILED
        save_note = f" The {stat.upper()} save was {verdict}."
    return Venture(save_note + reminders.of_omens(scene, who), f"{deed} {verdict}")


class Try(Act, frozen=True):
    """Put a character's deed to the GM, with their Omens. `use` rolls a save for it first."""

    verb = "kingdoms.try"
    patterns = ("have <character> [use <stat> and] try to <text>",)
    example = "have Ada try to calm the herd"

    text: str
    stat: str = ""

    def carry_out(self, scene: Scene, _: Kingdom) -> None:
        who = scene.character(self.character)
        notes, basis = venture(scene, who, self.text, self.stat)
        question = f'{who.name} tries to "{self.text}".{notes} What comes of it?'
        scene.ask(f"try {who.name}", rules.DEED, question, on=basis)


class Kill(Act, frozen=True):
    """Try to kill someone or something. The GM says whether it is done."""

    verb = "kingdoms.kill"
    patterns = ("have <character> [use <stat> and] kill <text>",)
    example = "have Ada kill the boar"

    text: str
    stat: str = ""

    def carry_out(self, scene: Scene, _: Kingdom) -> None:
        who = scene.character(self.character)
        notes, basis = venture(scene, who, self.text, self.stat)
        question = f'{who.name} sets out to kill "{self.text}".{notes} Is it done?'
        if scene.ask(f"kill {who.name}", rules.DEED, question, YES_OR_NO, on=basis) == YES:
            _after_a_kill(scene, who.id)


class Killed(CharacterDecree, frozen=True):
    """Say that a character has killed, for the Coiling Paths."""

    verb = "kingdoms.killed"
    patterns = ("killing by <character>",)
    example = "killing by Ada"

    def carry_out(self, clerk: Clerk) -> None:
        scene = self.scene(clerk)
        who = scene.character(self.character)
        scene.tell(rules.DEED, f"{who.name} has killed.")
        _after_a_kill(scene, who.id)


def _after_a_kill(scene: Scene, id_: str) -> None:
    """Carry a bearer of the Coiling Paths off to a random location of the continent."""
    if not (who := scene.bearer(id_, "coiling-paths")):
        return
    regions = atlas.regions_on(scene.clerk, atlas.region_of(scene.clerk, who.at).continent)
    places = sorted(each.id for each in atlas.locations_in(scene.clerk, *regions))
    address, text = f"{slug(who.name)}/coiling-paths", f"Where the ground gives {who.name} up"
    at = places[scene.roll(f"d{len(places)}", address, rules.COIL, text) - 1]
    text = f"The ground closes over {who.name}, and opens at {atlas.name(scene.clerk, at)}."
    parties.put(scene, who, at, rules.omen("coiling-paths"), text)
