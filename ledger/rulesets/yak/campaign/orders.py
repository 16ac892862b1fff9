"""What players may order their armies to do."""

from ledger.core.rulebook.grammar import Deed, Form
from ledger.rulesets.yak.campaign.forces import Role
from ledger.rulesets.yak.plans import Move
from ledger.rulesets.yak.units import Picks, Stacks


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
    """March to an enemy's settlement or fort and starve its army out, in place of an assault."""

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
    planner: str  # an army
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
    Form(
        Plan, "plan [for] <yak:planner> <yak:move>", example="plan Red Host: flank with 2 cavalry"
    ),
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
