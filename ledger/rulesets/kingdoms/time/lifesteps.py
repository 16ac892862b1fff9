"""A lifestep: everyone ages, takes downtime and feeds the Hunger; children come, and Elders go."""

from typing import TypeVar

from msgspec.structs import replace

from ledger.core.base.names import title
from ledger.core.rulebook.clerk import Given
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.activities.downtime import Downtime
from ledger.rulesets.kingdoms.characters import fates
from ledger.rulesets.kingdoms.characters.births import Birth
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import STAGES, Character
from ledger.rulesets.kingdoms.land import tracks
from ledger.rulesets.kingdoms.omens import hunger
from ledger.rulesets.kingdoms.order_kinds import Act, TimedOrder

A = TypeVar("A", bound=Act)
Waiting = list[Given[TimedOrder]]


def live_through(scene: Scene, waiting: Waiting) -> None:
    """End a lifestep for one kingdom, and take from `waiting` the orders that it has room for."""
    before = _living(scene)
    hunger.end_famine(scene)
    with scene.clerk.because():
        tracks.collect_power(scene)
    for who in _living(scene):
        _age(scene, who)
    for who in before:
        if who.stage != "infant" and (given := _take(scene, waiting, Downtime, who.id)):
            scene.carry_out(given)
    for who in before:
        if "hunger" in who.omens and (bearer := scene.bearer(who.id, "hunger")):
            hunger.feed(scene, bearer, _take(scene, waiting, hunger.Sacrifice, who.id))
    for birth in scene.clerk.given(Birth, scene.kingdom):
        if birth in waiting and (birth.deed.lifestep or 1) == scene.lifestep:
            waiting.remove(birth)
            scene.carry_out(birth)
    for who in before:
        if who.stage == "elder":
            _die_of_old_age(scene, who.id)
    if before and not _living(scene):
        scene.tell(rules.OLD_AGE, f"{scene.kingdom.name} has no characters left.")


def _living(scene: Scene) -> list[Character]:
    return [who for who in scene.kingdom.all(Character) if not who.fate]


def _take(scene: Scene, waiting: Waiting, kind: type[A], id_: str) -> Given[A] | None:
    """A character's next order of a kind, which then waits no longer."""
    for given in scene.clerk.given(kind, scene.kingdom):
        if given in waiting and given.deed.character.rpartition("/")[2] == id_:
            waiting.remove(given)
            return given
    return None


def _age(scene: Scene, who: Character) -> None:
    if who.stage == "elder":
        return
    stage = STAGES[STAGES.index(who.stage) + 1]
    article = "an" if stage in ("adult", "elder") else "a"
    text = f"{who.name} is now {article} {title(stage)}."
    scene.change(replace(who, stage=stage), rules.LIFESTEP, text)


def _die_of_old_age(scene: Scene, id_: str) -> None:
    who = scene.kingdom.get(Character, id_)
    if who and who.stage == "elder" and not who.fate:  # the Day Change may have come in time
        fates.die(scene, who, rules.OLD_AGE, "dies of old age")
