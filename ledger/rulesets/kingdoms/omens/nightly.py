"""The Omens of the night: the Night Change, the Stone Ink and the Sleeping Gate."""

from msgspec.structs import replace

from ledger.core.base.names import counted, listed
from ledger.core.rulebook.questions import Subject
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import Character, omen_name
from ledger.rulesets.kingdoms.omens import bearing
from ledger.rulesets.kingdoms.order_kinds import Act

_NIGHTLY = ("night-change", "stone-ink", "sleeping-gate")


class Write(Act, frozen=True):
    """Keep a journal for this turn's days, against the Stone Ink."""

    verb = "kingdoms.write"
    patterns = ("have <character> write <text>",)
    example = "have Ada write Rain again, and no road"

    text: str

    def carry_out(self, scene: Scene, _: Kingdom) -> None:
        scene.tell(rules.JOURNAL, f"{scene.character(self.character).name} writes up each day.")

    def waits_for(self, time_is_left: bool) -> tuple[str, ...]:
        return ()  # a journal is kept on the road too


def _keeps_a_journal(scene: Scene, who: Character) -> bool:
    journals = scene.clerk.given(Write, scene.kingdom)
    return any(each.deed.character == f"{scene.kingdom.id}/{who.id}" for each in journals)


def end_the_day(scene: Scene) -> None:
    """Let a kingdom's nightly Omens act. The scene is the Night that has just passed."""
    for id_ in [who.id for who in scene.kingdom.all(Character) if who.omens]:
        for omen in _NIGHTLY:
            if who := scene.bearer(id_, omen):
                with scene.because_of(who, "omens"):
                    _haunt(scene, who, omen)


def _haunt(scene: Scene, who: Character, omen: str) -> None:
    if omen == "stone-ink":
        if not _keeps_a_journal(scene, who):
            _petrify_limb(scene, who)
        return
    if not bearing.strikes(scene, who, omen, f"/day/{scene.day}"):
        return
    night = f"the Night of {scene.almanac.day(scene.now)}"
    rule, key = rules.omen(omen), f"{omen} {who.name} {scene.day}"
    if omen == "sleeping-gate":
        text = f"On {night}, a nightmare of {who.name}'s gets loose {who.where}."
        scene.ask(key, rule, f"{text} What does it do?")
    else:
        question = f"Which beast does {who.name} become on {night}?"
        beast = scene.draw("beasts", f"beast {key}", rule, question, "a beast")
        text = f"On {night}, {who.name} becomes {beast} {who.where}, and attacks."
        scene.ask(key, rule, f"{text} Whom, and what comes of it?", on=beast)


def _petrify_limb(scene: Scene, who: Character) -> None:
    if who.stone_limbs < scene.tables.omens.limbs:
        limbs = who.stone_limbs + 1
        text = f"{who.name} leaves a day unwritten, and has {counted(limbs, 'limb')} of stone."
        scene.change(replace(who, stone_limbs=limbs), rules.omen("stone-ink"), text)


def sum_up_nights(scene: Scene, who: Character) -> None:
    """Ask the GM once about a skip, which has too many nights to roll. The scene is its end."""
    written_up = _keeps_a_journal(scene, who)
    unchecked = (omen for omen in _NIGHTLY if not (omen == "stone-ink" and written_up))
    if acting := tuple(omen for omen in unchecked if who.bears(omen, scene.now)):
        borne = listed(map(omen_name, acting))
        text = f"{who.name} bears {borne} through all these nights. What comes of it?"
        with scene.because_of(who, "omens"):
            scene.ask(f"nights {who.name}", rules.OMENS_IN_SKIPS, text, on=Subject(acting))
