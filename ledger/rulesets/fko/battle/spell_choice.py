"""Which spell a caster picks when nobody says. Worth is guessed in soldiers killed or saved."""

from fractions import Fraction
from operator import itemgetter
from typing import NamedTuple, assert_never

from ledger.core.base.amounts import ZERO
from ledger.core.base.errors import Bug
from ledger.rulesets.fko.battle.blows import die_of
from ledger.rulesets.fko.battle.casting import ON_THE_ARMY, can_affect, unwanted
from ledger.rulesets.fko.battle.field import Field
from ledger.rulesets.fko.holdings.battle import Troop
from ledger.rulesets.fko.holdings.magic import Spell
from ledger.rulesets.fko.magic.spells import cost

_HORIZON = 10  # rounds
_THRIFT = 4  # a caster waits for a spell that would give this many times more for its SP
_BLOWS_WITHIN = 100  # feet


class Choice(NamedTuple):
    worth: Fraction
    spell: Spell
    targets: list[Troop]


def affordable(field: Field, caster: Troop) -> list[Spell]:
    undead = "undead" in caster.profile.kinds
    return [
        spell
        for spell in field.counsel(caster.side).spells
        if cost(field.tables, spell) <= caster.sp
        and (undead or field.tables.effects[spell.effect].school != "necromancy")
    ]


def best_spell(field: Field, caster: Troop, may_move: bool) -> Choice | None:
    if not (spells := affordable(field, caster)):
        return None
    speed = caster.profile.speed + field.bonus(caster, "combat-speed")
    step = max(speed + caster.feet, 0) // field.ground.scale if may_move else 0
    reach = field.squares(caster.profile.spell_range) + step
    everyone = sorted(field.troops.values(), key=lambda troop: troop.box.gap(caster.box))
    near = {troop.id for troop in everyone if troop.box.gap(caster.box) <= reach}
    ideal, now = ZERO, list[tuple[Choice, int]]()
    for spell in spells:
        sp, effect = cost(field.tables, spell), field.tables.effects[spell.effect]
        if effect.does in ON_THE_ARMY:
            anywhere = here = Choice(_worth_to_the_army(field, caster, spell), spell, [])
        else:
            able = (troop for troop in everyone if can_affect(effect, caster, troop))
            marks = [(worth, t) for t in able if (worth := _worth(field, caster, spell, t))]
            marks.sort(key=itemgetter(0), reverse=True)
            anywhere = _aim(spell, marks)
            here = _aim(spell, [mark for mark in marks if mark[1].id in near])
        if anywhere.worth:
            ideal = max(ideal, anywhere.worth / sp)
        if here.worth:
            now.append((here, sp))
    worthwhile = (choice for choice, sp in now if choice.worth * _THRIFT >= ideal * sp)
    return max(worthwhile, key=lambda choice: choice.worth, default=None)


def _aim(spell: Spell, marks: list[tuple[Fraction, Troop]]) -> Choice:
    """Aim a spell at as many of the marks as it covers. They come with their worths, best first."""
    total, heads, targets = ZERO, 0, list[Troop]()
    for worth, troop in marks:
        if heads + troop.count <= spell.targets if spell.targets else not targets:
            total, heads = total + worth, heads + troop.count
            targets.append(troop)
    return Choice(total, spell, targets)


def _worth_to_the_army(field: Field, caster: Troop, spell: Spell) -> Fraction:
    room = field.tables.morale.most - field.side(caster.side).morale
    if field.tables.effects[spell.effect].does == "inspire" and room < spell.amount:
        return ZERO
    rounds = Fraction(spell.amount, max(field.tables.morale.round, 1))
    return rounds * sum(_toll(field, troop) for troop in field.standing(caster.side))


def _toll(field: Field, troop: Troop) -> Fraction:
    """What a unit kills in a round, if it hits half the time."""
    armed = troop.profile.melee is not None or troop.profile.ranged is not None
    return Fraction(die_of(field, troop) + 1, 4) if armed else ZERO


def _worth(field: Field, caster: Troop, spell: Spell, troop: Troop) -> Fraction:
    effect = field.tables.effects[spell.effect]
    if any((c.does, c.caster) == (effect.does, caster.side) for c in troop.charms):
        return ZERO
    match effect.does:
        case "damage" | "turn-undead" | "blight":
            return Fraction(min(spell.amount, troop.hp))
        case "heal":
            missing = min(troop.most_hp - troop.hp, spell.amount)
            return Fraction(missing) if 2 * missing >= min(spell.amount, troop.most_hp) else ZERO
        case "ward":
            return Fraction(troop.hp, 2) if any(foe.sp for foe in field.foes(troop)) else ZERO
        case "dispel":
            beatable = (c.sp for c in unwanted(caster, troop) if c.sp < spell.amount + 10)
            return _toll(field, troop) * len(list(beatable))
        case "size" | "speed" | "attack" | "armor" | "range" | "disease":
            return _worth_in_blows(field, spell, troop)
        case "inspire" | "fear":
            raise Bug(f"{spell.name} is cast on an army, and has no worth on one unit")
        case _:
            assert_never(effect.does)


def _worth_in_blows(field: Field, spell: Spell, troop: Troop) -> Fraction:
    """The worth of a spell that changes how well a unit fights, if the unit is near enough."""
    effect, scale = field.tables.effects[spell.effect], field.ground.scale
    if not (toll := _toll(field, troop)):
        return ZERO
    feet = scale * min(troop.box.gap(foe.box) for foe in field.sighted(troop))
    useful = feet > scale if effect.does == "speed" else feet <= max(_BLOWS_WITHIN, scale)
    if not useful or (effect.does == "range" and not troop.profile.range):
        return ZERO
    if effect.does == "disease":
        return toll * min(spell.amount, _HORIZON)
    return toll * Fraction(min(spell.rounds, _HORIZON) * spell.amount, 10 * effect.per)
