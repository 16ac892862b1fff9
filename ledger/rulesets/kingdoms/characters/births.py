"""New characters: those who are born, and those whom the GM adds."""

from collections.abc import Mapping

from msgspec.structs import replace

from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import NO
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.characters import stats
from ledger.rulesets.kingdoms.common.scene import YES_UNLESS_NO, Scene
from ledger.rulesets.kingdoms.holdings import STAGES, Character, Span, Stage
from ledger.rulesets.kingdoms.order_kinds import LifestepAct, PeopleDecree, Planned
from ledger.rulesets.kingdoms.world import atlas


def check_unused(scene: Scene, name: str, rule: Rule) -> None:
    if atlas.is_taken(scene.kingdom, name):
        raise Impossible(rule, f"The name {name} is taken in {scene.kingdom.name}.")


def make(scene: Scene, name: str, stage: Stage, at: str, scores: Mapping[str, int]) -> Character:
    """A new character, not yet on the sheet. Any stat that `scores` lacks is rolled."""
    check_unused(scene, name, rules.CHARACTER)
    where = f"at {atlas.name(scene.clerk, at)}"
    rolled = stats.roll_stats(scene, name, scores, rules.CHARACTER)
    return Character(name=name, at=at, where=where, since=scene.now, stage=stage, stats=rolled)


class NewCharacter(PeopleDecree, frozen=True):
    """Add a character, with rolled stats."""

    verb = "kingdoms.character"
    patterns = ("character <name> of <realm> as <stage> at <location>",)
    example = 'character "Tam" of Avalon as young adult at Camelot'

    realm: str
    name: str
    stage: Stage
    location: str

    @property
    def kingdom_id(self) -> str:
        return self.realm

    def carry_out(self, clerk: Clerk) -> None:
        scene = self.scene(clerk)
        who = make(scene, self.name, self.stage, self.location, {})
        clerk.add(scene.kingdom, who, rules.CHARACTER, f"{who}.")


class Birth(LifestepAct, frozen=True):
    """Ask for a child. In a skip it is born at the end of a lifestep, by default the first."""

    verb = "kingdoms.birth"
    patterns = ("child <name> of <character> [by <time>] [in lifestep <lifestep>]",)
    example = 'child "Tam" of Ada'
    coins_a_name = True

    name: str
    time: str = "day"
    lifestep: int | None = None

    def carry_out(self, scene: Scene, kingdom: Kingdom) -> None:
        parent, name, by_night = scene.character(self.character), self.name, self.time == "night"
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
        if by_night:
            text += ", and takes after the Twin"
        if child.spawn:
            text += ", with the one face of the Spawn"
        scene.clerk.add(kingdom, child, rules.BIRTH, f"{text}.")

    def needs_a_lifestep(self, span: Span) -> bool:
        return bool(span.lifesteps or self.lifestep)

    def left_over(self, _: Scene, span: Span) -> Impossible:
        return Impossible(rules.BIRTH, f"This skip ends with lifestep {span.lifesteps}.")

    def foresee(self, _: Scope, planned: Planned) -> None:
        planned.people.append(Character(name=self.name, at="", where="", stage="infant", stats={}))
