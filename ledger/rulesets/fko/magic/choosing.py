"""Which spell a caster picks when nobody says. Worth is guessed in soldiers killed or saved."""

from fractions import Fraction
from typing import NamedTuple

from ledger.core.amounts import ZERO
from ledger.rulesets.fko.magic.casting import ON_THE_ARMY, can_affect, unwanted
from ledger.rulesets.fko.magic.holdings import Spell
from ledger.rulesets.fko.magic.spells import cost
from ledger.rulesets.fko.war.battle.blows import die_of
from ledger.rulesets.fko.war.battle.field import Field
from ledger.rulesets.fko.war.battle.holdings import Troop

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
    speed = caster.profile.speed + field.bonus(caster, "combat-speed")
    step = max(speed + caster.feet, 0) * may_move // field.ground.scale
    reach = field.squares(caster.profile.spell_range) + step
    everyone = sorted(field.troops.values(), key=lambda troop: troop.box.gap(caster.box))
    near = [troop for troop in everyone if troop.box.gap(caster.box) <= reach]

    def thrift(choice: Choice) -> Fraction:
        return choice.worth / cost(field.tables, choice.spell)

    spells = affordable(field, caster)
    ideal = max((thrift(_aim(field, caster, spell, everyone)) for spell in spells), default=ZERO)
    now = (_aim(field, caster, spell, near) for spell in spells)
    worthwhile = (choice for choice in now if choice.worth and thrift(choice) * _THRIFT >= ideal)
    return max(worthwhile, key=lambda choice: choice.worth, default=None)


def _aim(field: Field, caster: Troop, spell: Spell, troops: list[Troop]) -> Choice:
    effect = field.tables.effects[spell.effect]
    if effect.does in ON_THE_ARMY:
        room = field.tables.morale.most - field.side(caster.side).morale
        if effect.does == "inspire" and room < spell.amount:
            return Choice(ZERO, spell, [])
        rounds = Fraction(spell.amount, max(field.tables.morale.round, 1))
        return Choice(rounds * sum(_toll(field, t) for t in field.standing(caster.side)), spell, [])
    able = [troop for troop in troops if can_affect(effect, caster, troop)]
    worths = {troop.id: _worth(field, caster, spell, troop) for troop in able}
    targets: list[Troop] = []
    for troop in sorted(able, key=lambda troop: -worths[troop.id]):
        heads = sum(each.count for each in (*targets, troop))
        if worths[troop.id] and (heads <= spell.targets if spell.targets else not targets):
            targets.append(troop)
    return Choice(sum((worths[troop.id] for troop in targets), ZERO), spell, targets)


def _toll(field: Field, troop: Troop) -> Fraction:
    """What a unit kills in a round, if it hits half the time."""
    armed = troop.profile.melee is not None or troop.profile.ranged is not None
    return Fraction(die_of(field, troop) + 1, 4) * armed


def _worth(field: Field, caster: Troop, spell: Spell, troop: Troop) -> Fraction:
    effect = field.tables.effects[spell.effect]
    if any((c.does, c.caster) == (effect.does, caster.side) for c in troop.charms):
        return ZERO
    feet = field.ground.scale * min(
        troop.box.gap(field.last_seen(f).box) for f in field.foes(troop)
    )
    fighting = feet <= max(_BLOWS_WITHIN, field.ground.scale)
    tenths = _toll(field, troop) * min(spell.rounds, _HORIZON) / 10
    match effect.does:
        case "damage" | "turn-undead" | "blight":
            return Fraction(min(spell.amount, troop.hp))
        case "heal":
            missing = min(troop.most_hp - troop.hp, spell.amount)
            return Fraction(missing * (2 * missing >= min(spell.amount, troop.most_hp)))
        case "disease":
            return _toll(field, troop) * min(spell.amount, _HORIZON) * fighting
        case "ward":
            return Fraction(troop.hp, 2) * any(foe.sp for foe in field.foes(troop))
        case "dispel":
            beatable = (c.sp for c in unwanted(caster, troop) if c.sp < spell.amount + 10)
            return _toll(field, troop) * len(list(beatable))
        case "speed":
            return tenths * spell.amount / effect.per * (feet > field.ground.scale)
        case "range":
            return tenths * spell.amount / effect.per * fighting * bool(troop.profile.range)
    return tenths * spell.amount * fighting
