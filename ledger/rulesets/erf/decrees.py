"""What the GM can do to units, designs and the map, outside the sides' orders."""

from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.rules import RULING, Impossible
from ledger.core.maps.grid import Square
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import cities, designs, growth, losses, roster, rules, traits, units
from ledger.rulesets.erf.actions import Written, forms
from ledger.rulesets.erf.atlas import sides, site_at, standing
from ledger.rulesets.erf.holdings import Alliance, Map, TurnOrder
from ledger.rulesets.erf.parties import Party, picked
from ledger.rulesets.erf.pieces import Item, Stats, Unit
from ledger.rulesets.erf.production import drafted
from ledger.rulesets.erf.sight import Lookout
from ledger.rulesets.erf.tables import Gait, Tables


class Decree(Written, frozen=True):
    def enact(self, clerk: Clerk) -> None:
        raise NotImplementedError


def _side(clerk: Clerk, id_: str) -> Kingdom:
    if not standing(side := clerk.game.kingdom(id_)):
        raise Impossible(rules.FALL, f"{side.name} is out of the game.")
    return side


class _OnUnits(Decree, frozen=True):
    party: Party
    realm: str

    def enact(self, clerk: Clerk) -> None:
        side = _side(clerk, self.realm)
        if not (party := picked(self.party, side.all(Unit))):
            raise Impossible(rules.UNITS, f"No unit of {side.name} fits that.")
        for unit in party:
            self.affect(clerk, side, unit)

    def affect(self, clerk: Clerk, side: Kingdom, unit: Unit) -> None:
        raise NotImplementedError


class Award(_OnUnits, frozen=True):
    """Give units experience."""

    verb = "erf.award"
    patterns = ("award <count> xp to <party> of <realm>",)
    example = "award 6 xp to Bram of Alder"
    count: int

    def affect(self, clerk: Clerk, side: Kingdom, unit: Unit) -> None:
        if self.count > _MOST_XP:
            raise Impossible(rules.XP, f"One award is at most {_MOST_XP:,} XP.")
        growth.earn(clerk, side, unit, self.count)


_MOST_XP = 100_000


class Teach(_OnUnits, frozen=True):
    """Give units a rank of each trait named, free and whatever their class."""

    verb = "erf.teach"
    patterns = ("teach <path> to <party> of <realm>",)
    example = "teach leadership to Oriel of Alder"
    path: tuple[str, ...]

    def affect(self, clerk: Clerk, side: Kingdom, unit: Unit) -> None:
        ranks = unit.traits
        for trait in self.path:
            if bar := traits.bar(ranks, trait, unit.design.natural):
                raise Impossible(rules.TRAITS, f"{bar}.")
            ranks = traits.raised(ranks, trait)
        text = f"{unit.label} now has {traits.spelt({t: ranks[t] for t in self.path})}."
        clerk.change(side, replace(unit, traits=ranks), rules.TRAITS, text)


class Wound(_OnUnits, frozen=True):
    """Deal damage to each of some units. It may kill them."""

    verb = "erf.wound"
    patterns = ("wound <party> of <realm> by|for <count>",)
    example = "wound Pikers of Alder by 2"
    count: int

    def affect(self, clerk: Clerk, side: Kingdom, unit: Unit) -> None:
        losses.harm(clerk, side, [unit], self.count, RULING)


class Restore(_OnUnits, frozen=True):
    """Heal units, fill their juice and cure their poison."""

    verb = "erf.restore"
    patterns = ("restore <party> of <realm>",)
    example = "restore Bram of Alder"

    def affect(self, clerk: Clerk, side: Kingdom, unit: Unit) -> None:
        whole = replace(roster.without(unit, "poisoned"), wounds=0)
        text = f"{unit.label} is restored."
        clerk.change(side, units.refreshed(clerk.tables(Tables), whole), RULING, text)


class Place(_OnUnits, frozen=True):
    """Put units in a hex."""

    verb = "erf.place"
    patterns = ("place <party> of <realm> at|in <place>",)
    example = "place Bram's stack of Alder at C3"
    place: str

    def affect(self, clerk: Clerk, side: Kingdom, unit: Unit) -> None:
        clerk.change(
            side, replace(unit, at=self.place), RULING, f"{unit.label} is at {self.place}."
        )


class Equip(_OnUnits, frozen=True):
    """Give units an item."""

    verb = "erf.equip"
    patterns = ("equip <party> of <realm> with <name> [giving <gains>]",)
    example = 'equip Bram of Alder with "Old Sword" giving 2 attack'
    name: str
    gains: Stats = Stats()

    def affect(self, clerk: Clerk, side: Kingdom, unit: Unit) -> None:
        item = Item(self.name, self.gains)
        text = f"{unit.label} now has {item}."
        clerk.change(side, replace(unit, items=(*unit.items, item)), rules.ITEMS, text)


class Crown(_OnUnits, frozen=True):
    """Make any character its side's ruler, even a caster."""

    verb = "erf.crown"
    patterns = ("crown <party> of <realm>",)
    example = "crown Oriel of Alder"

    def affect(self, clerk: Clerk, side: Kingdom, unit: Unit) -> None:
        growth.check_fit_for(unit, "ruler")
        growth.appoint(clerk, side, unit, "ruler", rules.RULER)


class Muster(Decree, frozen=True):
    """Give a side units of one of its designs."""

    verb = "erf.muster"
    patterns = ("muster [<count>] <design> for <realm> at|in <place>",)
    example = "muster 3 Pikers for Alder at C3"
    design: str
    realm: str
    place: str
    count: int = 1

    def enact(self, clerk: Clerk) -> None:
        roster.check_count(self.count)
        design = roster.design_of(side := _side(clerk, self.realm), self.design)
        for _ in range(self.count):
            roster.enlist(
                clerk, side, roster.newcomer(clerk, side, design, self.place), RULING, "appears"
            )


class Allow(Decree, frozen=True):
    """Give a side a design beyond its limit, such as that of a natural ally."""

    verb = "erf.allow"
    patterns = ("allow <realm> [the] design <name> as <gait> <stats> [with <features>]",)
    example = "allow Alder design Marsh Troll as infantry 12/4/3/2"
    realm: str
    name: str
    gait: Gait
    stats: Stats
    features: tuple[str, ...] = ()

    def enact(self, clerk: Clerk) -> None:
        design = replace(drafted(self.name, self.gait, self.stats, self.features), granted=True)
        designs.check_new(clerk.tables(Tables), side := _side(clerk, self.realm), design)
        clerk.add(side, design, rules.DESIGNS, f"{design}.")


class Ally(Decree, frozen=True):
    """Have natural allies join a side in one of its cities each turn or, with no rate, stop."""

    verb = "erf.ally"
    patterns = ("ally <realm> with [<amount>] <design> [a turn] at|in <city>",)
    example = "ally Alder with 0.5 Pikers a turn at Alderhall"
    realm: str
    design: str
    city: str
    amount: Fraction | None = None

    def enact(self, clerk: Clerk) -> None:
        design = roster.design_of(side := _side(clerk, self.realm), self.design)
        allies = Alliance(design, self.city, self.amount or Fraction(0), Fraction(0))
        roster.check_count(int(allies.rate))
        if self.amount:
            clerk.put(side, allies, rules.ALLIES, f"{allies}.")
        elif allies.id in side.holdings:
            clerk.remove(side, allies, rules.ALLIES, f"No more {design.name} will join.")
        else:
            raise Impossible(rules.ALLIES, "Say how many join a turn.")


class Deliver(Decree, frozen=True):
    """Put a city in a side's hands."""

    verb = "erf.deliver"
    patterns = ("deliver <city> to <realm>",)
    example = "deliver Brackwater to Alder"
    city: str
    realm: str

    def enact(self, clerk: Clerk) -> None:
        site, side = site_at(clerk.game, self.city), _side(clerk, self.realm)
        if not site or site.owner == side.id:
            raise Impossible(
                rules.CITY, f"There is no city at {self.city} for {side.name} to gain."
            )
        cities.hand_over(clerk, site, side, RULING, f"{site.name} passes to {side.name}")


class Reshape(Decree, frozen=True):
    """Change the terrain of some hexes."""

    verb = "erf.reshape"
    patterns = ("reshape <hexes> as|into|to <terrain>",)
    example = "reshape C3, D3 as road"
    hexes: tuple[str, ...]
    terrain: str

    def enact(self, clerk: Clerk) -> None:
        rows = [list(row) for row in clerk.game.world.one(Map).rows]
        for column, row in map(Square.read, self.hexes):
            rows[row - 1][column - 1] = clerk.tables(Tables).terrain[self.terrain].letter
        text = f"{', '.join(self.hexes)}: now {self.terrain.replace('-', ' ')}."
        clerk.change(clerk.game.world, Map(tuple(map("".join, rows))), rules.MAP, text)


class Sequence(Decree, frozen=True):
    """Put some sides first in the order of the turn."""

    verb = "erf.sequence"
    patterns = ("sequence <realms>",)
    example = "sequence Brack, Alder"
    realms: tuple[str, ...]

    def enact(self, clerk: Clerk) -> None:
        named = (_side(clerk, id_).id for id_ in self.realms)
        order = TurnOrder(tuple(dict.fromkeys((*named, *(side.id for side in sides(clerk))))))
        clerk.change(clerk.game.world, order, rules.SIDE_TURNS, f"{order}.")


DECREES = forms(
    (
        Award,
        Teach,
        Wound,
        Restore,
        Place,
        Equip,
        Crown,
        Muster,
        Allow,
        Ally,
        Deliver,
        Reshape,
        Sequence,
    )
)


def apply(clerk: Clerk, decree: Deed) -> None:
    assert isinstance(decree, Decree)
    decree.enact(clerk)
    losses.settle(clerk)
    Lookout(clerk).all_look()
