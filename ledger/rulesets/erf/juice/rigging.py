"""Carnymancy on the dice outside battle. It spends only where one point changes the result."""

from typing import NamedTuple

from ledger.core.kit.wars import war_between
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf.holdings.units import Unit
from ledger.rulesets.erf.juice import waiting


class Throw(NamedTuple):
    """A die as it fell, and whose it is."""

    side: Kingdom
    unit: Unit
    face: int
    bonus: int = 0


def _rigs(
    clerk: Clerk, dice: str, throw: Throw, side: Kingdom, near: Unit, witness: Kingdom | None
) -> bool:
    """Whether a side pays to raise a die that is its own, or to lower one that is not."""
    theirs = throw.side is not side
    for ready in waiting.waiting(clerk, side, "rig", dice, theirs, near):
        if ready.bend.covers(throw.face) and ready.pays(ready.mage.rate.cost(1)):
            change = f"{throw.face} becomes {throw.face + (-1 if theirs else 1)}"
            text = f"{side.name}'s Carnymancy rigs a {dice} die of {throw.side.name}: {change}."
            for told in filter(None, (side, witness)):
                clerk.inform(told, told.keepers, ready.mage.rule, text)
            return True
    return False


def rigged(clerk: Clerk, dice: str, throw: Throw, up: bool, down: bool) -> int:
    """The face of a lone die, once its side has raised it or else an enemy has lowered it."""
    if up and _rigs(clerk, dice, throw, throw.side, throw.unit, None):
        return throw.face + 1
    for side in clerk.game.kingdoms if down else ():
        at_war = war_between(clerk.game, side.id, throw.side.id)
        if at_war and _rigs(clerk, dice, throw, side, throw.unit, throw.side):
            return throw.face - 1
    return throw.face


def outdoes(clerk: Clerk, dice: str, first: Throw, second: Throw, openly: bool = False) -> bool:
    """Whether the first beats the second, once whoever is a point short has rigged what it can."""
    margin, unrigged = first.face + first.bonus - second.face - second.bonus, [first, second]
    while margin in (0, 1):
        loser, winner = (second, first) if margin else (first, second)
        witness = winner.side if openly else None
        tries = (throw for throw in (loser, winner) if throw in unrigged)
        paid = (each for each in tries if _rigs(clerk, dice, each, loser.side, loser.unit, witness))
        if not (throw := next(paid, None)):
            break
        unrigged.remove(throw)
        margin = 1 - margin
    return margin > 0
