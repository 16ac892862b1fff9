"""Omens with no mechanic are put before the GM, on the occasions when they matter."""

from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.characters import stats
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import Character, Member, omen_name
from ledger.rulesets.kingdoms.omens import bearing
from ledger.rulesets.kingdoms.tables import Occasion


def notice(scene: Scene, who: Member, occasion: Occasion) -> None:
    """Tell the GM of each of a character's Omens that matters on this occasion."""
    for omen in _apt(scene, who, occasion):
        scene.tell(rules.omen(omen), f"For the GM to play: {_reminder(who, omen)}")


def of_omens(scene: Scene, who: Character, occasion: Occasion | None = None) -> str:
    """The sentences that end a question: on the Omens of an occasion, or on all that are borne."""
    omens = _apt(scene, who, occasion) if occasion else list(who.omens)
    told = "".join(f" {_reminder(who, omen)}" for omen in omens if omen != "listening")
    return told + of_the_listening(scene, who.id)


def of_the_listening(scene: Scene, id_: str) -> str:
    """The sentence that tells the GM whether the Listening hinders what they are asked to judge."""
    if not (who := scene.bearer(id_, "listening")):
        return ""
    if stats.at_disadvantage(scene, who):
        return f" {who.name} bears the Listening and is in a crowd: this is at disadvantage."
    return f" {who.name} bears the Listening, but too few are near for it to hinder."


def _apt(scene: Scene, who: Member, occasion: Occasion) -> list[str]:
    notices = scene.tables.notices
    if not isinstance(who, Character):
        return []
    return [omen for omen in notices if occasion in notices[omen] and who.bears(omen, scene.now)]


def _reminder(who: Member, omen: str) -> str:
    return bearing.explained(f"{who.name} bears {omen_name(omen)}.", omen)
