"""The items that units carry."""

from msgspec.structs import replace

from ledger.core.base.names import match, slug
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.units import Item, Stats, Unit
from ledger.rulesets.erf.order_kinds import SideOrder, UnitDecree
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.units.parties import Pick


class Hand(SideOrder, frozen=True):
    """Pass an item to a unit in the same hex, or to any that wears the other of a pair of hats."""

    verb = "erf.hand"
    patterns = ("hand|send <name> to <unit>",)
    example = 'hand "Lucky Scarf" to Bram'
    name: str
    unit: Pick

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        taker, refusal = turn.unit(self.unit), f"No other unit of yours has {self.name}."
        for giver in (unit for unit in side.all(Unit) if unit.number != taker.number):
            for n, item in enumerate(giver.items):
                if not match(self.name, [slug(item.name)]):
                    continue
                kept = giver.items[:n] + giver.items[n + 1 :]
                hats = {each.pair for each in kept if each.pair} & {i.pair for i in taker.items}
                if taker.real and (giver.at == taker.at or hats):
                    rule = rules.ITEMS if giver.at == taker.at else rules.MAGIC["hat-magic"]
                    text = f"{giver.label} passes {item} to {taker.label}."
                    turn.clerk.change(side, replace(giver, items=kept), rule)
                    turn.clerk.change(side, replace(taker, items=(*taker.items, item)), rule, text)
                    return
                refusal = f"{giver.label} and {taker.label} share neither a hex nor a pair of hats."
        raise Impossible(rules.ITEMS, refusal)


class Equip(UnitDecree, frozen=True):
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
