"""Magic on the dice: Predictamancy, Mathamancy, Carnymancy, Luckamancy and Date-a-mancy.

Each spell waits, with a condition and a budget, until its side's next turn.
"""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from ledger.core.base.rules import Impossible
from ledger.core.rulebook.figures import Figure
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.spells import Bend
from ledger.rulesets.erf.holdings.units import Unit
from ledger.rulesets.erf.juice import rates
from ledger.rulesets.erf.magic.casting import USING, Spell
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.units import roster
from ledger.rulesets.erf.units.parties import Party
from ledger.rulesets.erf.words.vocabulary import DICE

_WHEN = (
    " <dice> dice|rolls [below|under <below>] [above|over <above>] [of|against <party>]"
    " for <juice> juice" + USING
)


class _Bending(Spell, frozen=True, kw_only=True):
    """A spell that leaves a `Bend` waiting for dice."""

    spell: ClassVar[str]
    takes: ClassVar[tuple[str, ...]] = ("own attack", "own defense")
    juice: int
    dice: str = "attack"
    whose: str = "own"
    below: int | None = None
    above: int | None = None
    party: Party = ()

    def least(self, rate: rates.Rate) -> Figure:
        """The price of changing one roll."""
        return rate.cost(1)

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        self.prepare(turn)

    def prepare(self, turn: SideTurn, amount: int = 0, donors: Sequence[Unit] = ()) -> None:
        watched = turn.party(self.party) if self.party else []
        mage = self.mage(turn, self.spell)
        if f"{self.whose} {self.dice}" not in self.takes:
            raise Impossible(mage.rule, f"It works on these dice: {', '.join(self.takes)}.")
        if (least := self.least(mage.rate).value) > self.juice:
            raise Impossible(mage.rule, f"It takes {least} juice to change even one roll.")
        bend = Bend(self.spell, mage.unit.number, self.dice, self.juice, self.whose == "enemy")
        numbers = tuple(unit.number for unit in watched)
        bend = replace(bend, below=self.below, above=self.above, amount=amount, units=numbers)
        bend = replace(bend, donors=tuple(unit.number for unit in donors))
        for_whom = f", for {roster.roll_call(watched)}" if watched else ""
        if donors:
            for_whom += f", from the dice of {roster.roll_call(donors)}"
        text = f"{mage.unit.label} holds up to {self.juice} juice ready for {mage.rate}{for_whom}."
        if bend.id in turn.side.holdings:
            turn.clerk.change(turn.side, bend, mage.rule, text)
        else:
            turn.clerk.add(turn.side, bend, mage.rule, text, to=turn.clerk.told_of(turn.side))


class Reroll(_Bending, frozen=True):
    """Predictamancy: reroll your attack dice, or the enemy's defense dice at twice the price."""

    verb = "erf.reroll"
    patterns = ("reroll [<whose>]" + _WHEN,)
    example = "reroll attack dice below 3 for 15 juice"
    spell = "reroll"
    takes = ("own attack", "enemy defense")

    def least(self, rate: rates.Rate) -> Figure:
        if self.below is None and self.above is None:
            raise Impossible(rate.rule, "Say which dice to reroll, such as `below 3`.")
        return rates.reroll(rate, self.whose == "enemy", earlier=0)


class Calculate(_Bending, frozen=True, kw_only=True):
    """Mathamancy: add up to the caster's rank to your attack or defense rolls."""

    verb = "erf.calculate"
    patterns = ("calculate <count> on|for|to" + _WHEN,)
    example = "calculate 1 on defense dice of Bram for 10 juice"
    spell = "calculate"
    count: int

    def least(self, rate: rates.Rate) -> Figure:
        return rates.calculation(rate, self.count)

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        self.prepare(turn, self.count)


class Rig(_Bending, frozen=True):
    """Carnymancy: add 1 to your dice, or take 1 from the enemy's.

    The dice are attack, defense, spot, turn, link or level.
    """

    verb = "erf.rig"
    patterns = ("rig [<whose>]" + _WHEN,)
    example = "rig enemy attack dice above 3 for 10 juice"
    spell = "rig"
    takes = tuple(f"{whose} {dice}" for whose in ("own", "enemy") for dice in DICE)


class Swap(_Bending, frozen=True):
    """Luckamancy: exchange your unit's die for a higher one.

    That is the other die of the blow or, `with` some fellow attackers, the best of theirs.
    """

    verb = "erf.swap"
    patterns = ("swap" + _WHEN.replace(" for ", " [with <donors>] for "),)
    example = "swap attack dice below 3 for 20 juice"
    spell = "swap"
    donors: Party = ()

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        if self.donors and self.dice != "attack":
            raise Impossible(rules.MAGIC["luckamancy"], "Friends exchange only their attack dice.")
        self.prepare(turn, donors=turn.party(self.donors) if self.donors else ())


class Match(_Bending, frozen=True, kw_only=True):
    """Date-a-mancy: bring some units' blows to one foe, paying for each point of damage."""

    verb = "erf.match"
    patterns = ("match <party> against|to <foes> for <juice> juice" + USING,)
    example = "match Archers against Warlord for 12 juice"
    spell = "match"
    foes: Party

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        foe, *more = turn.foes(self.foes)
        if more:
            raise Impossible(rules.MAGIC["date-a-mancy"], "A match is against one unit.")
        self.prepare(turn, foe.seems.number)
