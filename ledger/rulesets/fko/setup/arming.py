"""A kingdom's king, and any designs, spells and armies that the set-up gives it for nothing."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from ledger.core.base.errors import Problems, Refused
from ledger.core.base.names import check_name, look_up
from ledger.core.kit.refusals import refusing
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.land import capital_of
from ledger.rulesets.fko.holdings.profiles import Unit
from ledger.rulesets.fko.holdings.realm import people_of
from ledger.rulesets.fko.holdings.war import Army, King
from ledger.rulesets.fko.kings import builds, rulers
from ledger.rulesets.fko.land.atlas import Atlas
from ledger.rulesets.fko.magic import spells, wizards
from ledger.rulesets.fko.military import armies, designing, designs, recruiting
from ledger.rulesets.fko.science import funding
from ledger.rulesets.fko.setup.keys import ArmyKeys, KingdomKeys, KingKeys
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.war import scouting
from ledger.rulesets.fko.words.magic import read_craft
from ledger.rulesets.fko.words.war import NAME, read_blueprint, read_talents

_UNIT = re.compile(r"\s*([0-9]{1,9})\s+(.+)")


def arm_all(clerk: Clerk, kingdoms: Mapping[str, KingdomKeys]) -> None:
    problems = Problems()
    for id_, given in kingdoms.items():
        kingdom = clerk.game.kingdom(id_)
        with problems.at("kingdoms", kingdom.name), clerk.because():
            arm(clerk, kingdom, given)
    problems.refuse("the set-up cannot be used:")
    scouting.look_out(clerk)


def arm(clerk: Clerk, kingdom: Kingdom, given: KingdomKeys) -> None:
    tables, problems = clerk.tables(Tables), Problems()
    with problems.at("king"):
        king = king_from(tables, given.king, f"{kingdom.name}'s king", people_of(kingdom).race)
        builds.save(clerk, kingdom, king, rules.KING)
    for name, text in given.designs.items():
        with problems.at("designs", name):
            plan = read_blueprint(tables, text)
            for special in plan.specials:
                look_up("special ability", special, tables.specials)
            design = designing.drawn_up(clerk, kingdom, NAME.read(name), plan)
            clerk.add(kingdom, design, rules.DESIGN)
    for name, text in given.spells.items():
        with problems.at("spells", name):
            spell = spells.devise(tables, NAME.read(name), read_craft(tables, text))
            clerk.add(kingdom, spell, rules.SPELL)
            funding.grant_level(clerk, kingdom, "spell-concept", rules.CONCEPT)
    for number, army in enumerate(() if problems else given.armies):
        with problems.at("armies", number):
            clerk.add(kingdom, _army(clerk, kingdom, army), rules.RECRUIT)
    problems.refuse(f"{kingdom.name} cannot be founded:")


def king_from(tables: Tables, given: KingKeys, name: str, race: str) -> King:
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
    with refusing():
        for feat in given.feats:
            king = builds.taught(tables, king, *look_up("feat", feat, prices))
        for branch, amount in given.improve.items():
            king = builds.improved(tables, king, look_up("branch", branch, branches)[0], amount)
    return king


def _army(clerk: Clerk, kingdom: Kingdom, given: ArmyKeys) -> Army:
    tables, modifiers, capital = (
        clerk.tables(Tables),
        Modifiers.of(clerk, kingdom),
        capital_of(kingdom),
    )
    at = Atlas.of(clerk).grid.square(given.at or (capital.at if capital else ""))
    morale = tables.morale.most if given.morale is None else given.morale
    army, units = Army(NAME.read(given.name), at, morale, king=given.king), []
    if army.id in kingdom.holdings or (given.king and rulers.escort(kingdom)):
        raise Refused("no two armies have the same name, and only one has the king")
    with refusing():
        for text in given.units:
            if not (found := _UNIT.fullmatch(text)):
                raise Refused(f"{text!r} needs a number and a design, such as 100 Spearmen")
            units.append(recruiting.unit_of(clerk, kingdom, int(found[1]), found[2]))
        for name, text in given.wizards.items():
            talents, race = read_talents(tables, text), people_of(kingdom).race
            wizard, _ = wizards.train(tables, modifiers, NAME.read(name), race, talents)
            units.append(Unit(wizard))
        army = replace(army, units=armies.tallied(units))
        armies.check_footing(clerk, army)
    if not army.units:
        raise Refused("an army needs units or wizards")
    return army
