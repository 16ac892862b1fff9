"""The calculators of war and magic."""

from ledger.core.base.amounts import Term
from ledger.core.base.names import look_up, slug
from ledger.core.base.shapes import Natural, Positive, Shape
from ledger.core.kit.sums import nonzero
from ledger.core.rulebook.contract import Calculator
from ledger.core.rulebook.figures import Figure, Finding
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.battle import measures
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.war import Blueprint
from ledger.rulesets.fko.magic import spells, wizards
from ledger.rulesets.fko.magic.spells import Craft
from ledger.rulesets.fko.magic.wizards import Talents
from ledger.rulesets.fko.military import designs
from ledger.rulesets.fko.tables import Tables


class UnitKeys(Shape, frozen=True):
    """A soldier's price and bonuses. Give the bonuses that are bought, before a mount's."""

    size: str
    melee: Natural = 0
    ranged: Natural | None = None
    armor: Natural = 0
    range: Natural | None = None
    mount: str = "no"


def _unit(tables: Tables, keys: UnitKeys) -> list[Figure | Finding]:
    size, _ = look_up("size", keys.size, tables.sizes)
    common = next(iter(tables.steeds), "")
    either = dict.fromkeys(("yes", "true", "standard", "exotic"), common)  # all give the same
    either |= dict.fromkeys(("no", "false", "none"), "")
    mount = either.get(slug(keys.mount), keys.mount)
    plan = designs.checked(
        tables, Blueprint(keys.melee, keys.ranged, keys.armor, keys.range, mount)
    )
    found: list[Figure | Finding] = [
        Figure("cost", rules.DESIGN, tuple(designs.price(tables, size, plan)))
    ]
    for name, terms in designs.bonuses(tables, plan).items():
        shown = nonzero(terms)
        found.append(Figure(name, rules.MOUNT if mount else rules.DESIGN, shown))
    if plan.ranged is None:
        found.append(Finding("ranged", rules.DESIGN, "none"))
    return found


class DamageKeys(Shape, frozen=True):
    """The damage dice of a unit of so many soldiers."""

    soldiers: Positive
    race: str


def _damage(tables: Tables, keys: DamageKeys) -> list[Finding]:
    modifiers = Modifiers.build(tables, tables.race(keys.race))
    die = measures.soldiers_die(tables, keys.soldiers)
    size = measures.size_percent(tables, tables.sizes[modifiers.race.size].step)
    percents: list[Term] = [size, *modifiers.changes("damage-percent")]
    working = f"{keys.soldiers} soldiers roll a d{die}"
    working += "".join(f"; {p.label}: {int(p.amount):+}% of it" for p in percents if p.amount)
    dice = measures.dice(die, measures.share_of_die(die, percents))
    return [Finding("dice", rules.DAMAGE, dice, working)]


def _spell(tables: Tables, keys: Craft) -> list[Figure]:
    return [Figure("sp", rules.SPELL, spells.cost_terms(tables, spells.devise(tables, "", keys)))]


class WizardKeys(Talents, frozen=True, kw_only=True):
    """The components that a wizard takes. Give the finished values."""

    race: str


def _wizard(tables: Tables, keys: WizardKeys) -> list[Figure]:
    race, talents = tables.race(keys.race), wizards.checked(tables, keys)
    _, price = wizards.train(tables, Modifiers.build(tables, race), "", race, talents)
    return [Figure("components", rules.WIZARD, tuple(price))]


WAR_CALCULATORS = (
    Calculator("unit", UnitKeys, _unit, "size=small melee=5 ranged=3 armor=1 mount=pony"),
    Calculator("damage", DamageKeys, _damage, "soldiers=50 race=gnome"),
    Calculator("spell", Craft, _spell, "effect=speed amount=15 targets=500 rounds=3"),
    Calculator("wizard", WizardKeys, _wizard, "race=elf hp=70 sp=80"),
)
