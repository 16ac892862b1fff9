"""The two dice of a blow, and the waiting spells that change them.

A roll is never altered on the record. Each change is an event of its own, which cites the roll.
"""

from collections.abc import Container, Iterator
from math import floor
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.base.audience import EVERYONE
from ledger.core.events.envelope import Cite
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Battle
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.fighters import Fighter
from ledger.rulesets.erf.holdings.spells import Bend
from ledger.rulesets.erf.juice import rates
from ledger.rulesets.erf.juice.waiting import ReadySpell, serves, waiting
from ledger.rulesets.erf.tables import percent
from ledger.rulesets.erf.traits.trees import named
from ledger.rulesets.erf.units import roster
from ledger.rulesets.erf.war.fighters import belied, living, truly

_MOST_REROLLS = 20  # for a GM who has made them free


def _other(dice: str) -> str:
    return "defense" if dice == "attack" else "attack"


def bendable(scope: Scope, battle: Battle) -> bool:
    """Whether any spell that the reader knows of can change a blow of this battle."""
    for id_, own in zip(battle.sides, ("attack", "defense"), strict=True):
        side, line = scope.game.kingdom(id_), [truly(battle, f) for f in living(battle, id_)]
        for bend in side.all(Bend):
            if bend.dice == (_other(own) if bend.theirs else own):
                caster = roster.numbered(side, bend.caster)
                if caster and bend.budget and any(serves(scope, bend, caster, f) for f in line):
                    return True
    return False


class Duel:
    """The two dice of a blow. They are rerolled, then rigged, then swapped, then added to."""

    def __init__(self, clerk: Clerk, battle: Battle, striker: Fighter, target: Fighter) -> None:
        # The fighters are given as both sides see them.
        self.clerk, self.battle = clerk, battle
        self.seen = {"attack": striker, "defense": target}
        self.rollers = {dice: truly(battle, fighter) for dice, fighter in self.seen.items()}
        self.faces = {"attack": 0, "defense": 0}
        self.causes: list[Cite] = []

    def throw(self) -> tuple[int, int]:
        thrown = [dice for dice, fighter in self.rollers.items() if fighter.die]
        for dice in thrown:
            self.faces[dice] = self._die_of(dice, self.seen[dice])
        if any(self.clerk.game.kingdom(side).all(Bend) for side in self.battle.sides):
            for change in (self._reroll, self._rig, self._swap, self._calculate):
                for dice in thrown:
                    change(dice)
        return self.faces["attack"], self.faces["defense"]

    def masked(self, dice: str) -> bool:
        """Whether a die is kept from the other side, because it would betray a disguise."""
        return self._masked(dice, self.seen[dice])

    def _masked(self, dice: str, seen: Fighter) -> bool:
        return self.clerk.game.world.fog and belied(seen, truly(self.battle, seen), dice)

    def _die_of(self, dice: str, seen: Fighter) -> int:
        return self._roll(dice, seen) if seen.held is None else seen.held

    def _roll(self, dice: str, seen: Fighter, again: str = "") -> int:
        clerk, striker = self.clerk, seen if dice == "attack" else self.seen["attack"]
        address = f"{striker.number}/{striker.blows + 1}/{dice}{again}"
        side, die = clerk.game.kingdom(seen.side), f"d{truly(self.battle, seen).die}"
        rule = rules.MAGIC["predictamancy"] if again else rules.DAMAGE
        with clerk.because(within=side.keepers if self._masked(dice, seen) else EVERYONE):
            roll = clerk.roll(die, address, rule, f"{seen.label}'s {dice}", side, self.battle)
        self.causes.append(roll.cite)
        return roll.total

    def _waiting(self, spell: str, dice: str, theirs: bool = False) -> Iterator[ReadySpell]:
        own = self.rollers[_other(dice) if theirs else dice]
        side = self.clerk.game.kingdom(own.side)
        spells = waiting(self.clerk, side, spell, dice, theirs, own)
        return (ready for ready in spells if ready.bend.covers(self.faces[dice]))

    def _become(self, ready: ReadySpell, dice: str, face: int, how: str) -> None:
        self._announce(ready, dice, self.seen[dice], how, self.faces[dice], face)
        self.faces[dice] = face

    def _announce(
        self, ready: ReadySpell, dice: str, seen: Fighter, how: str, was: int, now: int
    ) -> None:
        """Tell both sides that a die changes, and neither of them who cast the spell."""
        clerk, battle, rule = self.clerk, self.battle, ready.mage.rule
        magic = f"{ready.mage.side.name}'s {named(ready.mage.rate.discipline)}"
        news, change = f"{magic} {how} the {dice} die of {seen.label}", f"{was} becomes {now}."
        told = [(battle.audience, f"{news}: {change}")]
        if self._masked(dice, seen):
            told = [(battle.audience, f"{news}."), (clerk.game.kingdom(seen.side).keepers, change)]
        with clerk.because(*self.causes):
            self.causes += [clerk.inform(battle, to, rule, text) for to, text in told]

    def _reroll(self, dice: str) -> None:
        theirs = dice == "defense"
        for earlier in range(_MOST_REROLLS):
            spells = self._waiting("reroll", dice, theirs)
            paid = (r for r in spells if r.pays(rates.reroll(r.mage.rate, theirs, earlier)))
            if not (ready := next(paid, None)):
                return
            face = self._roll(dice, self.seen[dice], f"/reroll/{earlier + 1}")
            self._become(ready, dice, face, "rerolls")

    def _rig(self, dice: str) -> None:
        """Rig a die at most once. The side that threw it has the first claim."""
        for theirs, step in ((False, 1), (True, -1)):
            for ready in self._waiting("rig", dice, theirs):
                if ready.pays(ready.mage.rate.cost(1)):
                    self._become(ready, dice, self.faces[dice] + step, "rigs")
                    return

    def _swap(self, dice: str) -> None:
        for ready in self._waiting("swap", dice):
            if self._borrow(ready) if ready.bend.donors else self._steal(ready, dice):
                return

    def _steal(self, ready: ReadySpell, dice: str) -> bool:
        own, better = self.faces[dice], self.faces[_other(dice)]
        if better <= own or not ready.pays(ready.mage.rate.cost(better - own)):
            return False
        self._become(ready, dice, better, "swaps")
        self._become(ready, _other(dice), own, "swaps")
        return True

    def _borrow(self, ready: ReadySpell) -> bool:
        """Have the donors that are yet to strike throw now, and take the best die in budget."""
        clerk, battle = self.clerk, self.battle
        striker, own = self.seen["attack"], self.faces["attack"]
        offers = []
        for each in living(battle, striker.side):
            willing = truly(battle, each).number in ready.bend.donors and each.id != striker.id
            if willing and not each.blows:
                offers.append((face := self._die_of("attack", each), each))
                if each.held is None:
                    clerk.change(battle, replace(each, held=face), ready.mage.rule)
        for face, donor in sorted(offers, key=lambda offer: -offer[0]):
            if face > own and ready.pays(ready.mage.rate.cost(face - own)):
                self._become(ready, "attack", face, "swaps")
                self._announce(ready, "attack", donor, "swaps", face, own)
                clerk.change(battle, replace(donor, held=own), ready.mage.rule)
                return True
        return False

    def _calculate(self, dice: str) -> None:
        for ready in self._waiting("calculate", dice):
            if ready.pays(ready.mage.rate.cost(bonus := ready.bend.amount)):
                self._become(ready, dice, self.faces[dice] + bonus, "adds to")
                return


class Match(NamedTuple):
    """Date-a-mancy that brings a blow to a chosen target."""

    ready: ReadySpell

    @property
    def target(self) -> int:
        return self.ready.bend.amount

    def deal(self, damage: int) -> int:
        """Pay for as much of a blow's damage as the juice covers, and add the bonus to that."""
        rate = self.ready.mage.rate
        if covered := min(damage, int(rate.effect(self.ready.funds))):
            self.ready.pays(rate.cost(covered))
        return floor(covered * (1 + percent(rate.tables.magic.match_bonus[rate.rank - 1])))


def match_for(clerk: Clerk, striker: Fighter, line: Container[int]) -> Match | None:
    for ready in waiting(
        clerk, clerk.game.kingdom(striker.side), "match", "attack", False, striker
    ):
        if ready.bend.amount in line and ready.funds >= ready.mage.rate.cost(1).value:
            return Match(ready)
    return None
