"""Training a wizard."""

from ledger.core.base.amounts import Term, term
from ledger.core.base.errors import Refused
from ledger.core.base.shapes import Natural, Shape
from ledger.rulesets.fko.magic.tables import Talent
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.war import designs
from ledger.rulesets.fko.war.profiles import Profile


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
        price += [term(f"{talent} {values[talent]}", bought)] * bool(bought)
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
