"""Designing a spell, and what it costs to cast."""

from msgspec import inspect

from ledger.core.base.amounts import Term, term
from ledger.core.base.errors import Refused
from ledger.core.base.names import counted, look_up
from ledger.core.base.shapes import Positive, Shape
from ledger.rulesets.fko.magic.holdings import Spell
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.war.particulars import fitted, pairs

_IN_FEET = ("speed", "range")
_SYNONYMS = {"turns": "rounds", "duration": "rounds", "soldiers": "targets"}


class Craft(Shape, frozen=True, omit_defaults=True):
    """A spell's cost in SP. A disease's amount is its rounds, and a ward's or a dispel's its SP."""

    effect: str
    amount: int
    targets: Positive | None = None
    rounds: Positive | None = None


def _effect_names(tables: Tables) -> dict[str, str]:
    return {each: id_ for id_, effect in tables.effects.items() for each in (id_, *effect.also)}


def read_craft(tables: Tables, text: str) -> Craft:
    """Such as `speed 15, 500 targets, 3 rounds`."""
    names = (*_effect_names(tables), "targets", "rounds")
    said = list(pairs(text, dict.fromkeys(names, inspect.IntType()), _SYNONYMS))
    effects = [(key, value) for key, value in said if key not in ("targets", "rounds")]
    if len(effects) != 1 or len(dict(said)) != len(said):
        raise Refused("a spell has one effect, as in `speed 15, 500 targets, 3 rounds`")
    [(effect, amount)] = effects
    rest = {key: value for key, value in said if key != effect}
    craft = fitted({"effect": _effect_names(tables)[effect], "amount": amount, **rest}, Craft)
    devise(tables, "", craft)
    return craft


def spell_craft(craft: Craft) -> str:
    parts = [f"{craft.effect} {craft.amount}"]
    parts += [f"{craft.targets} targets"] * bool(craft.targets)
    return ", ".join(parts + [counted(craft.rounds or 0, "round")] * bool(craft.rounds))


def devise(tables: Tables, name: str, craft: Craft) -> Spell:
    """A fortification by less than nothing is the corruption that mirrors it."""
    effect, amount = look_up("effect", craft.effect, _effect_names(tables))[1], craft.amount
    row = tables.effects[effect]
    if amount < 0 and row.school in ("fortification", "corruption"):
        mirrors = (id_ for id_, e in tables.effects.items() if e.does == row.does and e.hostile)
        effect, amount = next(mirrors, effect), -amount
    if amount <= 0:
        raise Refused(f"the amount of {effect} must be more than 0")
    if row.does in _IN_FEET and amount % row.per:
        raise Refused(f"{effect} goes in steps of {row.per} ft, unlike {amount}")
    if craft.targets and not row.targets:
        raise Refused(f"{effect} takes no number of targets")
    if not row.lasts and craft.rounds not in (None, 1, amount * (row.does == "disease")):
        raise Refused(f"{effect} takes no duration")
    targets = (craft.targets or tables.spellcraft.free_targets) * row.targets
    return Spell(name, effect, amount, targets, (craft.rounds or 1) * row.lasts)


def cap(tables: Tables, modifiers: Modifiers) -> int:
    """The most SP that the Arcane Art allows in one spell."""
    return int(modifiers.value("spell-cap", tables.science.spell_cap))


def _costs(tables: Tables, spell: Spell) -> tuple[int, int, int]:
    """Of its effect, its targets and its rounds."""
    effect, craft = tables.effects[spell.effect], tables.spellcraft
    targets = max(spell.targets - craft.free_targets, 0)
    rounds = max(spell.rounds - (tables.options.spell_duration_cost == "extra-rounds"), 0)
    return (
        -(-spell.amount // effect.per) * effect.sp,
        -(-targets // craft.targets_per_sp),
        rounds * craft.sp_per_round,
    )


def cost_terms(tables: Tables, spell: Spell) -> tuple[Term, ...]:
    effect, targets, rounds = _costs(tables, spell)
    terms = [term(f"{spell.effect} {spell.amount}", effect)]
    terms += [term(f"{spell.targets} targets", targets)] * bool(spell.targets)
    return (*terms, *[term(counted(spell.rounds, "round"), rounds)] * bool(spell.rounds))


def cost(tables: Tables, spell: Spell) -> int:
    return sum(_costs(tables, spell))
