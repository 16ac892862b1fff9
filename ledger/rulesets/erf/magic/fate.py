"""Spells that were ordered ahead, as they meet the dice.

A roll is never altered on the record. Each change is an event of its own, which cites the roll.
"""

from collections.abc import Container, Iterator
from math import floor
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.clerk import Clerk
from ledger.core.contract import Figure
from ledger.core.events import Cite
from ledger.core.game import Battle, Kingdom
from ledger.core.names import title
from ledger.rulesets.erf import roster, rules
from ledger.rulesets.erf.holdings import Bend
from ledger.rulesets.erf.magic import rates
from ledger.rulesets.erf.magic.mages import Mage, rate_of
from ledger.rulesets.erf.pieces import Unit
from ledger.rulesets.erf.tables import Tables, percent
from ledger.rulesets.erf.war.fighters import Fighter


class Ready(NamedTuple):
    """A waiting spell whose caster is near enough."""

    mage: Mage
    bend: Bend

    @property
    def funds(self) -> int:
        left = self.mage.side.get(Bend, self.bend.id)
        return min(left.budget if left else 0, self.mage.pool)

    def pays(self, bill: Figure) -> bool:
        if bill.value > self.funds:
            return False
        clerk, side = self.mage.clerk, self.mage.side
        now = side.get(Bend, self.bend.id) or self.bend
        with clerk.because(side.origin(now)):
            clerk.change(side, replace(now, budget=now.budget - self.mage.pay(bill)), bill.rule)
        return True


def _ready(
    clerk: Clerk, side: Kingdom, spell: str, dice: str, theirs: bool, unit: Unit | Fighter
) -> Iterator[Ready]:
    """`unit` is the side's own, whoever's die it is. One in a staged battle stands nowhere."""
    for bend in side.all(Bend) if unit.at else ():
        if (bend.spell, bend.dice, bend.theirs) != (spell, dice, theirs):
            continue
        caster = roster.numbered(side, bend.caster)
        if caster and (rate := rate_of(clerk.tables(Tables), side, caster, spell)):
            mage = Mage(clerk, side, caster, rate)
            if mage.reaches(unit.at) and (not bend.units or unit.number in bend.units):
                yield Ready(mage, bend)


def rigged(clerk: Clerk, side: Kingdom, unit: Unit, dice: str, face: int) -> int:
    """A side's own die outside battle, after any Carnymancy."""
    for ready in _ready(clerk, side, "rig", dice, False, unit):
        if ready.bend.covers(face) and ready.pays(ready.mage.rate.cost(1)):
            text = f"Carnymancy makes the {face} a {face + 1}."
            clerk.inform(side, side.keepers, ready.mage.rule, text)
            return face + 1
    return face


class Duel:
    """The two dice of a blow. They are rerolled, then rigged, then swapped, then added to."""

    def __init__(
        self, clerk: Clerk, battle: Battle, striker: Fighter, target: Fighter, address: str
    ) -> None:
        self.clerk, self.battle, self.address = clerk, battle, address
        self.rollers = {"attack": striker, "defense": target}
        self.faces = {"attack": 0, "defense": 0}
        self.changes: list[Cite] = []

    def throw(self) -> tuple[int, int]:
        thrown = [dice for dice, fighter in self.rollers.items() if fighter.die]
        for dice in thrown:
            self.faces[dice] = self._roll(dice)
        for change in (self._reroll, self._rig, self._swap, self._calculate):
            for dice in thrown:
                change(dice)
        return self.faces["attack"], self.faces["defense"]

    def _roll(self, dice: str, again: str = "") -> int:
        fighter = self.rollers[dice]
        side, address = self.clerk.game.kingdom(fighter.side), f"{self.address}/{dice}{again}"
        rule = rules.MAGIC["predictamancy"] if again else rules.DAMAGE
        text = f"{fighter.label}'s {dice}"
        return self.clerk.roll(f"d{fighter.die}", address, rule, text, side, self.battle).total

    def _waiting(self, spell: str, dice: str, theirs: bool = False) -> Iterator[Ready]:
        own = self.rollers[_other(dice) if theirs else dice]
        side = self.clerk.game.kingdom(own.side)
        spells = _ready(self.clerk, side, spell, dice, theirs, own)
        return (ready for ready in spells if ready.bend.covers(self.faces[dice]))

    def _become(self, ready: Ready, dice: str, face: int, how: str) -> None:
        """Both sides see the die change. Neither is told who cast the spell."""
        was, self.faces[dice] = self.faces[dice], face
        magic = f"{ready.mage.side.name}'s {title(ready.mage.rate.discipline)}"
        text = f"{magic} {how} the {dice} die of {self.rollers[dice].label}: {was} becomes {face}."
        self.changes.append(
            self.clerk.inform(self.battle, self.battle.audience, ready.mage.rule, text)
        )

    def _reroll(self, dice: str) -> None:
        theirs = dice == "defense"
        for earlier in range(_MOST_REROLLS):
            spells = self._waiting("reroll", dice, theirs)
            paid = (r for r in spells if r.pays(rates.reroll(r.mage.rate, theirs, earlier)))
            if not (ready := next(paid, None)):
                return
            self._become(ready, dice, self._roll(dice, f"/reroll/{earlier + 1}"), "rerolls")

    def _rig(self, dice: str) -> None:
        """Once a roll, and the side that threw the die has the first claim."""
        for theirs, step in ((False, 1), (True, -1)):
            for ready in self._waiting("rig", dice, theirs):
                if ready.pays(ready.mage.rate.cost(1)):
                    self._become(ready, dice, self.faces[dice] + step, "rigs")
                    return

    def _swap(self, dice: str) -> None:
        other = _other(dice)
        own, better = self.faces[dice], self.faces[other]
        for ready in self._waiting("swap", dice) if better > own else ():
            if ready.pays(ready.mage.rate.cost(better - own)):
                self._become(ready, dice, better, "swaps")
                self._become(ready, other, own, "swaps")
                return

    def _calculate(self, dice: str) -> None:
        for ready in self._waiting("calculate", dice):
            if ready.pays(ready.mage.rate.cost(bonus := ready.bend.amount)):
                self._become(ready, dice, self.faces[dice] + bonus, "adds to")
                return


_MOST_REROLLS = 20  # for a GM who has made them free


def _other(dice: str) -> str:
    return "defense" if dice == "attack" else "attack"


class Match(NamedTuple):
    ready: Ready

    @property
    def target(self) -> int:
        return self.ready.bend.amount

    def deal(self, damage: int) -> int:
        """As much of it as the juice covers, and then the bonus for nothing."""
        rate = self.ready.mage.rate
        if covered := min(damage, int(rate.effect(self.ready.funds))):
            self.ready.pays(rate.cost(covered))
        return floor(covered * (1 + percent(rate.tables.magic.match_bonus[rate.rank - 1])))


def match_for(clerk: Clerk, striker: Fighter, line: Container[int]) -> Match | None:
    for ready in _ready(clerk, clerk.game.kingdom(striker.side), "match", "attack", False, striker):
        if ready.bend.amount in line and ready.funds >= ready.mage.rate.cost(1).value:
            return Match(ready)
    return None
