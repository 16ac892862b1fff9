"""A lifestep: everyone ages, takes downtime and feeds the Hunger; children come, and Elders go."""

from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from ledger.core.base.amounts import term
from ledger.core.base.names import slug, title
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Given
from ledger.core.rulebook.grammar import Deed
from ledger.core.rulebook.questions import NO, Takes
from ledger.rulesets.kingdoms import characters, estates, mapping, omens, orders, rules
from ledger.rulesets.kingdoms.holdings import STAGES, Character, Famine
from ledger.rulesets.kingdoms.scene import Scene
from ledger.rulesets.kingdoms.tables import ASK

A = TypeVar("A", bound=orders.Act)
Waiting = list[Given[Deed]]


def _living(scene: Scene) -> list[Character]:
    return [who for who in scene.kingdom.all(Character) if not who.fate]


def _take(scene: Scene, waiting: Waiting, kind: type[A], id_: str) -> Given[A] | None:
    """A character's next order of a kind, which then waits no longer."""
    for given in scene.clerk.given(kind, scene.kingdom):
        if given in waiting and given.deed.character.rpartition("/")[2] == id_:
            waiting.remove(given)
            return given
    return None


def live_through(scene: Scene, number: int, waiting: Waiting) -> None:
    before = _living(scene)
    if famine := scene.kingdom.get(Famine, Famine("").id):
        scene.clerk.remove(scene.kingdom, famine, rules.omen("hunger"), "The famine is over.")
    with scene.clerk.because():
        _collect_power(scene, number)
    for who in _living(scene):
        _age(scene, who)
    for who in before:
        if who.stage != "infant" and (given := _take(scene, waiting, orders.Downtime, who.id)):
            with scene.carrying_out(given) as own:
                _spend_downtime(own, given.deed)
    for who in before:
        if "hunger" in who.omens and (bearer := scene.bearer(who.id, "hunger")):
            _feed_the_hunger(scene, bearer, number, waiting)
    for birth in scene.clerk.given(orders.Birth, scene.kingdom):
        if birth in waiting and (birth.deed.lifestep or 1) == number:
            waiting.remove(birth)
            with scene.carrying_out(birth) as own:
                deed = birth.deed
                characters.bear_child(own, deed.character, deed.name, deed.time == "night")
    elders = [who.id for who in before if who.stage == "elder"]
    for id_ in elders:
        old = scene.kingdom.get(Character, id_)
        if old and old.stage == "elder" and not old.fate:  # the Day Change may have come in time
            characters.die(scene, old, rules.OLD_AGE, "dies of old age")
    if before and not _living(scene):
        scene.tell(rules.OLD_AGE, f"{scene.kingdom.name} has no characters left.")


def _age(scene: Scene, who: Character) -> None:
    for stage in STAGES[STAGES.index(who.stage) + 1 :][:1]:
        text = f"{who.name} is now {'an' if stage[0] in 'ae' else 'a'} {title(stage)}."
        scene.change(replace(who, stage=stage), rules.LIFESTEP, text)


def _collect_power(scene: Scene, number: int) -> None:
    amount = scene.tables.options.power_per_lifestep
    if slug(amount) == ASK:
        question = f"How much Power does {scene.kingdom.name} gain in lifestep {number}?"
        amount = scene.ask(f"power {number}", rules.POWER, question, Takes("number", "0"))
    gained = term("a lifestep's income", Fraction(amount))
    scene.clerk.post(scene.kingdom, estates.POWER, rules.POWER, "The years pass", gained)


def _spend_downtime(scene: Scene, deed: orders.Downtime) -> None:
    who = scene.character(deed.character)
    match deed:
        case orders.Map():
            mapping.map_region(scene, who, deed.region)
        case orders.Colonize():
            estates.colonize(scene, who.name, deed.name, deed.location)
        case orders.Occupy():
            verdict, notes = omens.venture(scene, who, deed.stat)
            text = f'{who.name} gives these years to one thing: "{deed.text}".{notes}'
            basis = f"{deed.text} {verdict}"
            scene.ask(f"downtime {who.name}", rules.DOWNTIME, f"{text} What comes of it?", on=basis)


def _feed_the_hunger(scene: Scene, who: Character, number: int, waiting: Waiting) -> None:
    rule, key = rules.omen("hunger"), f"{who.name} {number}"
    cause = scene.kingdom.origin(who, "omens")
    if given := _take(scene, waiting, orders.Sacrifice, who.id):
        with scene.carrying_out(given) as own:
            gift, takes = given.deed.text, characters.YES_UNLESS_NO
            text = f'{who.name} gives up "{gift}" to the Hunger. Is it dear enough?'
            if own.ask(f"sacrifice {key}", rule, text, takes, on=gift) != NO:
                return
    with scene.clerk.because(cause):
        text = f"The Hunger of {who.name} goes unfed, and famine comes to {scene.kingdom.name}."
        scene.clerk.put(scene.kingdom, Famine(who.name), rule, text)
        scene.ask(f"famine {key}", rule, f"{text} What does it cost?")


def turn_away(scene: Scene, deed: orders.Act, lifesteps: int) -> None:
    """Say why an order found no lifestep of its own."""
    if not lifesteps:
        raise Impossible(rules.SKIP, "This takes a lifestep, in a skip of Years or Ages.")
    if isinstance(deed, orders.Birth):
        raise Impossible(rules.BIRTH, f"This skip ends with lifestep {lifesteps}.")
    who = scene.character(deed.character)
    if isinstance(deed, orders.Sacrifice):
        raise Impossible(rules.omen("hunger"), f"No Hunger of {who.name}'s is left to feed.")
    raise Impossible(rules.DOWNTIME, f"{who.name} has no downtime left in this skip.")
