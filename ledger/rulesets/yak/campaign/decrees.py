"""What the GM may decree of armies, generals, resources and forts."""

from ledger.core.events.record import Order
from ledger.core.rulebook.grammar import Deed, Form
from ledger.rulesets.yak.units import General, Stacks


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
    """Say how many ships an army has; each carries a unit to sea. With no number it has none."""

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
