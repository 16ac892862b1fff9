"""One unit attacks another: every bonus to the roll, to the AC and to the damage."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from ledger.core.base.amounts import Term, signed, term, total
from ledger.core.kit.sums import nonzero
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.battle import measures
from ledger.rulesets.fko.battle.field import Field, Fight
from ledger.rulesets.fko.holdings.battle import Troop
from ledger.rulesets.fko.holdings.boxes import COMPASS
from ledger.rulesets.fko.tables.war import Band

Weapon = Literal["melee", "ranged"]
WEAPONS: dict[str, tuple[Weapon, ...]] = {
    "attack": ("melee", "ranged"),
    "charge": ("melee",),
    "shoot": ("ranged",),
}
D20 = 20


def reach(field: Field, troop: Troop, target: Troop, weapon: Weapon) -> int:
    """The squares that a weapon reaches: 0 if it is of no use against that target."""
    if getattr(troop.profile, weapon) is None:
        return 0
    if weapon == "melee":
        return int(field.land.aloft(troop.box) == field.land.aloft(target.box))
    feet = troop.profile.range + field.bonus(troop, "range")
    if field.ground.gale and target.box.bearing(troop.box) == COMPASS[field.ground.wind]:
        feet -= field.ground.gale
    return field.squares(feet)


def best_weapon(field: Field, troop: Troop, target: Troop) -> Weapon | None:
    """The weapon that is likelier to hit, of those that reach."""
    both, gap = WEAPONS["attack"], troop.box.gap(target.box)
    usable = [weapon for weapon in both if gap <= reach(field, troop, target, weapon)]
    if len(usable) < len(both):
        return next(iter(usable), None)
    return max(usable, key=lambda weapon: total(attack_terms(field, troop, target, weapon)))


def attack_terms(field: Field, troop: Troop, target: Troop, weapon: Weapon) -> list[Term]:
    terms = [term(weapon, getattr(troop.profile, weapon))]
    terms += [*field.terms(troop, "attack"), *field.terms(troop, weapon)]
    terms.append(term("morale", _morale(field, troop).attack))
    terms += _formation(field, troop, favoured="loose")
    terms.append(term("high ground", _high_ground(field, troop, target)))
    if _ambushing(field, troop):
        terms.append(term("sneak", field.combat.bases["sneak-attack"]))
        terms += field.terms(troop, "sneak-attack")
    if weapon == "melee":
        if _flanks(field, troop, target):
            terms.append(term("flanking", field.combat.flanking))
    elif field.ground.scale == field.combat.square and engaged(field, troop):
        terms += [term("hard pressed", field.combat.pressed), *field.terms(troop, "pressed")]
    return terms


def armor_terms(field: Field, troop: Troop, attacker: Troop, weapon: Weapon) -> list[Term]:
    terms = [term("AC", troop.profile.ac), *field.terms(troop, "armor")]
    terms.append(term("morale", _morale(field, troop).armor))
    if attacker.profile.role == "engine":
        sign = {"tight": -1, "normal": 0, "loose": 1}[troop.formation]
        terms.append(term(troop.formation, sign * field.combat.against_engines))
    else:
        terms += _formation(field, troop, favoured="tight")
    terms += [term("high ground", _high_ground(field, troop, attacker))]
    terms.append(_cover(field, troop, attacker))
    if troop.led:
        levels = field.side(troop.side).general
        terms.append(term("general", -(-levels // field.combat.general_levels)))
    if troop.charged:
        terms += [term("charging", field.combat.charge_armor), *field.terms(troop, "charge-armor")]
    if weapon == "ranged":
        terms += field.terms(troop, "missile-armor")
    return terms


def die_of(field: Field, troop: Troop) -> int:
    return troop.profile.die * troop.count or measures.soldiers_die(field.tables, troop.count)


def damage_terms(field: Field, troop: Troop, target: Troop) -> list[Term]:
    """What is added to the die. Size is already in the die of a king or a machine."""
    profile = troop.profile
    steps = field.bonus(troop, "size")
    if not profile.die:
        steps += field.tables.sizes[profile.size].step
    percents = [measures.size_percent(field.tables, steps), *field.terms(troop, "damage-percent")]
    share = measures.share_of_die(die_of(field, troop), percents)
    terms = [term(f"{_percentages(percents)} of the die:", share), term("might", profile.damage)]
    if profile.against in target.profile.kinds:
        terms.append(term(f"against {profile.against}", field.combat.unit_bonus))
        terms += field.terms(troop, f"bonus-against-{profile.against}")
    return terms + field.terms(troop, "damage")


def strike(fight: Fight, troop: Troop, target: Troop, weapon: Weapon) -> None:
    attack = attack_terms(fight, troop, target, weapon)
    armor = armor_terms(fight, target, troop, weapon)
    percents = []
    if troop.charged and weapon == "melee":
        percents.append(term("charge", fight.bonus(troop, "charge-damage")))
    if _ambushing(fight, troop):
        percents.append(term("sneak", fight.bonus(troop, "sneak-damage")))
    if troop.hidden or troop.ambush_until:
        text = f"{fight.name(troop)} springs from hiding at {troop.box}." if troop.hidden else ""
        troop = fight.update(replace(troop, hidden=False, ambush_until=0), rules.SNEAK, text)
    bonus, ac = int(total(attack)), total(armor)
    verb = "shoots at" if weapon == "ranged" else "charges" if troop.charged else "strikes at"
    text = (
        f"{fight.name(troop)} {verb} {fight.name(target)} at {bonus:+}{_aside(attack)}, "
        f"needing {ac}{_aside(armor).replace('AC +', 'AC ')}"
    )
    roll = fight.roll(measures.dice(D20, bonus), troop, "attack", rules.ATTACK, text)
    if roll - bonus == 1 or (roll < ac and roll - bonus != D20):
        return
    extras = damage_terms(fight, troop, target)
    dice = measures.dice(die_of(fight, troop), int(total(extras)))
    text = f"A hit{_aside(extras)}"
    rolled = fight.roll(dice, troop, "damage", rules.DAMAGE, text)
    points = max(int(rolled * (100 + total(percents)) / 100), 1)
    by = f"the blow ({_percentages(percents)})" if percents else "the blow"
    fight.wound(target, points, rules.DAMAGE, by)


def engaged(field: Field, troop: Troop) -> bool:
    touching = (foe for foe in field.foes(troop) if troop.box.gap(foe.box) <= 1)
    return any(reach(field, foe, troop, "melee") for foe in touching)


def _aside(terms: Iterable[Term]) -> str:
    working = ", ".join(f"{part.label} {signed(part.amount)}" for part in nonzero(terms))
    return f" ({working})" if working else ""


def _percentages(terms: Iterable[Term]) -> str:
    return " and ".join(f"{part.label} {signed(part.amount)}%" for part in nonzero(terms))


def _morale(field: Field, troop: Troop) -> Band:
    pride, steady = (field.army_bonus(troop.side, s) for s in ("morale-bonus", "steady-bonus"))
    return measures.morale_band(field.tables, field.side(troop.side).morale, pride, steady)


def _formation(field: Field, troop: Troop, favoured: str) -> list[Term]:
    if troop.formation == "normal":
        return []
    sign, stat = (
        (1, "formation-bonus") if troop.formation == favoured else (-1, "formation-penalty")
    )
    terms = [term(troop.formation, field.combat.bases[stat]), *field.terms(troop, stat)]
    return [Term(part.label, sign * part.amount) for part in terms]


def _high_ground(field: Field, troop: Troop, other: Troop) -> int:
    levels = max(field.land.elevation(troop.box) - field.land.elevation(other.box), 0)
    return levels * (field.combat.cliff_factor if field.land.aloft(troop.box) else 1)


def _cover(field: Field, troop: Troop, attacker: Troop) -> Term:
    """The best cover that a unit has from an attacker. Only that one counts."""
    found = [term("cover", 0)]
    over = field.land.cover(troop)
    if over and not (over[1].built and attacker.profile.role == "engine"):
        found.append(term(over[0].ground, over[1].cover))
    if in_the_dark(field, attacker):
        found.append(term("darkness", field.combat.darkness))
    if field.land.screened(troop.box, attacker.box):
        found.append(term("behind high ground", field.combat.behind_high_ground))
    best = max(found, key=lambda part: part.amount)
    return term(best.label, max(int(best.amount) - field.bonus(attacker, "ignore-cover"), 0))


def in_the_dark(field: Field, watcher: Troop) -> bool:
    return field.ground.dark and not field.bonus(watcher, "darkvision")


def _ambushing(field: Field, troop: Troop) -> bool:
    return troop.hidden or troop.ambush_until >= field.battle.round > 0


def _flanks(field: Field, troop: Troop, target: Troop) -> bool:
    east, south = target.box.offset(troop.box)
    opposite = (
        f for f in field.standing(troop.side) if target.box.offset(f.box) == (-east, -south)
    )
    return any(reach(field, friend, target, "melee") for friend in opposite)
