"""What erf takes for granted of its holdings, which a GM's edit must keep."""

from collections.abc import Iterator
from functools import partial

from ledger.core.base.errors import Refused
from ledger.core.base.names import check_name, listed
from ledger.core.maps.grid import LARGEST_SIDE
from ledger.core.rulebook.assumptions import (
    Assumed,
    Check,
    Items,
    among,
    between,
    drawn_in,
    held_by,
    kingdom_in,
    needed,
    or_blank,
    part,
    require,
    square_on,
)
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holder
from ledger.rulesets.erf.holdings.atlas import Atlas
from ledger.rulesets.erf.holdings.cities import City, Works
from ledger.rulesets.erf.holdings.fighters import Fighter, Truth
from ledger.rulesets.erf.holdings.sides import Alliance, Cipher, Fallen, Loan
from ledger.rulesets.erf.holdings.spells import Bend, Hats, Link, Portal, Trap, Ward
from ledger.rulesets.erf.holdings.units import (
    SPECIALS,
    Charm,
    Design,
    Glimpse,
    Knighthood,
    Stats,
    Unit,
)
from ledger.rulesets.erf.holdings.world import Corpse, Map, Site, TurnOrder
from ledger.rulesets.erf.tables import SIZES, Tables
from ledger.rulesets.erf.traits.ranks import RANKS
from ledger.rulesets.erf.traits.trees import PRIMARY, SUBTYPES
from ledger.rulesets.erf.units.roster import MOST_AT_ONCE
from ledger.rulesets.erf.words.vocabulary import DICE

_MOST_POINTS = 10_000  # of a stat or a level: a battle goes blow by blow
_BENDS = ("reroll", "calculate", "rig", "swap", "match")


def of(scope: Scope, _: Holder) -> Iterator[Assumed]:
    tables, side = scope.tables(Tables), kingdom_in(scope.game)
    hex_ = square_on(lambda: Atlas(scope).grid)
    building = among("building", tables.buildings)
    levels = Items(between(0, _MOST_POINTS), keys=building)
    row = drawn_in(ground.letter for ground in tables.terrain.values())
    yield needed(held_by("world", Map, _check_rows, rows=Items(row, least=1, most=LARGEST_SIDE)))
    yield needed(
        held_by("world", TurnOrder, partial(_check_turns, scope), sides=Items(side, distinct=True))
    )
    yield held_by("world", Site, name=check_name, at=hex_, owner=or_blank(side), levels=levels)
    yield held_by("world", Corpse, at=hex_)
    yield held_by(
        "kingdom", City, name=check_name, at=hex_, levels=levels, damage=Items(keys=building)
    )
    yield part(Works, building=building)
    yield from (held_by("kingdom", kind) for kind in (Fallen, Cipher))
    yield held_by("kingdom", Loan, interest=between(0, 1_000))
    yield held_by(
        "kingdom",
        Alliance,
        at=hex_,
        rate=between(0, MOST_AT_ONCE),
        gathered=between(0, MOST_AT_ONCE),
    )
    yield from (held_by("kingdom", kind, at=hex_) for kind in (Trap, Ward))
    yield held_by("kingdom", Portal, name=check_name, at=hex_)
    yield held_by("kingdom", Hats, name=check_name)
    yield held_by(
        "kingdom", Link, members=Items(least=2, distinct=True), rank=between(1, len(RANKS))
    )
    yield held_by("kingdom", Bend, spell=among("spell", _BENDS), dice=among("kind of die", DICE))
    yield from _pieces(hex_, side)
    yield from (held_by("battle", kind) for kind in (Fighter, Truth))


def _pieces(hex_: Check, side: Check) -> Iterator[Assumed]:
    trait, points = among("trait", PRIMARY), between(0, _MOST_POINTS)
    ranks = Items(between(1, len(RANKS)), keys=trait)
    yield held_by(
        "kingdom",
        Design,
        require(lambda design: design.stats.hits, "a unit needs at least 1 hit"),
        name=check_name,
        specials=among("special", SPECIALS),
        natural=ranks,
        path=trait,
        subtype=or_blank(among("subtype", SUBTYPES)),
    )
    yield part(Stats, **dict.fromkeys(Stats.__struct_fields__, points))
    yield part(Knighthood, at=hex_)
    yield held_by(
        "kingdom",
        Unit,
        require(
            lambda unit: unit.trait_points >= 0, "`schooled` has more points than its traits earn"
        ),
        number=between(1_000, 9_999_999),  # or no order could name it
        at=hex_,
        name=or_blank(check_name),
        level=between(1, _MOST_POINTS),
        traits=ranks,
        lessons=points,
    )
    yield part(Charm, partial(_check_home, side), by=side, rank=between(0, len(RANKS)))
    yield held_by("sighting", Glimpse, at=hex_, size=among("size", SIZES))


def _check_rows(map_: Map) -> None:
    if len(set(map(len, map_.rows))) > 1 or not all(map_.rows):
        raise Refused("its rows must be of one length, with a letter for each hex")


def _check_turns(scope: Scope, order: TurnOrder) -> None:
    playing = (side for side in scope.realms if not side.npc)
    if left_out := [side.name for side in playing if side.id not in order.sides]:
        raise Refused(f"{listed(left_out)} would never act")


def _check_home(side: Check, charm: Charm) -> None:
    if charm.name == "dominated":
        side(charm.of)
