"""The GM's decrees."""

from ledger.core.rulebook.grammar import Deed
from ledger.rulesets.kingdoms import orders
from ledger.rulesets.kingdoms.holdings import Skip, Stage
from ledger.rulesets.kingdoms.orders import Act
from ledger.rulesets.kingdoms.words import form


class Next(Deed, frozen=True):
    """Say how long the open turn lasts, in phases, days, weeks or months of play."""

    verb = "kingdoms.next"
    count: int
    unit: str


class SkipTime(Deed, frozen=True):
    """Make the open turn a skip: none, weeks, months, years or ages."""

    verb = "kingdoms.skip"
    skip: Skip
    lifestep: int | None = None


class Invent(Deed, frozen=True):
    """Give the world roads, boats or trains."""

    verb = "kingdoms.invent"
    invention: str


class NewContinent(Deed, frozen=True):
    """Add a continent, and roll its size."""

    verb = "kingdoms.continent"
    name: str


class NewRegion(Deed, frozen=True):
    """Add a region, and roll its biome, water and locations."""

    verb = "kingdoms.region"
    name: str
    continent: str


class Range(Deed, frozen=True):
    """Join regions of two continents by a way over the mountains."""

    verb = "kingdoms.range"
    region: str
    other: str


class Biome(Deed, frozen=True):
    """Change the biome of one location, and drain any prowling swamp there."""

    verb = "kingdoms.biome"
    location: str
    biome: str


class Grant(Deed, frozen=True):
    """Hand what is built on a location to another kingdom."""

    verb = "kingdoms.grant"
    location: str
    realm: str


class NewCharacter(Deed, frozen=True):
    """Add a character, with rolled stats."""

    verb = "kingdoms.character"
    realm: str
    name: str
    stage: Stage
    location: str


class GiveOmen(Act, frozen=True):
    """Give a character an Omen: the one named, or a rolled one."""

    verb = "kingdoms.omen"
    omen: str | None = None


class Lift(Act, frozen=True):
    """Rid a character of an Omen."""

    verb = "kingdoms.lift"
    omen: str


class SetStat(Act, frozen=True):
    """Set a character's STR, DEX, WIL or SPD."""

    verb = "kingdoms.stat"
    trait: str
    score: int


class Killed(Act, frozen=True):
    """Say that a character has killed, for the Coiling Paths."""

    verb = "kingdoms.killed"


class Crossed(Act, frozen=True):
    """Say that a character has crossed water, for the Call."""

    verb = "kingdoms.crossed"


class Restore(Act, frozen=True):
    """Undo ice, wood, deep water, stone limbs and disease. Omens stay."""

    verb = "kingdoms.restore"


class Bury(Act, frozen=True):
    """Say that a character is dead."""

    verb = "kingdoms.bury"


class Handling(Deed, frozen=True):
    """Something done to a character or a company."""

    traveller: str


class Mount(Handling, frozen=True):
    """Give a character or a company mounts."""

    verb = "kingdoms.mount"


class Dismount(Handling, frozen=True):
    """Take mounts away."""

    verb = "kingdoms.dismount"


class Put(Handling, frozen=True):
    """Move a character or a company at once, ending any journey."""

    verb = "kingdoms.put"
    location: str


class OpenFight(Deed, frozen=True):
    """Map a fight at a location, in zones."""

    verb = "kingdoms.zones"
    size: str
    location: str


class AddFoe(Deed, frozen=True):
    """Put a beast or an enemy in a zone."""

    verb = "kingdoms.foe"
    name: str
    score: int
    zone: str
    location: str


class MoveFoe(Deed, frozen=True):
    """Move a foe as far as its SPD allows."""

    verb = "kingdoms.shift"
    name: str
    zone: str
    location: str


class FellFoe(Deed, frozen=True):
    """Take a foe out of a fight."""

    verb = "kingdoms.fell"
    name: str
    location: str


class Stand(Act, frozen=True):
    """Put a character in any zone of the fight where they are."""

    verb = "kingdoms.stand"
    zone: str


class CloseFight(Deed, frozen=True):
    """Put away the zones of a fight."""

    verb = "kingdoms.clear"
    location: str


DECREES = (
    form(Next, "next <count> <unit>", example="next 10 days"),
    form(SkipTime, "skip <skip> [for <lifestep> lifestep(s)]", example="skip years"),
    form(Invent, "invent <invention>", example="invent roads"),
    form(NewContinent, "continent <name>", example="continent Ysmar"),
    form(NewRegion, "region <name> on <continent>", example='region "Owl Country" on Oru'),
    form(Range, "range from <region> to <other>", example="range from Greyvale to Farside"),
    form(Biome, "biome [of] <location> is <biome>", example="biome of Greyvale 2 is wild grass"),
    form(Grant, "grant <location> to <realm>", example="grant Camelot to Brim"),
    form(
        NewCharacter,
        "character <name> of <realm> as <stage> at <location>",
        example='character "Tam" of Avalon as young adult at Camelot',
    ),
    form(GiveOmen, "omen [<omen>] on|for <character>", example="omen frost on Ada"),
    form(Lift, "lift <omen> from <character>", example="lift frost from Ada"),
    form(SetStat, "stat <character> <trait> <score>", example="stat Ada spd 7"),
    orders.SAVE,
    orders.SPEAK,
    form(Killed, "killing by <character>", example="killing by Ada"),
    form(Crossed, "crossing by <character>", example="crossing by Ada"),
    form(Restore, "restore <character>", example="restore Ada"),
    form(Bury, "bury <character>", example="bury Ada"),
    form(Mount, "mount <traveller>", example="mount Ada"),
    form(Dismount, "dismount <traveller>", example="dismount Ada"),
    form(Put, "put <traveller> at <location>", example="put Ada at Greyvale 2"),
    form(OpenFight, "zones <size> at <location>", example="zones 4x4 at Greyvale 2"),
    form(
        AddFoe,
        "foe <name> spd <score> in <zone> at <location>",
        example='foe "Ash Wyrm" spd 15 in D4 at Greyvale 2',
    ),
    form(
        MoveFoe,
        "shift <name> to <zone> at <location>",
        example='shift "Ash Wyrm" to B2 at Greyvale 2',
    ),
    form(FellFoe, "fell <name> at <location>", example='fell "Ash Wyrm" at Greyvale 2'),
    form(Stand, "stand <character> in <zone>", example="stand Ada in C1"),
    form(CloseFight, "clear [the] zones at <location>", example="clear zones at Greyvale 2"),
)
