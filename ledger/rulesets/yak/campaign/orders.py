"""What players may order their armies to do, and what the GM may decree of them."""

import re

from msgspec.structs import replace

from ledger.core import slots
from ledger.core.errors import Refused
from ledger.core.game import Kingdom
from ledger.core.grammar import WHOLE_LINE, Deed, Form, Slot, Vocabulary, read_order
from ledger.core.names import slug
from ledger.core.record import Order
from ledger.core.scope import Scope
from ledger.core.shapes import fit
from ledger.rulesets.yak import manoeuvres
from ledger.rulesets.yak.campaign.forces import Role
from ledger.rulesets.yak.campaign.theatre import theatre
from ledger.rulesets.yak.muster import SkillKeys, read_fort
from ledger.rulesets.yak.plans import Move
from ledger.rulesets.yak.reading import read_units
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import SKILLS, General, Pick, Picks, Stacks


class ArmyOrder(Deed, frozen=True):
    pass


class _Secret(ArmyOrder, frozen=True):
    @property
    def betrays_a_secret(self) -> bool:
        return True


class Recruit(ArmyOrder, frozen=True):
    """Pay for units. In a season they stand at a settlement of yours, by default the capital."""

    verb = "yak.recruit"
    recruits: Stacks
    place: str | None = None
    army: str = ""


class Equip(ArmyOrder, frozen=True):
    """Give upgrades to units that stand at a settlement of yours, for the difference in price."""

    verb = "yak.equip"
    units: Picks
    army: str
    kind: str


class Disband(ArmyOrder, frozen=True):
    """Send units home."""

    verb = "yak.disband"
    units: Picks
    army: str


class Transfer(_Secret, frozen=True):
    """Move units to another army in the same place, or make a new army of them."""

    verb = "yak.transfer"
    units: Picks
    source: str
    army: str


class March(ArmyOrder, frozen=True):
    """Set out by the quickest way. The army goes on each turn until it arrives or is stopped."""

    verb = "yak.march"
    army: str
    place: str


class Besiege(ArmyOrder, frozen=True):
    """March to an enemy's settlement and starve its army out, in place of an assault."""

    verb = "yak.besiege"
    army: str
    place: str


class Chase(ArmyOrder, frozen=True):
    """Go after the nearest known army of an enemy. Win a roll for speed, and it cannot get away."""

    verb = "yak.chase"
    army: str
    realm: str


class Raid(ArmyOrder, frozen=True):
    """Stay put, and cut the supply of an enemy's armies that are in the field next to this one."""

    verb = "yak.raid"
    army: str
    realm: str


class Engage(ArmyOrder, frozen=True):
    """Fight the enemy who is in the same place: storm the walls, or sally out of them."""

    verb = "yak.engage"
    army: str


class Halt(ArmyOrder, frozen=True):
    """Give up a march, a siege, a chase or a raid."""

    verb = "yak.halt"
    army: str


class Scout(_Secret, frozen=True):
    """Roll Logistics to find and count the other armies within a turn's march."""

    verb = "yak.scout"
    army: str


class Plan(_Secret, frozen=True):
    """Give an army one battle order for its battles to come. A turn's lines replace its plan."""

    verb = "yak.plan"
    army: str
    move: Move


class Assign(_Secret, frozen=True):
    """Send a general to an army. Of two who travel together, one may lead in each role."""

    verb = "yak.assign"
    general: str
    army: str
    role: Role | None = None


class Subordinate(_Secret, frozen=True):
    """In battle beside another army of yours, take its general's bonuses in place of your own."""

    verb = "yak.subordinate"
    army: str


class Detach(_Secret, frozen=True):
    """In battle beside another army of yours, fight as a wing under your own general."""

    verb = "yak.detach"
    army: str


class Fortify(ArmyOrder, frozen=True):
    """Build a fort on your own land. The GM names the price and the time."""

    verb = "yak.fortify"
    place: str
    fort: str = "walls"


class Repair(ArmyOrder, frozen=True):
    """Mend a breach, in a season."""

    verb = "yak.repair"
    place: str


ORDERS = (
    Form(
        Recruit,
        "recruit|raise <yak:recruits> [at <yak:place>] [for <yak:army>]",
        "recruit|raise <yak:recruits> for <yak:army> at <yak:place>",
        example="recruit 2 archers, 1 pikemen for Red Host",
    ),
    Form(
        Equip,
        "equip <yak:units> in|of <yak:army> as <yak:kind>",
        example="equip 2 infantry in Red Host as heavy",
    ),
    Form(
        Disband,
        "disband|dismiss <yak:units> from <yak:army>",
        example="disband 1 infantry from Red Host",
    ),
    Form(
        Transfer,
        "transfer <yak:units> from <yak:source> to <yak:army>",
        "form <yak:army> with <yak:units> from <yak:source>",
        example="transfer all cavalry from Red Host to Outriders",
    ),
    Form(March, "march <yak:army> to <yak:place>", example="march Red Host to D2"),
    Form(Besiege, "besiege <yak:place> with <yak:army>", example="besiege D2 with Red Host"),
    Form(Chase, "chase|pursue <realm> with <yak:army>", example="chase Brim with Outriders"),
    Form(Raid, "raid <realm> with <yak:army>", example="raid Brim with Outriders"),
    Form(
        Engage,
        "engage with <yak:army>",
        "assault|storm with <yak:army>",
        example="engage with Red Host",
    ),
    Form(Halt, "halt <yak:army>", example="halt Red Host"),
    Form(Scout, "scout with <yak:army>", example="scout with Outriders"),
    Form(Plan, "plan [for] <yak:army> <yak:move>", example="plan Red Host: flank with 2 cavalry"),
    Form(
        Assign,
        "assign <yak:general> to <yak:army> [for [the] <yak:role>]",
        example="assign Alan to Red Host for battle",
    ),
    Form(Subordinate, "subordinate <yak:army>", example="subordinate Outriders"),
    Form(Detach, "detach <yak:army>", example="detach Outriders"),
    Form(Fortify, "fortify <yak:place> [with <yak:fort>]", example="fortify D2 with walls"),
    Form(Repair, "repair <yak:place>", example="repair D2"),
)


class Decree(Deed, frozen=True):
    realm: str


class Muster(Decree, frozen=True):
    """Give a kingdom or an NPC units, at once and for nothing."""

    verb = "yak.muster"
    recruits: Stacks
    place: str
    army: str


class Command(Decree, frozen=True):
    """Give an army order or a battle order for a kingdom, such as an NPC."""

    verb = "yak.command"
    order: Order


class Commission(Decree, frozen=True):
    """Give a kingdom a general, or set all the skills of one that it has."""

    verb = "yak.commission"
    general: str
    skills: General | None = None


class Endow(Decree, frozen=True):
    """Give a kingdom a resource that some upgrades need."""

    verb = "yak.endow"
    resource: str


class Deprive(Decree, frozen=True):
    """Take a resource away. The units already raised are kept."""

    verb = "yak.deprive"
    resource: str


class Wall(Decree, frozen=True):
    """Give a kingdom a finished fort."""

    verb = "yak.wall"
    place: str
    fort: str = "walls"


class Fleet(Decree, frozen=True):
    """Say how many ships an army has; each carries a unit. With no number it has none."""

    verb = "yak.fleet"
    army: str
    count: int = 0


class CutOff(Decree, frozen=True):
    """Cut an army's supply line until `resupply`."""

    verb = "yak.cut-off"
    army: str


class Resupply(Decree, frozen=True):
    """Restore an army's supply line, and fill its stores."""

    verb = "yak.resupply"
    army: str


class Race(Decree, frozen=True):
    """Roll an army's speed against a deadline. If a place is named, success takes it there."""

    verb = "yak.race"
    army: str
    count: int
    place: str | None = None


class Hazard(Decree, frozen=True):
    """Roll Logistics against a storm, a plague or the like. Each point short is 1 damage."""

    verb = "yak.hazard"
    army: str
    count: int


DECREES = (
    Form(
        Muster,
        "muster <yak:recruits> for <realm> at <yak:place> as <yak:army>",
        example="muster 3 infantry for Brim at D2 as Red Host",
    ),
    Form(Command, "command <realm> <yak:order>", example="command Brim halt Red Host"),
    Form(
        Commission,
        "commission <yak:general> for <realm> [with <yak:skills>]",
        example="commission Alan for Brim with tactics 1, logistics 2",
    ),
    Form(Endow, "endow <realm> with <yak:resource>", example="endow Brim with horses"),
    Form(Deprive, "deprive <realm> of <yak:resource>", example="deprive Brim of horses"),
    Form(Wall, "wall <yak:place> for <realm> [with <yak:fort>]", example="wall D2 for Brim"),
    Form(
        Fleet,
        "fleet <realm> <yak:army> [of <count> ship(s)]",
        example="fleet Brim Armada of 6 ships",
    ),
    Form(CutOff, "cut off <realm> <yak:army>", example="cut off Brim Red Host"),
    Form(Resupply, "resupply <realm> <yak:army>", example="resupply Brim Red Host"),
    Form(
        Race,
        "race <realm> <yak:army> against <count> [to <yak:place>]",
        example="race Brim Red Host against 4",
    ),
    Form(
        Hazard, "hazard <realm> <yak:army> against <count>", example="hazard Brim Armada against 5"
    ),
)


def words(scope: Scope, kingdom: Kingdom | None) -> Vocabulary:
    tables = scope.tables(Tables)
    # An army may be named in the post that makes it, so its name is checked only when judged.
    name = replace(slots.NEW_NAME, read=lambda text: slots.NEW_NAME.read(text.rstrip(":,")))
    needs = (slug(need) for row in tables.upgrades.values() for need in row.needs if need)
    units = manoeuvres.units_slot(tables)

    def recruits(text: str) -> Stacks:
        if any(pick.wounded for pick in units.read(text)):
            raise Refused("new units are not wounded")
        return read_units(tables, [text])

    def kind(text: str) -> str:
        match recruits(text):
            case [one]:
                return one.unit
        raise Refused("name one kind of unit, such as heavy cavalry")

    def fort(text: str) -> str:
        found, bonus = read_fort(tables, text)
        if not bonus:
            raise Refused("a fort needs a bonus of more than 0")
        return found if found in tables.forts else str(slots.AMOUNT.spell(bonus))

    def order(text: str) -> Order:
        forms = [*ORDERS, *manoeuvres.FORMS]
        return read_order(text.lstrip(": "), forms, scope.words(None), "army or battle order")

    return {
        "yak:place": theatre(scope).place(scope, kingdom),
        "yak:army": name,
        "yak:source": name,
        "yak:general": name,
        "yak:recruits": Slot(recruits, _spell_recruits, units.most_words),
        "yak:kind": Slot(kind, most_words=units.most_words),
        "yak:fort": Slot(fort, most_words=3),
        "yak:role": slots.one_of("role", {"march": "march", "battle": "battle"}),
        "yak:resource": slots.one_of("resource", {need: need for need in needs}),
        "yak:skills": Slot(_read_skills, _spell_skills, WHOLE_LINE),
        "yak:move": Slot(lambda text: manoeuvres.read_move(scope, text), str, WHOLE_LINE),
        "yak:order": Slot(order, lambda order: order.text, WHOLE_LINE),
    }


def _spell_recruits(stacks: Stacks) -> str:
    return ", ".join(str(Pick(stack.unit, stack.count)) for stack in stacks)


def _read_skills(text: str) -> General:
    tiers = {}
    for item in filter(str.strip, re.split(r",|\band\b", text)):
        if not (found := re.fullmatch(r"\s*(\D+?)[ =-]*(\d+)\s*", item)):
            raise Refused(f"write a skill and its tier, such as tactics 1, not {item.strip()!r}")
        tiers[found[1]] = found[2]
    try:
        return fit(tiers, SkillKeys).skilled()
    except Refused as refusal:
        raise Refused("; ".join(problem.message for problem in refusal.problems)) from None


def _spell_skills(general: General) -> str:
    return ", ".join(f"{skill} {getattr(general, skill.replace('-', '_'))}" for skill in SKILLS)
