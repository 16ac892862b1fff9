"""Designing a spell, and what it costs to cast."""

from ledger.core.base.amounts import Term, term
from ledger.core.base.errors import Refused
from ledger.core.base.names import counted, look_up
from ledger.core.base.rules import Impossible
from ledger.core.base.shapes import Positive, Shape
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.magic import Spell
from ledger.rulesets.fko.order_kinds import WarOrder
from ledger.rulesets.fko.tables import Tables

_IN_FEET = ("speed", "range")


class Craft(Shape, frozen=True, omit_defaults=True):
    """A spell's cost in SP. A disease's amount is its rounds, and a ward's or a dispel's its SP."""

    effect: str
    amount: int
    targets: Positive | None = None
    rounds: Positive | None = None


def effect_names(tables: Tables) -> dict[str, str]:
    return {each: id_ for id_, effect in tables.effects.items() for each in (id_, *effect.also)}


def devise(tables: Tables, name: str, craft: Craft) -> Spell:
    """Make a spell of a craft.

    A fortification by less than nothing is the corruption that mirrors it.
    """
    effect, amount = look_up("effect", craft.effect, effect_names(tables))[1], craft.amount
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
    own_duration = amount if row.does == "disease" else 0
    if not row.lasts and craft.rounds not in (None, 1, own_duration):
        raise Refused(f"{effect} takes no duration")
    targets = (craft.targets or tables.spellcraft.free_targets) if row.targets else 0
    rounds = (craft.rounds or 1) if row.lasts else 0
    return Spell(name, effect, amount, targets, rounds)


def most_sp(tables: Tables, modifiers: Modifiers) -> int:
    """The most SP that the Arcane Art allows in one spell."""
    return int(modifiers.value("spell-cap", tables.science.spell_cap))


def _costs(tables: Tables, spell: Spell) -> tuple[int, int, int]:
    """The SP for a spell's effect, for its targets and for its rounds."""
    effect, craft = tables.effects[spell.effect], tables.spellcraft
    targets = max(spell.targets - craft.free_targets, 0)
    free_rounds = 1 if tables.options.spell_duration_cost == "extra-rounds" else 0
    rounds = max(spell.rounds - free_rounds, 0)
    return (
        -(-spell.amount // effect.per) * effect.sp,
        -(-targets // craft.targets_per_sp),
        rounds * craft.sp_per_round,
    )


def cost_terms(tables: Tables, spell: Spell) -> tuple[Term, ...]:
    effect, targets, rounds = _costs(tables, spell)
    terms = [term(f"{spell.effect} {spell.amount}", effect)]
    if spell.targets:
        terms.append(term(f"{spell.targets} targets", targets))
    if spell.rounds:
        terms.append(term(counted(spell.rounds, "round"), rounds))
    return tuple(terms)


def cost(tables: Tables, spell: Spell) -> int:
    return sum(_costs(tables, spell))


class Devise(WarOrder, frozen=True):
    """Make a spell of a concept that has been researched: an effect, its targets and rounds."""

    verb = "fko.war.devise"
    patterns = ("devise [spell] <spell> as|with <craft>", "devise [spell] <spell> <craft>")
    example = "devise Haste as speed 15, 500 targets, 3 rounds"

    spell: str
    craft: Craft

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        tables, modifiers = clerk.tables(Tables), Modifiers.of(clerk, kingdom)
        spell = devise(tables, self.spell, self.craft)
        sp, cap = cost(tables, spell), most_sp(tables, modifiers)
        if spell.id in kingdom.holdings:
            raise Impossible(rules.CONCEPT, f"{kingdom.name} has a spell of that name.")
        if tables.effects[spell.effect].school == "necromancy" and not modifiers.race.undead:
            raise Impossible(rules.NECROMANCY, "Only the undead have necromancy.")
        if sp > cap:
            reason = f"{spell.name} would take {sp} SP, and the Arcane Art allows {cap} so far."
            raise Impossible(rules.CONCEPT, reason)
        if len(kingdom.all(Spell)) >= modifiers.value("spell-concepts"):
            raise Impossible(rules.CONCEPT, "Another spell concept must be researched first.")
        clerk.add(kingdom, spell, rules.SPELL, f"{spell}, for {sp} SP.")
