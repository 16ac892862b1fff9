"""A kingdom's king, and any designs, spells and armies that the set-up gives it for nothing."""

import re
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from ledger.core.base.errors import Problems, Refused
from ledger.core.base.names import check_name, look_up
from ledger.core.base.rules import Impossible
from ledger.core.base.shapes import Natural, Positive, Shape
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.magic import rules as magic_rules
from ledger.rulesets.fko.magic import spells, wizards
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.realm import creation, science
from ledger.rulesets.fko.realm.atlas import Atlas
from ledger.rulesets.fko.realm.holdings import capital_of, people_of
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.war import armies, designs, kings, recruiting, rules, scouting, words
from ledger.rulesets.fko.war.holdings import Army, Calling, Design, Errand, King, Siege
from ledger.rulesets.fko.war.profiles import Unit
from ledger.rulesets.fko.war.tables import Level

_UNIT = re.compile(r"\s*([0-9]{1,9})\s+(.+)")


class KingSetUp(Shape, frozen=True, omit_defaults=True):
    name: str = ""
    race: str = ""
    level: Level | None = None
    path: tuple[Calling, ...] = ("martial",)  # of each level; the last goes on
    charisma: Natural = 10
    diplomacy: Natural = 0
    mount: str = ""
    improve: dict[str, Positive] = field(default_factory=dict)
    feats: tuple[str, ...] = ()


class ArmySetUp(Shape, frozen=True):
    name: str
    at: str = ""
    units: tuple[str, ...] = ()
    wizards: dict[str, str] = field(default_factory=dict)
    morale: Annotated[int, Meta(ge=-100, le=100)] | None = None
    king: bool = False


class KingdomSetUp(creation.KingdomSetUp, frozen=True, kw_only=True):
    king: KingSetUp = field(default_factory=KingSetUp)
    designs: dict[str, str] = field(default_factory=dict)
    spells: dict[str, str] = field(default_factory=dict)
    armies: tuple[ArmySetUp, ...] = ()


def found(clerk: Clerk, _: object, kingdoms: Mapping[str, KingdomSetUp]) -> None:
    problems = Problems()
    for id_, given in kingdoms.items():
        kingdom = clerk.game.kingdom(id_)
        with problems.at("kingdoms", kingdom.name), clerk.because():
            join(clerk, kingdom, given)
    problems.refuse("the set-up cannot be used:")
    scouting.look_out(clerk)


def join(clerk: Clerk, kingdom: Kingdom, given: KingdomSetUp) -> None:
    tables, problems = clerk.tables(Tables), Problems()
    with problems.at("king"):
        king = king_from(tables, given.king, f"{kingdom.name}'s king", people_of(kingdom).race)
        kings.save(clerk, kingdom, king, rules.KING)
    for name, text in given.designs.items():
        with problems.at("designs", name):
            plan = words.read_blueprint(tables, text)
            for special in plan.specials:
                look_up("special ability", special, tables.specials)
            design = recruiting.drawn_up(clerk, kingdom, words.NAME.read(name), plan)
            clerk.add(kingdom, design, rules.DESIGN)
    for name, text in given.spells.items():
        with problems.at("spells", name):
            spell = spells.devise(tables, words.NAME.read(name), spells.read_craft(tables, text))
            clerk.add(kingdom, spell, magic_rules.SPELL)
            science.grant_level(clerk, kingdom, "spell-concept", magic_rules.CONCEPT)
    for number, army in enumerate(() if problems else given.armies):
        with problems.at("armies", number):
            clerk.add(kingdom, _army(clerk, kingdom, army), rules.RECRUIT)
    problems.refuse(f"{kingdom.name} cannot be founded:")


def king_from(tables: Tables, given: KingSetUp, name: str, race: str) -> King:
    level = given.level or tables.kings.level
    if given.path[:1] not in (("martial",), ("magical",)):
        raise Refused("the first level is martial or magical, since it sets his starting values")
    king = King(
        check_name(given.name or name),
        tables.race(given.race or race),
        (*given.path, *given.path[-1:] * level)[:level],
        given.path[-1],
        charisma=given.charisma,
        diplomacy=given.diplomacy,
        mount=given.mount and designs.mount_named(tables, given.mount),
    )
    branches = tables.kings.martial | tables.kings.magical
    prices = {id_: row.points for id_, row in tables.specials.items() if row.points is not None}
    try:
        for feat in given.feats:
            king = kings.taught(tables, king, *look_up("feat", feat, prices))
        for branch, amount in given.improve.items():
            king = kings.improved(tables, king, look_up("branch", branch, branches)[0], amount)
    except Impossible as failure:
        raise Refused(failure.reason) from None
    return king


def unit_of(clerk: Clerk, kingdom: Kingdom, count: int, name: str) -> Unit:
    """So many of one of its designs, or of the tables' ships and engines."""
    tables = clerk.tables(Tables)
    pattern = armies.pick("design", name, recruiting.patterns(tables, kingdom), rules.RECRUIT)
    if isinstance(pattern, Design):
        return Unit(pattern.profile, count)
    modifiers, race = Modifiers.of(clerk, kingdom), people_of(kingdom).race
    return Unit(designs.machine(tables, modifiers, race, pattern)[0], count)


def check_footing(clerk: Clerk, army: Army) -> None:
    square = Atlas.of(clerk).get(army.at)
    if square and not armies.admits(clerk.tables(Tables), army)(square):
        raise Impossible(
            rules.MARCH, f"{army.name} cannot stand on the {square.terrain} at {army.at}."
        )
    recruiting.check_holds(army)


def _army(clerk: Clerk, kingdom: Kingdom, given: ArmySetUp) -> Army:
    tables, modifiers, capital = (
        clerk.tables(Tables),
        Modifiers.of(clerk, kingdom),
        capital_of(kingdom),
    )
    at = Atlas.of(clerk).grid.square(given.at or (capital.at if capital else ""))
    morale = tables.morale.most if given.morale is None else given.morale
    army, units = Army(words.NAME.read(given.name), at, morale, king=given.king), []
    if army.id in kingdom.holdings or (given.king and kings.escort(kingdom)):
        raise Refused("no two armies have the same name, and only one has the king")
    try:
        for text in given.units:
            if not (found := _UNIT.fullmatch(text)):
                raise Refused(f"{text!r} needs a number and a design, such as 100 Spearmen")
            units.append(unit_of(clerk, kingdom, int(found[1]), found[2]))
        for name, text in given.wizards.items():
            talents, race = words.read_talents(tables, text), people_of(kingdom).race
            wizard, _ = wizards.train(tables, modifiers, words.NAME.read(name), race, talents)
            units.append(Unit(wizard))
        army = replace(army, units=armies.tallied(units))
        check_footing(clerk, army)
    except Impossible as failure:
        raise Refused(failure.reason) from None
    if not army.units:
        raise Refused("an army needs units or wizards")
    return army


def release(clerk: Clerk, kingdom: Kingdom, heir: Kingdom | None) -> None:
    for army in kingdom.all(Army):
        armies.dissolve(clerk, kingdom, army, rules.DISBAND, f"{army.name} leaves its service.")
        if heir and army.units:
            taker = recruiting.garrison(clerk, heir, army.at, army.name)
            grown = armies.reinforced(taker, army.units, army.morale)
            clerk.put(heir, grown, rules.ARMY, f"{grown.name} enters {heir.name}'s service.")
    for holding in (*kingdom.all(King), *kingdom.all(Siege), *kingdom.all(Errand)):
        clerk.remove(kingdom, holding, rules.DISBAND)
