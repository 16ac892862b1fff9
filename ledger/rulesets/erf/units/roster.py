"""Numbering units, enlisting them and laying spells on them."""

from collections.abc import Iterable
from itertools import count

from msgspec import structs

from ledger.core.base.hashing import tagged_hash
from ledger.core.base.names import listed
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Game, Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.sides import Cipher
from ledger.rulesets.erf.holdings.units import NO_POINTS, Charm, CharmName, Design, Office, Unit
from ledger.rulesets.erf.tables import Tables
from ledger.rulesets.erf.units import designs
from ledger.rulesets.erf.units.abilities import refreshed
from ledger.rulesets.erf.units.parties import plural

MOST_AT_ONCE = 200


def numbered(side: Kingdom, number: int) -> Unit | None:
    return side.get(Unit, f"unit-{number}")


def holder_of(side: Kingdom, office: Office) -> Unit | None:
    return next((unit for unit in side.all(Unit) if unit.office == office), None)


def design_of(side: Kingdom, name: str) -> Design:
    if design := side.get(Design, f"design-{name}"):
        return design
    raise Impossible(rules.DESIGNS, f"{side.name} has no such design.")


def check_count(wanted: int) -> None:
    if wanted > MOST_AT_ONCE:
        raise Impossible(rules.UNITS, f"One order makes at most {MOST_AT_ONCE} units.")


def new_number(game: Game, maker: Kingdom, *origin: object) -> int:
    """A number that follows from what made the unit, and that tells an enemy nothing of it."""
    taken = {
        number
        for side in game.kingdoms
        for unit in side.all(Unit)
        for number in (unit.number, unit.shown)
    }
    parts = [maker.id, *(cipher.key for cipher in maker.all(Cipher)), *map(str, origin)]
    drawn = (int(tagged_hash("erf/unit/1", *parts, str(n)), 16) for n in count())
    span = 9_000 if len(taken) < 4_500 else 999_000
    numbers = (1_000 + draw % span for draw in drawn)
    return next(n for n in numbers if n not in taken and f"corpse-{n}" not in game.world.holdings)


def recruit(tables: Tables, design: Design, number: int, at: str, level: int = 0) -> Unit:
    """A new unit, at the level that its design pops at unless another is given."""
    level = level or (tables.designs.knight_level if design.knight else 1)
    if design.role:
        return Unit(number, design, at, level=level, lessons=level * tables.levels.character_traits)
    grown = design.knight.earned if design.knight else NO_POINTS
    ranks = designs.traits_at(tables, design, level)
    return refreshed(tables, Unit(number, design, at, level=level, traits=ranks, grown=grown))


def newcomer(
    clerk: Clerk, side: Kingdom, design: Design, at: str, name: str = "", level: int = 0
) -> Unit:
    number = new_number(clerk.game, side, design.name, name, at, clerk.turn)
    unit = recruit(clerk.tables(Tables), design, number, at, level)
    return structs.replace(unit, name=name)


def enlist(clerk: Clerk, side: Kingdom, unit: Unit, rule: Rule, verb: str) -> Unit:
    clerk.add(side, unit, rule, f"{unit.label} {verb} at {unit.at}.")
    return unit


def notify(clerk: Clerk, side: Kingdom, rule: Rule, text: str) -> None:
    """Tell a side of something that another's order did to it."""
    clerk.inform(side, side.sheet, rule, text)


def charmed(unit: Unit, charm: Charm) -> Unit:
    """The unit with a charm on it. Extra Movement adds up; any other replaces its like."""
    like = (charm.name, charm.of)
    kept = (c for c in unit.charms if (c.name, c.of) != like or c.name == "quickened")
    return structs.replace(unit, charms=(*kept, charm))


def without(unit: Unit, name: CharmName) -> Unit:
    return structs.replace(unit, charms=tuple(each for each in unit.charms if each.name != name))


def roll_call(party: Iterable[Unit]) -> str:
    """Some units in words, such as `Oriel, Archer 4172 and 3 Pikers`."""
    groups: dict[str, list[Unit]] = {}
    for unit in party:
        groups.setdefault(unit.name or unit.title, []).append(unit)
    return listed(
        alike[0].label if len(alike) == 1 else f"{len(alike)} {plural(name)}"
        for name, alike in groups.items()
    )


def said_of(party: Iterable[Unit], one: str, many: str) -> str:
    """The roll call, with the verb that agrees."""
    members = list(party)
    return f"{roll_call(members)} {one if len(members) == 1 else many}"
