"""Training a wizard."""

from ledger.core.base.amounts import Term, term
from ledger.core.base.errors import Refused
from ledger.core.base.names import slug
from ledger.core.base.rules import Impossible
from ledger.core.base.shapes import Natural, Shape
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.profiles import Profile, Unit
from ledger.rulesets.fko.holdings.realm import people_of
from ledger.rulesets.fko.holdings.war import Army
from ledger.rulesets.fko.military import designs, recruiting
from ledger.rulesets.fko.order_kinds import WarOrder
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.tables.magic import Talent


class Talents(Shape, frozen=True, omit_defaults=True):
    """A wizard's finished values. One that is left out is what every wizard has."""

    hp: Natural | None = None
    ac: Natural | None = None
    sp: Natural | None = None
    range: Natural | None = None
    mount: str = ""


def _rows(tables: Tables) -> dict[str, Talent]:
    table = tables.wizardry
    return {"hp": table.hp, "ac": table.ac, "sp": table.sp, "range": table.range}


def checked(tables: Tables, given: Talents) -> Talents:
    for name, row in _rows(tables).items():
        if (value := getattr(given, name)) is not None and value < row.start:
            raise Refused(f"a wizard's {name} is at least {row.start}: give the finished value")
    mount = given.mount and designs.mount_named(tables, given.mount)
    return Talents(given.hp, given.ac, given.sp, given.range, mount)


def train(
    tables: Tables, modifiers: Modifiers, name: str, race: str, talents: Talents
) -> tuple[Profile, list[Term]]:
    """The wizard, and the components that he takes. A component that is begun is used in full."""
    price, values = [term("a wizard", tables.wizardry.components)], {}
    for talent, row in _rows(tables).items():
        step = max(int(modifiers.value("wizard-sp", row.step)), 1) if talent == "sp" else row.step
        bought = max(-((row.start - (getattr(talents, talent) or row.start)) // step), 0)
        values[talent] = row.start + bought * step
        if bought:
            price.append(term(f"{talent} {values[talent]}", bought))
    size, speed, march, kinds = designs.body(tables, race, talents.mount)
    wizard = Profile(
        name,
        race,
        size,
        ("magicians", *kinds),
        speed,
        march,
        values["ac"],
        role="wizard",
        hp=max(values["hp"], 1),
        sp=values["sp"],
        spell_range=values["range"],
    )
    return wizard, price


class Train(WarOrder, frozen=True):
    """Train a wizard. Give the finished hp, ac, sp and range, and any mount."""

    verb = "fko.war.train"
    patterns = ("train [a] wizard <cohort> [at|in <where>] [into <army>] [with <talents>]",)
    example = "train wizard Merlin into Vanguard with hp 60, sp 70"

    cohort: str
    where: str = ""
    army: str = ""
    talents: Talents = Talents()

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        tables, modifiers = clerk.tables(Tables), Modifiers.of(clerk, kingdom)
        serving = (unit.profile.name for army in kingdom.all(Army) for unit in army.units)
        if slug(self.cohort) in map(slug, serving):
            raise Impossible(rules.WIZARD, f"The name {self.cohort} is taken.")
        race = people_of(kingdom).race
        profile, price = train(tables, modifiers, self.cohort, race, self.talents)
        goods = designs.mount_goods(tables, modifiers, self.talents.mount)
        owed = [(clerk.tracks["components"], price), *recruiting.bills(clerk, goods)]
        recruiting.enlist(clerk, kingdom, Unit(profile), self.where, self.army, rules.WIZARD, owed)
