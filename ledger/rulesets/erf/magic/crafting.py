"""Magic that makes things: accessories, hats, portals and traps."""

from fractions import Fraction

from msgspec import structs
from msgspec.structs import replace

from ledger.core.base.amounts import term
from ledger.core.base.names import slug
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.questions import Subject
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf.holdings.spells import Hats, Portal, Trap
from ledger.rulesets.erf.holdings.units import Item, Stats, Unit
from ledger.rulesets.erf.juice.mages import Mage
from ledger.rulesets.erf.magic.casting import HERE, USING, Spell
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.units.parties import Pick


class Craft(Spell, frozen=True):
    """Dollomancy: make an accessory that adds to its bearer's stats, at the GM's price."""

    verb = "erf.craft"
    patterns = ("craft <name> giving <gains> for <unit>" + USING,)
    example = 'craft "Lucky Scarf" giving 1 defense for Bram'
    name: str
    gains: Stats
    unit: Pick

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        bearer, item = turn.unit(self.unit), Item(self.name, self.gains)
        mage = self.mage(turn, "accessory", at=[bearer.at])
        question = f"{mage.unit.label} would make {item} with {mage.rate}. For how much juice?"
        maker, gains = mage.unit.name or mage.unit.number, filter(None, structs.astuple(self.gains))
        subject = Subject((maker, self.name, *gains), (self.gains, mage.rate.rank, mage.rate.mimic))
        mage.buy(turn.quote(f"craft {self.name}", mage.rule, question, subject))
        bearer = turn.unit(Pick(bearer.number))
        text = f"{bearer.label} now has {item}."
        turn.clerk.change(side, replace(bearer, items=(*bearer.items, item)), mage.rule, text)


def _work(mage: Mage, done: Fraction, budget: int | None) -> Fraction:
    """Put juice into something that may take several turns. Returns the share then done."""
    needed = int(mage.rate.cost(1 - done).value)
    juice = min(needed, (mage.pool or 1) if budget is None else budget)
    mage.pay(replace(mage.rate.cost(1), terms=(term("", juice),)))
    return Fraction(1) if juice == needed else done + mage.rate.effect(juice)


class MakeHats(Spell, frozen=True):
    """Hat Magic: work on a pair of hats, through which items can be handed at any distance."""

    verb = "erf.hats"
    patterns = ("make hats <name> [for <juice> juice]" + USING,)
    example = 'make hats "Red Topper" for 10 juice'
    name: str
    juice: int | None = None

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        clerk, mage = turn.clerk, self.mage(turn, "hats")
        pair, begun = slug(self.name), side.get(Hats, f"hats-{slug(self.name)}")
        if any(item.pair == pair for unit in side.all(Unit) for item in unit.items):
            raise Impossible(mage.rule, f"There is a pair of hats called {self.name} already.")
        hats = Hats(self.name, _work(mage, begun.done if begun else Fraction(0), self.juice))
        if hats.done < 1:
            clerk.put(side, hats, mage.rule, f"{hats}.")
            return
        if begun:
            clerk.remove(side, begun, mage.rule)
        hat, maker = Item(self.name, pair=pair), mage.unit
        text = f"{maker.label} has two hats called {self.name}."
        clerk.change(side, replace(maker, items=(*maker.items, hat, hat)), mage.rule, text)


class OpenPortal(Spell, frozen=True):
    """Weirdomancy: work on a portal where the caster stands. Two of one name are a pair."""

    verb = "erf.portal"
    patterns = ("open portal <name> [for <juice> juice]" + USING,)
    example = 'open portal "Back Door" for 40 juice'
    name: str
    juice: int | None = None

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        mage = self.mage(turn, "portal")
        ends = {end.at: end for end in side.all(Portal) if slug(end.name) == slug(self.name)}
        here = ends.pop(mage.unit.at, Portal(self.name, mage.unit.at, Fraction(0)))
        if len(ends) > 1 or here.done >= 1:
            reason = "has both its ends" if len(ends) > 1 else f"is open at {here.at} already"
            raise Impossible(mage.rule, f"The portal {self.name} {reason}.")
        portal = replace(here, done=_work(mage, here.done, self.juice))
        turn.clerk.put(side, portal, mage.rule, f"{portal}.")


class LayTraps(Spell, frozen=True):
    """Dirtamancy: trap the caster's hex against the first foreign stack to enter it."""

    verb = "erf.lay-traps"
    patterns = ("lay trap(s) [at|in <place>] for <juice> juice" + USING,)
    example = "lay traps for 20 juice"
    juice: int
    place: str | None = None

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        mage = self.mage(turn, "trap", at=filter(None, [self.place]), reach=HERE)
        bare = Trap(mage.unit.at, 0, 0)
        old = side.get(Trap, bare.id) or bare
        if old.juice + self.juice > (limit := turn.tables.magic.trap_limit[mage.rate.rank - 1]):
            reason = f"{mage.rate} puts {limit} juice of traps in a hex, and it has {old.juice}."
            raise Impossible(mage.rule, reason)
        damage = mage.most(self.juice)
        trap = Trap(old.at, old.juice + int(mage.rate.cost(damage).value), old.damage + damage)
        if old is bare:
            turn.clerk.add(side, trap, mage.rule, f"{trap}.", to=turn.clerk.told_of(side))
        else:
            turn.clerk.change(side, trap, mage.rule, f"{trap}.")


class _Switching(Spell, frozen=True):
    place: str

    def switch(self, turn: SideTurn, armed: bool) -> None:
        mage = self.mage(turn, "trap", at=[self.place], reach=HERE)
        if not (trap := turn.side.get(Trap, f"trap-{self.place.lower()}")):
            raise Impossible(mage.rule, f"{turn.side.name} has no traps at {self.place}.")
        trap = replace(trap, armed=armed)
        turn.clerk.change(turn.side, trap, mage.rule, f"{trap}.")


class Arm(_Switching, frozen=True):
    """Dirtamancy: arm the traps where the caster stands."""

    verb = "erf.arm"
    patterns = ("arm [the] trap(s) at|in <place>" + USING,)
    example = "arm traps at C3"

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        self.switch(turn, armed=True)


class Disarm(_Switching, frozen=True):
    """Dirtamancy: make the traps safe where the caster stands, so that friends can pass."""

    verb = "erf.disarm"
    patterns = ("disarm [the] trap(s) at|in <place>" + USING,)
    example = "disarm traps at C3"

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        self.switch(turn, armed=False)
