"""What a spell does on the field."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from ledger.core.base.errors import Bug
from ledger.core.base.names import listed, slug
from ledger.core.base.rules import Impossible
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.battle.field import Field, Fight
from ledger.rulesets.fko.holdings.battle import Charm, Troop
from ledger.rulesets.fko.holdings.magic import Spell
from ledger.rulesets.fko.magic.spells import cost
from ledger.rulesets.fko.tables.magic import Effect

ON_THE_ARMY = ("inspire", "fear")


def known(field: Field, caster: Troop, name: str, strength: int = 0) -> Spell:
    """One of the kingdom's spells. A ward or a dispel may be given its strength as it is cast."""
    counsel = field.counsel(caster.side)
    spell = next((spell for spell in counsel.spells if slug(spell.name) == slug(name)), None)
    if spell is None:
        raise Impossible(rules.CONCEPT, f"the kingdom has no spell called {name}")
    if not strength:
        return spell
    if field.tables.effects[spell.effect].does not in ("ward", "dispel"):
        raise Impossible(rules.SPELL, "only a ward or a dispel can be given another strength")
    spell = replace(spell, amount=strength)
    if cost(field.tables, spell) > counsel.spell_cap:
        raise Impossible(rules.CONCEPT, f"the Arcane Art allows at most {counsel.spell_cap} SP")
    return spell


def in_range(field: Field, caster: Troop, target: Troop) -> bool:
    return caster.box.gap(target.box) <= field.squares(caster.profile.spell_range)


def can_affect(effect: Effect, caster: Troop, target: Troop) -> bool:
    friendly, undead = target.side == caster.side, "undead" in target.profile.kinds
    if not target.hp or (target.hidden and not friendly):
        return False
    if effect.does in ("turn-undead", "blight") and undead != (effect.does == "turn-undead"):
        return False
    return effect.does == "dispel" or friendly != effect.hostile


def check(field: Field, caster: Troop, spell: Spell, targets: Sequence[Troop]) -> None:
    """Raise `Impossible` for any fault that can be known before the caster has moved."""
    effect, sp = field.tables.effects[spell.effect], cost(field.tables, spell)
    if sp > caster.sp:
        raise Impossible(rules.SPELL, f"{spell.name} takes {sp} SP, and it has {caster.sp}")
    if effect.school == "necromancy" and "undead" not in caster.profile.kinds:
        raise Impossible(rules.NECROMANCY, "only the undead have necromancy")
    if effect.does in ON_THE_ARMY:
        return
    if not targets or (len(targets) > 1 and not spell.targets):
        wanted = "its targets" if spell.targets else "one unit as its target"
        raise Impossible(rules.TARGETS, f"{spell.name} needs {wanted}")
    if wrong := [field.name(each) for each in targets if not can_affect(effect, caster, each)]:
        raise Impossible(rules.TARGETS, f"{spell.name} cannot touch {listed(wrong)}")
    if spell.targets and (heads := sum(each.count for each in targets)) > spell.targets:
        raise Impossible(rules.TARGETS, f"{spell.name} covers {spell.targets}, not {heads}")


def cast(fight: Fight, caster: Troop, spell: Spell, targets: Sequence[Troop]) -> None:
    check(fight, caster, spell, targets)
    effect, sp = fight.tables.effects[spell.effect], cost(fight.tables, spell)
    targets = () if effect.does in ON_THE_ARMY else targets
    if far := [fight.name(each) for each in targets if not in_range(fight, caster, each)]:
        raise Impossible(rules.CASTING, f"{listed(far)} is out of range")
    upon = f" on {listed(map(fight.name, targets))}" if targets else ""
    text = f"{fight.name(caster)} casts {spell.name}{upon}, for {sp} SP."
    spent = replace(caster, sp=caster.sp - sp, hidden=False)
    caster = fight.update(spent, rules.CASTING, text)
    if effect.does == "inspire":
        fight.sway(caster.side, spell.amount, rules.CASTING, spell.name)
    elif effect.does == "fear":
        # It needs to reach only one unit, so only an army that is wholly warded can resist.
        weakest = min(fight.foes(caster), key=lambda foe: getattr(foe.charm("ward"), "amount", 0))
        if _gets_through(fight, caster, sp, weakest):
            fight.sway(weakest.side, -spell.amount, rules.CASTING, spell.name)
    for id_ in (target.id for target in targets):
        # A dispel is not hostile in this sense: if it could breach a ward, it would dispel it.
        if not effect.hostile or _gets_through(fight, caster, sp, fight.troops[id_]):
            _take_effect(fight, caster, spell, fight.troops[id_])


def _gets_through(fight: Fight, caster: Troop, sp: int, target: Troop) -> bool:
    if (ward := target.charm("ward")) is None:
        return True
    difficulty = fight.tables.spellcraft.difficulty + ward.amount
    text = f"To beat the {difficulty} of {ward.name} on {fight.name(target)}"
    if fight.roll(f"1d20+{sp}", caster, f"ward/{target.number}", rules.WARD, text) <= difficulty:
        fight.clerk.tell(fight.battle, rules.WARD, "The ward holds.")
        return False
    # One casting may cover several units, and one breach ends all of it.
    for troop in fight.standing(target.side):
        if ward in troop.charms:
            fight.update(
                _rid_of(troop, ward), rules.WARD, f"The ward on {fight.name(troop)} breaks."
            )
    return True


def _take_effect(fight: Fight, caster: Troop, spell: Spell, target: Troop) -> None:
    effect, name = fight.tables.effects[spell.effect], fight.name(target)
    match effect.does:
        case "heal":
            healed = replace(target, hp=min(target.hp + spell.amount, target.most_hp))
            fight.update(healed, rules.CASTING, f"{name} regains {healed.hp - target.hp} HP.")
        case "damage" | "turn-undead":
            fight.wound(target, spell.amount, rules.CASTING, spell.name)
        case "blight":
            fight.wound(target, spell.amount, rules.NECROMANCY, spell.name)
            slain = (target.count - fight.troops[target.id].count) * target.profile.people
            side = fight.side(caster.side)
            fight.clerk.change(
                fight.battle, replace(side, risen=side.risen + slain), rules.NECROMANCY
            )
        case "dispel":
            for charm in unwanted(caster, target):
                _dispel(fight, caster, spell, fight.troops[target.id], charm)
        case "size" | "speed" | "attack" | "armor" | "range" | "ward" | "disease":
            _lay_charm(fight, caster, spell, target)
        case "inspire" | "fear":
            raise Bug(f"{spell.name} is cast on an army, and not on one unit")
        case _:
            assert_never(effect.does)


def _lay_charm(fight: Fight, caster: Troop, spell: Spell, target: Troop) -> None:
    """Put a lasting spell on a unit, in place of any of the same effect from the same side."""
    effect = fight.tables.effects[spell.effect]
    does = effect.does
    rounds = spell.amount if does == "disease" else spell.rounds
    amount = -spell.amount if effect.school == "corruption" else spell.amount
    sp, ends = cost(fight.tables, spell), fight.battle.round + rounds
    charm = Charm(spell.name, does, amount, sp, caster.side, ends)
    kept = (c for c in target.charms if (c.does, c.caster) != (does, caster.side))
    fight.update(replace(target, charms=(*kept, charm)), rules.CASTING)


def unwanted(caster: Troop, target: Troop) -> list[Charm]:
    """The enemy's spells on a unit that a dispel could end."""
    return [c for c in target.charms if c.caster != caster.side and c.does != "ward"]


def _dispel(fight: Fight, caster: Troop, spell: Spell, target: Troop, charm: Charm) -> None:
    difficulty = fight.tables.spellcraft.difficulty + charm.sp
    text = f"To beat the {difficulty} of {charm.name} on {fight.name(target)}"
    address = f"dispel/{target.side}/{target.number}/{charm.does}"
    if fight.roll(f"1d20+{spell.amount}", caster, address, rules.DISPEL, text) > difficulty:
        fight.update(_rid_of(target, charm), rules.DISPEL, f"{charm.name} is dispelled.")


def _rid_of(troop: Troop, charm: Charm) -> Troop:
    return replace(troop, charms=tuple(each for each in troop.charms if each != charm))
