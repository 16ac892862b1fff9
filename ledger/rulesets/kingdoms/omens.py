"""The twenty Omens: gaining one, and what each does when its occasion comes."""

from collections.abc import Callable, Iterator
from itertools import count

from msgspec.structs import replace

from ledger.core.base.names import listed, slug
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.questions import Subject
from ledger.rulesets.kingdoms import atlas, characters, rules
from ledger.rulesets.kingdoms.almanac import A_DAY
from ledger.rulesets.kingdoms.atlas import Member
from ledger.rulesets.kingdoms.holdings import STAGES, Character, omen_name, stat_line
from ledger.rulesets.kingdoms.scene import Scene
from ledger.rulesets.kingdoms.tables import Occasion

NIGHTLY = ("night-change", "stone-ink", "sleeping-gate")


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


def gain(scene: Scene, who: Character, omen: str) -> None:
    rule = rules.omen(omen)
    if omen in who.omens:
        raise Impossible(rules.OMEN_AGAIN, f"{who.name} bears {omen_name(omen)} already.")
    who = replace(who, omens=who.omens | {omen: scene.now})
    text = f"An Omen comes upon {who.name}: {omen_name(omen)}."
    text += f" {rule.sentence}" * (rule is not rules.OMEN)
    if omen == "twin":
        who = replace(who, twin=characters.roll_stats(scene, f"{who.name}'s Twin", {}, rule))
        text += f" The Twin has {stat_line(who.twin)}, and traits that are the GM's to roll."
    if omen == "day-change":
        bonus = scene.tables.omens.day_change_bonus
        stats = {stat: score + bonus for stat, score in who.stats.items()}
        who = replace(who, stage="young-adult", stats=stats)
    scene.change(who, rule, text)


def lift(scene: Scene, who: Character, omen: str) -> None:
    if omen not in who.omens:
        raise Impossible(rules.OMEN, f"{who.name} does not bear {omen_name(omen)}.")
    left = {name: since for name, since in who.omens.items() if name != omen}
    lifted = replace(who, omens=left, twin=who.twin if "twin" in left else {})
    scene.change(lifted, rules.OMEN, f"{who.name} is free of {omen_name(omen)}.")


# Omens with no mechanic are put before the GM.


def _apt(scene: Scene, who: Member, occasion: Occasion) -> list[str]:
    notices = scene.tables.notices
    if not isinstance(who, Character):
        return []
    return [omen for omen in notices if occasion in notices[omen] and who.bears(omen, scene.now)]


def notice(scene: Scene, who: Member, occasion: Occasion) -> None:
    for omen in _apt(scene, who, occasion):
        scene.tell(rules.omen(omen), f"For the GM to play: {_reminder(who, omen)}")


def reminders(scene: Scene, who: Character, occasion: Occasion | None = None) -> str:
    """To end a question with: the Omens of an occasion or, with none, all that are borne."""
    omens = _apt(scene, who, occasion) if occasion else list(who.omens)
    told = "".join(f" {_reminder(who, omen)}" for omen in omens if omen != "listening")
    return told + hindrance(scene, who.id)


def hindrance(scene: Scene, id_: str) -> str:
    """To end a question with: whether the Listening tells against what the GM is to judge."""
    if not (who := scene.bearer(id_, "listening")):
        return ""
    if characters.at_disadvantage(scene, who):
        return f" {who.name} bears the Listening and is in a crowd: this is at disadvantage."
    return f" {who.name} bears the Listening, but too few are near for it to hinder."


_MADE, _FAILED = "made", "failed"  # stored with the GM's answers


def venture(scene: Scene, who: Character, stat: str) -> tuple[str, str]:
    """Roll for a deed, if it names a stat. Gives how that went, and all that the GM should know."""
    if not stat:
        return "", reminders(scene, who)
    made = characters.save(scene, who, stat)
    told = (
        f" The {stat.upper()} save was made." if made else f" The {stat.upper()} save was failed."
    )
    return _MADE if made else _FAILED, told + reminders(scene, who)


def _reminder(who: Member, omen: str) -> str:
    rule = rules.omen(omen)
    return f"{who.name} bears {omen_name(omen)}." + f" {rule.sentence}" * (rule is not rules.OMEN)


# Omens of the night.


def _strikes(scene: Scene, who: Character, omen: str, address: str) -> bool:
    die, text = f"d{scene.tables.omens.one_in}", f"{who.name} and {omen_name(omen)}"
    return scene.roll(die, f"{slug(who.name)}/{omen}{address}", rules.omen(omen), text) == 1


def end_the_day(scene: Scene, id_: str, written_up: bool) -> None:
    """The scene is the Night that has just passed."""
    night, day = f"the Night of {scene.almanac.day(scene.now)}", f"/day/{scene.day}"
    for omen in NIGHTLY:
        if not (who := scene.bearer(id_, omen)):
            continue
        rule, key = rules.omen(omen), f"{omen} {who.name} {scene.day}"
        with scene.because_of(who, "omens"):
            if omen == "stone-ink":
                if not written_up:
                    characters.petrify_limb(scene, who)
            elif not _strikes(scene, who, omen, day):
                continue
            elif omen == "sleeping-gate":
                text = f"On {night}, a nightmare of {who.name}'s gets loose {who.where}."
                scene.ask(key, rule, f"{text} What does it do?")
            else:
                question = f"Which beast does {who.name} become on {night}?"
                beast = scene.draw("beasts", f"beast {key}", rule, question, "a beast")
                text = f"On {night}, {who.name} becomes {beast} {who.where}, and attacks."
                scene.ask(key, rule, f"{text} Whom, and what comes of it?", on=beast)


def sum_up_nights(scene: Scene, who: Character, written_up: bool) -> None:
    """In a skip, the nights are too many to roll. The scene is its last moment."""
    unkept = (omen for omen in NIGHTLY if not (omen == "stone-ink" and written_up))
    if nightly := tuple(omen for omen in unkept if who.bears(omen, scene.now)):
        borne = listed(map(omen_name, nightly))
        text = f"{who.name} bears {borne} through all these nights. What comes of it?"
        with scene.because_of(who, "omens"):
            scene.ask(f"nights {who.name}", rules.OMENS_IN_SKIPS, text, on=Subject(nightly))


# Omens that take their time. Each says when it is next due, so a skip need not count its days.


def in_the_mountains(scene: Scene, who: Member) -> bool:
    """On the way over land, a traveller is counted at the location left."""
    biome = atlas.location(scene.clerk, who.at).biome
    return not who.voyage and biome == slug(scene.tables.omens.mountains)


def reshape(scene: Scene, at: str) -> None:
    """Before a location's biome changes: whoever has its mountains has had them until now."""
    for who in scene.kingdom.all(Character):
        if who.at == at and "frost" in who.omens and in_the_mountains(scene, who):
            scene.change(replace(who, left_mountains=scene.now), rules.omen("frost"))


def _frost_due(scene: Scene, who: Character) -> int | None:
    if in_the_mountains(scene, who):
        return None
    return max(who.omens["frost"], who.left_mountains) + scene.almanac.week


def _freeze(scene: Scene, who: Character, rule: Rule) -> None:
    text = f"A week from the mountains, on {scene.almanac.day(scene.now)}, {who.name} turns to ice."
    characters.meet_fate(scene, who, rule, "turned to ice", text)


def _swamp_due(scene: Scene, who: Character) -> int | None:
    """Once in each stay."""
    due = max(who.omens["prowling-swamp"], who.since) + A_DAY + 1
    return None if who.under_way or who.mired >= due else due


def _sink(scene: Scene, who: Character, rule: Rule) -> None:
    place, world = atlas.location(scene.clerk, who.at), scene.clerk.game.world
    if not place.swamp:
        text = f"{place.name} is turning to swamp."
        scene.clerk.change(world, replace(place, swamp=True), rule, text)
    scene.change(replace(who, mired=scene.now), rule)
    text = f"{who.name} has stayed over a day at {place.name}, and a swamp rises to swallow them."
    scene.ask(f"swamp {who.name} {place.name}", rule, f"{text} What comes of it?")


def _growth_due(scene: Scene, who: Character) -> int | None:
    if who.stats["str"] >= scene.tables.omens.tree_str:
        return None
    came, month = who.omens["tree"], scene.almanac.month
    return came + month * max(1, -((came - scene.now) // month))


def _grow(scene: Scene, who: Character, rule: Rule) -> None:
    stats = who.stats | {"str": who.stats["str"] + 1, "dex": max(0, who.stats["dex"] - 1)}
    who = replace(who, stats=stats)
    text = f"{who.name} grows to STR {stats['str']} and stiffens to DEX {stats['dex']}"
    if stats["str"] >= scene.tables.omens.tree_str:
        scene.change(who, rule, f"{text}, and there the growth ends.")
    elif stats["dex"]:
        scene.change(who, rule, f"{text}.")
    else:
        characters.meet_fate(scene, who, rule, "turned into a tree", f"{text}, and takes root.")


_Due = Callable[[Scene, Character], int | None]
_SLOW: dict[str, tuple[_Due, Callable[[Scene, Character, Rule], None]]] = {
    "frost": (_frost_due, _freeze),
    "prowling-swamp": (_swamp_due, _sink),
    "tree": (_growth_due, _grow),
}


def times_due(scene: Scene) -> Iterator[int]:
    """When the slow Omens of a kingdom next act, from this moment on."""
    for who in scene.kingdom.all(Character):
        for omen, (due, _) in _SLOW.items():
            if omen in who.omens and not who.fate and (time := due(scene, who)) is not None:
                yield time


def run_their_course(scene: Scene) -> None:
    for id_ in [who.id for who in scene.kingdom.all(Character) if who.omens]:
        for omen, (due, act) in _SLOW.items():
            who = scene.bearer(id_, omen)
            if who and (time := due(scene, who)) is not None and time <= scene.now:
                with scene.because_of(who, "omens"):
                    act(scene, who, rules.omen(omen))


# Omens that answer a deed.


def cross_water(scene: Scene, id_: str, how: str = "") -> None:
    """With no `how`, the GM has said that they cross."""
    if not (who := scene.bearer(id_, "call")):
        return
    with scene.because_of(who, "omens"):
        if how:
            scene.tell(rules.FORDS, f"{who.name} {how}, and the Call rises from the water.")
        if not characters.save(scene, who, "wil"):
            text = f"{who.name} hears the singing, and dives."
            characters.meet_fate(scene, who, rules.omen("call"), "gone under the water", text)


def speak(scene: Scene, who: Character, metal: str) -> None:
    croaks = who.bears("croaking", scene.now)
    rusts = croaks and _strikes(scene, who, "croaking", "")
    outcome = ", and it rusts away" if rusts else ", and it takes no harm" * croaks
    rule = rules.omen("croaking") if croaks else rules.DEED
    scene.tell(rule, f"{who.name} speaks near {metal}{outcome}.")
    notice(scene, who, "speech")


def burn(scene: Scene, who: Character, child: Character) -> None:
    rule = rules.omen("phoenix")
    if not who.bears("phoenix", scene.now):
        raise Impossible(rule, f"{who.name} does not bear the Phoenix.")
    if child.parent != who.id:
        raise Impossible(rule, f"{child.name} is no child of {who.name}'s.")
    if STAGES.index(child.stage) > STAGES.index(who.stage):
        raise Impossible(rule, f"{child.name} is older than {who.name}, who would be no younger.")
    omens = dict.fromkeys(who.omens, scene.now)
    clone = replace(child, name=who.name, parent=who.parent, stats=who.stats, spd=who.spd)
    clone = replace(clone, omens=omens, twin=who.twin, spawn=who.spawn, stone_limbs=0, diseases=())
    scene.clerk.remove(
        scene.kingdom, child, rule, f"{who.name} burns, and {child.name} is no more."
    )
    scene.change(clone, rule, f"In the child's place stands {clone}.")
    characters.orphan(scene, child, rule)
